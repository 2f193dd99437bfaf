"""Exact poker odds and a fast hand evaluator.

>>> import pokerodds as po
>>> po.odds("AhKh", "Kd9h4h2c7s", opponents=1).win
Fraction(89, 99)
"""

import os
import sys
from importlib import import_module

from . import _core
from .base.moved import FormerModules

__version__ = "0.3.0"

_PUBLIC_MODULES = ("jit", "reference", "treys")

# Each module is imported when one of its names is first used, so that a program pays only for
# what it calls: NumPy alone takes longer to import than all the rest.
TYPE_CHECKING = False  # type checkers take this name as true, and `typing` is slow to import
if TYPE_CHECKING:
    from . import jit as jit
    from . import reference as reference
    from . import treys as treys
    from .public import *  # noqa: F403
else:
    with open(os.path.join(os.path.dirname(__file__), "public.pyi"), "rb") as _stub:
        _imports = [line.decode().split() for line in _stub if line.startswith(b"from ")]
    _HOMES = {name: home for _, home, _, name, *_ in _imports}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name in _PUBLIC_MODULES:
            return import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


def _evaluate_any(cards: object) -> object:
    return import_module(".hands.strength", __name__).evaluate_any(cards)


# Here, as a pickle of the compiled `evaluate` imports nothing but this package and `_core`.
_core.set_fallback(_evaluate_any)
sys.meta_path.append(FormerModules())
