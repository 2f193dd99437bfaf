"""Questions that take a spot apart: by next card, by starting hand, by class or by flop."""
