"""Keeps the module paths that released pickles name opening, now that their classes have moved."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False  # type checkers take this name as true, and `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType

# Four of the old names are packages now, whose `__init__` calls `former_names` itself.
_MOVED = {
    "array_helpers": "arrays.convert",
    "arrays": "arrays.ranking arrays.odds",
    "breakdowns": "analysis.breakdown",
    "calling": "analysis.pot_odds",
    "cards": "cards.card",
    "census": "analysis.frequencies",
    "chances": "analysis.odds",
    "charts": "analysis.chart",
    "deck": "rules.deck",
    "embedding": "tables.embedding",
    "equities": "analysis.equity",
    "errors": "base.errors",
    "evaluation": "hands.strength",
    "frozen": "base.frozen",
    "grids": "analysis.grid",
    "hands": "hands.showdown",
    "next_cards": "analysis.outs",
    "ranges": "ranges.range",
    "shape": "rules.shape",
}


# Private names, by the module that had them. They are in former.py.
_RETIRED = {"ranges.omaha.dense": "_unpack", "analysis.players": "_Label", "base.display": "Asked"}


def former_names(module: str) -> "Callable[[str], object]":
    """A module's `__getattr__`, which looks for a name where it went."""
    path = module.removeprefix("pokerodds.")

    def find(name: str) -> object:
        if name == _RETIRED.get(path):
            return getattr(import_module("pokerodds.former"), name)
        # `from package import submodule` asks here first, and must not set off other imports.
        if name[0].isupper() or name in dir(sys.modules["pokerodds"]):
            for home in _MOVED.get(path, "").split():
                if hasattr(found := import_module(f"pokerodds.{home}"), name):
                    return getattr(found, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


class FormerModules:
    """An import hook that makes an empty module for each old path, on demand."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, module = name.partition(".")
        if package != "pokerodds" or module not in _MOVED | _RETIRED:
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        vars(module)["__getattr__"] = former_names(module.__name__)
