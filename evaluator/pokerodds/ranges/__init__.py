"""Weighted sets of hands, and the text that people write them in."""

from pokerodds.base.moved import former_names

__getattr__ = former_names(__name__)
