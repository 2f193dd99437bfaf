"""Cards, sets and lists of them, the 1,326 combos, and the symmetry of the suits."""

from pokerodds.base.moved import former_names

__getattr__ = former_names(__name__)
