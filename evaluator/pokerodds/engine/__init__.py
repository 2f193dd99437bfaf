"""From a checked spot to sums over its showdowns. It reads no text."""
