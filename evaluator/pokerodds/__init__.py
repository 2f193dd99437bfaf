"""Exact poker odds and a fast hand evaluator.

>>> import pokerodds as po
>>> po.odds("AhKh", "Kd9h4h2c7s", opponents=1).win
Fraction(89, 99)
"""

import sys
from importlib import import_module

import lazy_loader

from . import _core, old_pickles

__version__ = "0.3.0"

TYPE_CHECKING = False  # type checkers take this name as true, and `typing` is slow to import
if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:
    # Each module is imported when one of its names is first used, so that a program pays only for
    # what it calls: NumPy alone takes longer to import than all the rest.
    _stub = __file__.rpartition("__init__")[0] + "public.pyi"
    __getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, _stub)
    __all__ = [name for name in _names if name not in ("jit", "reference", "treys")]
    # `review` is both a function and a package, and the loader guards the function's name by giving
    # this module another class. Dask cannot send such a module, so the guard ends after one import.
    import_module(".review", __name__)
    sys.modules[__name__].__class__ = type(sys)


def _evaluate_any(cards: object) -> object:
    return import_module(".hands.strength", __name__).evaluate_any(cards)


# Here, as a pickle of the compiled `evaluate` imports nothing but this package and `_core`.
_core.set_fallback(_evaluate_any)
old_pickles.install()
