"""Weighted sets of hands, and the text that people write them in."""
