"""A player's own hands: their totals, their all-in luck, and replays."""
