"""Gives each public class one lasting name, wherever its source is."""

from typing import TypeVar

Class = TypeVar("Class", bound=type)


def public(cls: Class) -> Class:
    """Names a class `pokerodds.Name` in pickles and tracebacks, so that its module can move."""
    cls.__module__ = "pokerodds"
    return cls
