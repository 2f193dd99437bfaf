"""The same questions in bulk, on NumPy arrays."""

from pokerodds.base.moved import former_names

__getattr__ = former_names(__name__)
