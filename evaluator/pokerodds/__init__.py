"""Exact poker odds and a fast hand evaluator.

>>> import pokerodds as po
>>> po.odds("AhKh", "Kd9h4h2c7s", opponents=1).win
Fraction(89, 99)
"""

from ._core import evaluate
from .errors import CardError, DealError, PokerError, RangeError, RangeWarning, TableError

__version__ = "0.1.0"

# Each module is imported when one of its names is first used, so that a program pays only for
# what it calls: NumPy alone takes longer to import than all the rest.
_HOMES = {
    "array_helpers": ("category_many", "deal_many", "format_many", "parse_many"),
    "arrays": ("evaluate_many", "odds_many"),
    "breakdowns": ("Breakdown", "breakdown"),
    "calling": ("PotOdds", "pot_odds"),
    "cards": ("Card", "parse_cards"),
    "census": ("Frequencies", "frequencies"),
    "chances": ("Odds", "odds", "odds_table"),
    "charts": ("chart",),
    "deck": ("Deck",),
    "embedding": ("export_tables", "get_include", "table_arrays"),
    "equities": ("Equity", "HandEquity", "PlayerEquity", "equity"),
    "evaluation": ("category_of",),
    "grids": ("Grid", "PlayerGrid", "grid"),
    "hands": ("Hand", "best_hand", "winners"),
    "next_cards": ("Outs", "outs"),
    "ranges": ("Range",),
    "shape": ("Category",),
}
_PUBLIC_MODULES = ("jit", "reference", "treys")

__all__ = [
    "Breakdown",
    "Card",
    "CardError",
    "Category",
    "DealError",
    "Deck",
    "Equity",
    "Frequencies",
    "Grid",
    "Hand",
    "HandEquity",
    "Odds",
    "Outs",
    "PlayerEquity",
    "PlayerGrid",
    "PokerError",
    "PotOdds",
    "Range",
    "RangeError",
    "RangeWarning",
    "TableError",
    "best_hand",
    "breakdown",
    "category_many",
    "category_of",
    "chart",
    "deal_many",
    "equity",
    "evaluate",
    "evaluate_many",
    "export_tables",
    "format_many",
    "frequencies",
    "get_include",
    "grid",
    "odds",
    "odds_many",
    "odds_table",
    "outs",
    "parse_cards",
    "parse_many",
    "pot_odds",
    "table_arrays",
    "winners",
]

TYPE_CHECKING = False  # type checkers take this name as true, and `typing` is slow to import
if TYPE_CHECKING:
    from . import jit as jit
    from . import reference as reference
    from . import treys as treys
    from .array_helpers import category_many, deal_many, format_many, parse_many
    from .arrays import evaluate_many, odds_many
    from .breakdowns import Breakdown, breakdown
    from .calling import PotOdds, pot_odds
    from .cards import Card, parse_cards
    from .census import Frequencies, frequencies
    from .chances import Odds, odds, odds_table
    from .charts import chart
    from .deck import Deck
    from .embedding import export_tables, get_include, table_arrays
    from .equities import Equity, HandEquity, PlayerEquity, equity
    from .evaluation import category_of
    from .grids import Grid, PlayerGrid, grid
    from .hands import Hand, best_hand, winners
    from .next_cards import Outs, outs
    from .ranges import Range
    from .shape import Category
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _PUBLIC_MODULES:
            return import_module(f".{name}", __name__)
        for home, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f".{home}", __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
