"""One showdown: the strength of a hand, its best five cards, and who wins."""

from pokerodds.base.moved import former_names

__getattr__ = former_names(__name__)
