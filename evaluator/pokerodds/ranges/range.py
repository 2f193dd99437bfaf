"""Weighted sets of hands of two to six cards."""

import os
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from pokerodds.base.errors import CardError, RangeError, collect_warnings, error_in, quote
from pokerodds.base.limits import MAX_HANDS_WRITTEN, MIN_WEIGHT, real_number
from pokerodds.base.public import public
from pokerodds.base.results import Plottable
from pokerodds.cards.card import FULL_DECK, Cards, CardSet, HandBits, card_set
from pokerodds.cards.spaces import avoiding
from pokerodds.rules.games import Game, find_game

from .filters import Filter, split_streets
from .reading import read_other_weights, read_text_weights, weights_of_key, whole_hand
from .weights import COMBO_NUMBERS, Merge, Weights, times

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_LONGEST_REPR = 200  # characters of text
_MOST_HANDS_IN_LABEL = 2000  # of an Omaha range whose text would have to be worked out


@public
class Range(Mapping[str, float], Plottable):
    """The hands that a player may hold, each with a weight above 0 and up to 1.

    Made from text, from a mapping of hands to weights, or from an array of hands. It maps hands
    such as "AhKh" to their weights, and `str` gives text that parses back to the same range.
    """

    __slots__ = ("_game", "_text", "_weights")
    _view = "studies.study.RangeView"

    _game: Game
    _weights: Weights
    _text: str | None  # an Omaha range's patterns, where they are known

    def __init__(
        self, hands: "str | Mapping[str, float] | NDArray[Any]", game: str = "holdem"
    ) -> None:
        self._game = rules = find_game(game)
        if not rules.has_ranges:
            raise RangeError(f"ranges are for games with a board, and {rules.name} has none")
        if isinstance(hands, Range):
            _check_fits(hands, rules)
            self._weights, self._text = hands._weights, hands._text
        elif isinstance(hands, str):
            if split_streets(hands)[1]:
                raise RangeError(
                    f"{quote(hands)} filters by street, which needs a board; use it as a player "
                    "or in a breakdown, or call Range.keep"
                )
            self._weights, self._text = read_text_weights(hands, rules)
        else:
            self._weights, self._text = read_other_weights(hands, rules), None

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], name: str | None = None, game: str = "holdem"
    ) -> "Range":
        """A range from a file of range text, or one that Equilab or a solver saved.

        `name` picks one of several.
        """
        from .files.saved import saved_text

        text = saved_text(path, name, find_game(game))
        try:
            return cls(text, game)
        except RangeError as error:
            raise error_in(f"in {quote(os.fspath(path))}", error) from None

    @classmethod
    def from_array(cls, weights: "ArrayLike", game: str = "holdem") -> "Range":
        """A range from 1,326 weights in the order of `all_combos`.

        Those under 1e-12 count as 0. If any is above 1, or all are so small that this would matter,
        they are first scaled so that the greatest is 1.
        """
        from .vectors import read_vector

        return _restore(game, read_vector(weights, find_game(game)), None)

    def to_array(self) -> "NDArray[Any]":
        """The weight of each of the 1,326 combos, in the order of `all_combos`."""
        from .vectors import write_vector

        return write_vector(self._weights, self._game)

    @property
    def game(self) -> str:
        return self._game.name

    @property
    def weight(self) -> float:
        """The number of hands, each counted by its weight."""
        return self._weights.total()

    def keep(self, classes: str, board: Cards) -> "Range":
        """The part that a filter such as "two_pair+,missed_draw:0.3,QJs" keeps on this board."""
        return filtered(self, Filter(classes, self._game), board)

    def __or__(self, other: "Range | str") -> "Range":
        """The union, with each hand at the greater of its two weights."""
        return self._merged(other, max, "({}),({})")

    def __and__(self, other: "Range | str") -> "Range":
        """The intersection, with each hand at the lesser of its two weights."""
        return self._merged(other, min, "({}):({})")

    def __sub__(self, other: "Range | str") -> "Range":
        """The range with the other's weights subtracted, so that a range splits into actions."""
        return self._merged(other, _subtract_weight, "({})!({})")

    def __mul__(self, factor: float) -> "Range":
        """The range with each weight times the factor. No weight may end above 1."""
        least, greatest = self._weights.extremes
        factor = real_number("a range's factor", factor, 0, 1 / MIN_WEIGHT)
        if not factor:
            return part_of(self, 0)
        if self and not MIN_WEIGHT <= times(least, factor) <= times(greatest, factor) <= 1:
            raise RangeError(f"times {factor:g}, a weight would be outside {MIN_WEIGHT:g} to 1")
        text = f"{factor!r}({self._text})" if self._text and factor <= 1 else None
        return _restore(self.game, self._weights.mapped(lambda weight: times(weight, factor)), text)

    __rmul__ = __mul__

    def _merged(self, other: "Range | str", merge: Merge, template: str) -> "Range":
        """The two ranges merged hand by hand. `template` is the template that joins their texts."""
        other = Range(other, self.game)
        text = template.format(self._text, other._text) if self._text and other._text else None
        return _restore(self.game, self._weights.merged(other._weights, merge), text)

    def __getitem__(self, hands: Cards) -> float:
        """A hand's weight, or the mean weight of text such as "AKs" whose hands are all held."""
        try:
            cards = card_set(hands)
        except CardError as error:
            try:
                weight = self._mean_weight(hands)
            except RangeError:
                raise error from None
        else:
            is_pattern = self._game.two_play and 0 < cards.bit_count() < self._game.hole
            weight = self._mean_weight(hands) if is_pattern else self._weights.get(cards)
        if not weight:
            raise KeyError(hands)
        return weight

    def __contains__(self, hands: object) -> bool:
        """Whether the range holds a hand, or every hand of text such as "AKs"."""
        hand = whole_hand(hands, self._game)
        return bool(self._weights.get(hand) if hand else self._mean_weight(cast(Cards, hands)))

    def _mean_weight(self, hands: Cards) -> float:
        """The mean weight of these hands, or 0 unless the range holds them all."""
        wanted = weights_of_key(hands, self._game).bits
        if not wanted or wanted & ~self._weights.bits:
            return 0.0
        return self._weights.total(wanted) / wanted.bit_count()

    def __iter__(self) -> Iterator[str]:
        return self._weights.space.names(self._weights.bits)

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._weights)

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.game, self._weights, self._text)

    def __str__(self) -> str:
        from .printer import print_range

        return self._verified_text() or print_range(listable_weights(self), self._game)

    def _verified_text(self) -> str | None:
        """The Omaha text that the range keeps, if it reads back as this range with no warning.

        Text that was joined from other ranges' text does not always do so.
        """
        if self._text is None:
            return None
        with collect_warnings() as warnings, suppress(RangeError):
            if read_text_weights(self._text, self._game)[0] == self._weights and not warnings:
                return self._text
        return None

    def __repr__(self) -> str:
        text, game = label_of(self), "" if self.game == "holdem" else f", game={self.game!r}"
        if text.endswith(" hands"):
            return f"<Range of {text}{game}>"
        if len(text) > _LONGEST_REPR:
            start = text[:_LONGEST_REPR].rpartition(",")[0]
            return f"<Range of {len(self):,} hands{game}: {start},...>"
        return f"Range({text!r}{game})"


