"""How often a hand ends in each category: counted exactly, or by dealing."""

from collections.abc import Mapping
from math import comb, sqrt
from typing import TYPE_CHECKING

from . import enumeration, sampling
from .cards import CardSet
from .errors import DealError, PokerError, quote
from .frozen import FrozenMap
from .games import Game, find_game
from .jobs import Progress, Runner
from .limits import MAX_SAMPLES, seed_or_random, whole_number
from .seats import Seat
from .shape import Category
from .spots import Spot
from .tally import Wanted

if TYPE_CHECKING:
    from concurrent.futures import Executor

_WANTED = Wanted(categories=True)


class Frequencies(FrozenMap[Category, int]):
    """The number of hands in each category."""

    __slots__ = ("_facts",)

    def __init__(
        self, counts: Mapping[Category, int], cards: int, game: str, seed: int | None
    ) -> None:
        super().__init__(counts)
        self._facts = cards, game, seed

    @property
    def cards(self) -> int:
        return self._facts[0]

    @property
    def game(self) -> str:
        return self._facts[1]

    @property
    def seed(self) -> int | None:
        return self._facts[2]

    @property
    def exact(self) -> bool:
        return self.seed is None

    @property
    def hands(self) -> int:
        return sum(self.values())

    @property
    def shares(self) -> Mapping[Category, float]:
        """The relative frequencies."""
        return FrozenMap((category, count / self.hands) for category, count in self.items())

    @property
    def stderrs(self) -> Mapping[Category, float]:
        """The standard error of each share; all 0 if exact."""
        n = self.hands
        return FrozenMap(
            (category, 0.0 if self.exact else min(0.5, sqrt(p * (1 - p) / n + 1 / n**2)))
            for category, p in self.shares.items()
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Frequencies, (self._items, *self._facts)

    def __repr__(self) -> str:
        counts = ", ".join(f"{category.name}={count}" for category, count in self.items())
        return f"Frequencies({counts}, exact={self.exact})"


def frequencies(
    cards: int | None = None,
    *,
    hands: int | None = None,
    seed: int | None = None,
    game: str = "holdem",
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | None" = None,
) -> Frequencies:
    """The categories of all hands of so many cards, or of `hands` dealt from fresh decks.

    `cards` is 5 unless given; in stud it is 7, and in Omaha the hole cards and five board cards.
    """
    rules, runner = find_game(game), Runner(threads, progress, executor)
    full = rules.hole + rules.board
    if cards is None:
        cards = 5 if rules.hole == 2 else full
    fewest = full if rules.two_play else 5
    cards = whole_number("cards", cards, 5, max(7, full), DealError)
    if not fewest <= cards <= full:
        raise DealError(f"a hand of {rules.name} is made from {full} cards, not {quote(cards)}")
    # Any five to seven cards are a board of five and the rest, and boards are counted in classes.
    shape = rules._replace(hole=cards - 5, board=5, low=None)
    if hands is None:
        if seed is not None:
            raise PokerError("a seed is for dealing at random; give `hands` too")
        counts = count_categories(shape, 0, 0, rules.deck, runner)
        splits = 1 if rules.two_play else comb(cards, 5)
        found = {category: count // splits for category, count in counts.items()}
    else:
        seed, hands = seed_or_random(seed), whole_number("hands", hands, 1, MAX_SAMPLES)
        spot = Spot(shape, 0, rules.deck, (Seat(0, "", missing=shape.hole),))
        tally, _ = sampling.tally(spot, _WANTED, runner, sampling.Goal(seed, hands, None))
        found = dict(zip(Category, map(round, tally.categories(0)), strict=True))
    return Frequencies(found, cards, rules.name, seed)


def count_categories(
    game: Game, known: CardSet, board: CardSet, deck: CardSet, runner: Runner
) -> dict[Category, int]:
    """One player's final category, over every way to complete the hole and the board."""
    seat = Seat(0, "", known, game.hole - known.bit_count())
    tally = enumeration.tally(Spot(game, board, deck, (seat,)).with_twins(), _WANTED, runner)
    return dict(zip(Category, map(round, tally.categories(0)), strict=True))
