"""Lets the pickles of earlier releases open, though the modules that they name are gone.

A public class is now pickled as `pokerodds.Name`, so moving it needs no entry here.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

TYPE_CHECKING = False  # type checkers take this name as true, and `typing` is slow to import
if TYPE_CHECKING:
    from .base.question import Question
    from .ranges.range import Range
    from .ranges.weights import Weights

# Each module that a released pickle names, and the classes and functions that it had.
_OLD_MODULES = {
    # fc8720b
    "array_helpers": "category_many deal_many format_many parse_many",
    "arrays": "evaluate_many odds_many",
    "breakdowns": "Breakdown breakdown",
    "calling": "PotOdds pot_odds",
    "cards": "Card parse_cards",
    "census": "Frequencies frequencies",
    "chances": "Odds odds odds_table",
    "charts": "chart",
    "deck": "Deck",
    "embedding": "export_tables get_include table_arrays",
    "equities": "Equity HandEquity PlayerEquity equity",
    "errors": "CardError DealError PokerError RangeError RangeWarning TableError",
    "evaluation": "category_of",
    "frozen": "FrozenMap",
    "grids": "Grid PlayerGrid grid",
    "hands": "Hand best_hand winners",
    "next_cards": "Outs outs",
    "ranges": "Range",
    "shape": "Category Ranking",
    # da88a91
    "analysis.breakdown": "Breakdown breakdown",
    "analysis.flop_report": "FlopReport FlopRow flop_report",
    "analysis.grid": "Grid PlayerGrid grid",
    "analysis.outs": "Outs outs",
    "analysis.players": "_Label",
    "base.display": "Asked",
    "ranges.omaha.dense": "_unpack",
    # be9a076
    "analysis.icm": "PrizeMoney icm",
    "analysis.push_fold": "PushFold push_fold",
    "analysis.replay": "Decision Replay replay",
    "analysis.review": "Review ReviewRow Totals review",
    "analysis.standing": "Matchups Standing",
    "analysis.study": "Study study",
}
_NOW_PACKAGES = "arrays", "cards", "hands", "ranges"
# Where each of those names is that is not public.
_PRIVATE_NAMES = {
    "FrozenMap": "base.frozen",
    "PrizeMoney": "tournament.icm",
    "Ranking": "rules.shape",
    **dict.fromkeys(["Asked", "_Label", "_unpack"], "old_pickles"),
}


def install() -> None:
    """Makes each old module answer for the names that it had."""
    sys.meta_path.append(_OldModuleFinder())
    for name in _NOW_PACKAGES:
        vars(import_module(f"pokerodds.{name}"))["__getattr__"] = _lookup_in(name)


def _lookup_in(old_module: str) -> Callable[[str], object]:
    """A module's `__getattr__`, which finds each of its old names where that is now."""

    def look_up(name: str) -> object:
        if name not in _OLD_MODULES[old_module].split():
            raise AttributeError(f"module 'pokerodds.{old_module}' has no attribute {name!r}")
        home = f"pokerodds.{_PRIVATE_NAMES[name]}" if name in _PRIVATE_NAMES else "pokerodds"
        return getattr(import_module(home), name)

    return look_up


class _OldModuleFinder:
    """An import hook that makes a module for each old path, when one is asked for."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, module = name.partition(".")
        if package != "pokerodds" or module not in _OLD_MODULES:
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _lookup_in(module.__name__.removeprefix("pokerodds."))


def _unpack(size: int, held: bytes, palette: bytes, codes: tuple[str, bytes] | None) -> "Weights":
    """An Omaha range of da88a91: a bit for each hand, and if weights differ, a code for each."""
    import zlib

    import numpy as np

    from .cards.wide_spaces import wide_space
    from .ranges.weights import Weights

    bits, weights = int.from_bytes(zlib.decompress(held), "little"), np.frombuffer(palette, "<f8")
    if codes is None:
        return Weights.of_layers(size, {float(weights[0]): bits})
    numbers = wide_space(size).numbers(bits)
    by_hand = weights[np.frombuffer(zlib.decompress(codes[1]), codes[0])[numbers]]
    return Weights.of_numbers(size, numbers.tobytes(), by_hand.tolist())


class _Label:
    """Opens a player whom da88a91 stored as a Range, and gives that range's text."""

    def __new__(cls, hands: "Range") -> str:  # type: ignore[misc]
        from .ranges.range import label_of

        return label_of(hands)


class Asked:
    """Opens what a result of da88a91 kept of its question, and gives a Question."""

    def __new__(cls, players: tuple[object, ...], board: int, dead: int) -> "Question":  # type: ignore[misc]
        from .base.question import Question
        from .cards.card import format_cards

        labels = [format_cards(one) if isinstance(one, int) else one for one in players]
        return Question(players=labels, board=format_cards(board), dead=format_cards(dead))