# What the rest of the library needs of a range, and its users do not.


def weights_of(hands: Range) -> Weights:
    return hands._weights


def combo_weights(hands: Range) -> list[float]:
    """What `to_array` gives, as a list, for which NumPy need not be loaded."""
    return array("d", weights_of(hands).at(COMBO_NUMBERS)).tolist()


def from_combo_weights(weights: Sequence[float], game: Game) -> Range:
    """The range with a weight from 0 to 1 for each of the 1,326 combos. They are not checked."""
    return _restore(game.name, Weights.of_combos(weights, game.deck), None)


def listable_weights(hands: Range) -> Weights:
    """The range's weights, for writing out hand by hand. Raises if there are too many hands."""
    if len(hands) > MAX_HANDS_WRITTEN:
        raise RangeError(
            f"the range has {len(hands):,} hands, and the limit on writing them out is "
            f"{MAX_HANDS_WRITTEN:,}; narrow it, loop over it, or pickle it"
        )
    return hands._weights


def part_of(hands: Range, kept: HandBits) -> Range:
    """The range with only those of its hands that are in `kept`."""
    return _restore(hands.game, hands._weights.kept(kept), None)


def filtered(hands: Range, by: Filter, board: Cards) -> Range:
    return _restore(hands.game, by.keep(hands._weights, board), None)


def unblocked(hands: Range, seen: CardSet) -> Range:
    """The range without the hands that hold one of the seen cards."""
    return part_of(hands, avoiding(hands._weights.space, seen)) if seen else hands


def short_text(hands: Range, most_hands: int = _MOST_HANDS_IN_LABEL) -> str | None:
    """The range's text, or None if that would be a list of more than `most_hands` hands."""
    return str(hands) if len(hands) <= most_hands else hands._verified_text()


def label_of(hands: Range) -> str:
    """The range's text, or its number of hands where the text would be too long."""
    return short_text(hands) or f"{len(hands):,} hands"


def _restore(game: str, weights: Weights, text: str | None) -> Range:
    """A range from weights that need no checking. Pickles name this function."""
    hands = Range.__new__(Range)
    hands._game, hands._weights, hands._text = find_game(game), weights, text
    return hands


def _check_fits(hands: Range, game: Game) -> None:
    """Raises unless the range's hands can be dealt in this game."""
    range_game = hands._game
    if range_game.hole != game.hole:
        raise RangeError(
            f"{quote(label_of(hands))} {wrong_size_message(range_game, game)}",
            game.hint(range_game.hole),
        )
    if range_game.deck & ~game.deck and len(unblocked(hands, FULL_DECK ^ game.deck)) < len(hands):
        raise RangeError(
            f"{quote(str(hands))} has cards that the {game.name} deck lacks; "
            f"make it with Range(..., game={game.name!r})"
        )


def wrong_size_message(range_game: Game, game: Game) -> str:
    """The end of an error message for a range whose hands have the wrong number of cards."""
    size = "two" if range_game.hole == 2 else range_game.hole
    return f"is a {size}-card range, but {game.name} deals {game.hole}"


def _subtract_weight(weight: float, taken: float) -> float:
    """What is left of a weight, rounded to twelve decimals so that 0.7 less 0.4 is 0.3."""
    return max(0.0, round(weight - taken, 12)) if taken else weight
