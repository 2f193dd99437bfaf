"""How often a hand ends in each category: counted exactly, or by dealing."""

from collections.abc import Mapping
from math import comb, sqrt
from typing import Any

from pokerodds.base.errors import DealError, PokerError, quote
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import MAX_SAMPLES, seed_or_random, whole_number
from pokerodds.base.public import public
from pokerodds.base.question import Question
from pokerodds.base.results import Plottable
from pokerodds.engine.methods.enumeration import count_categories
from pokerodds.engine.sampling.dealing import count_dealt
from pokerodds.rules.games import find_game
from pokerodds.rules.shape import Category

from .values import ByCategory


@public
class Frequencies(ByCategory[int], Plottable):
    """The number of hands in each category."""

    __slots__ = ("_facts",)
    _view = "analysis.frequencies.FrequenciesView"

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
    def question(self) -> Question:
        return Question(self.game)

    @property
    def exact(self) -> bool:
        return self.seed is None

    @property
    def hands(self) -> int:
        return sum(self.values())

    @property
    def shares(self) -> Mapping[Any, float]:
        """The relative frequencies."""
        return ByCategory((category, count / self.hands) for category, count in self.items())

    @property
    def stderrs(self) -> Mapping[Any, float]:
        """The standard error of each share; all 0 if exact."""
        hands = self.hands
        errors = {}
        for category, share in self.shares.items():
            variance = share * (1 - share) / hands + 1 / hands**2
            errors[category] = 0.0 if self.exact else min(0.5, sqrt(variance))
        return ByCategory(errors)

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
    executor: OptionalExecutor = None,
) -> Frequencies:
    """The categories of all hands of so many cards, or of `hands` dealt from fresh decks.

    `cards` is 5 unless given; in stud it is 7, and in Omaha the hole cards and five board cards.
    """
    rules, runner = find_game(game), Runner(threads, progress, executor)
    sizes = rules.hand_sizes
    if cards is None:
        cards = 5 if rules.has_combos else sizes[-1]
    cards = whole_number("cards", cards, 5, max(7, sizes[-1]), DealError)
    if cards not in sizes:
        raise DealError(
            f"a hand of {rules.name} is made from {sizes[-1]} cards, not {quote(cards)}"
        )
    dealt = rules.with_hand_size(cards)
    if hands is None:
        if seed is not None:
            raise PokerError("a seed is for dealing at random; give `hands` too")
        boards = 1 if rules.two_play else comb(cards, 5)  # that each hand is counted with
        counts = [count // boards for count in count_categories(dealt, 0, 0, rules.deck, runner)]
    else:
        seed, hands = seed_or_random(seed), whole_number("hands", hands, 1, MAX_SAMPLES)
        counts = list(count_dealt(dealt, hands, seed, runner))
    return Frequencies(dict(zip(Category, counts, strict=True)), cards, rules.name, seed)
