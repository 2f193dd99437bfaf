"""Reads one player: some known cards, a range, or a random hand."""

import re
from collections.abc import Sequence
from math import comb
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, cast

from pokerodds.base.errors import CardError, DealError, RangeError, error_in
from pokerodds.cards.card import Cards, CardSet, card_set, format_cards
from pokerodds.cards.notation import RANKS, rules_out_cards
from pokerodds.cards.spaces import space_of
from pokerodds.core.ranking import plain_set
from pokerodds.engine.spot import player_name
from pokerodds.ranges.range import Range, label_of, part_of, weights_of, wrong_size_message
from pokerodds.ranges.reading import is_range_array
from pokerodds.ranges.streets import Stage, apply_street_filters
from pokerodds.rules.games import Game, count_cards, find_game

if TYPE_CHECKING:
    from numpy.typing import NDArray

Player: TypeAlias = (
    "Cards | Range | NDArray[Any] | Entrant"  # or an array: a hand in each row, or 1,326 weights
)

_RANDOM = {"random", "any", "*", "?"}
_SUITLESS = re.compile(r"(?:(?:10|[2-9TJQKA])[\s,-]*+)+", re.IGNORECASE).fullmatch
_SUITS_FIRST = re.compile(r"(?:[cdhs][2-9TJQKA])+").fullmatch


class Entrant(NamedTuple):
    """A player as written, before the other cards are known: some cards, or else a range."""

    number: int  # from 0
    label: object  # whose text names the player
    known: CardSet = 0
    hands: Range | None = None
    ranks: tuple[int, ...] = ()  # of cards whose suits were left out
    stages: Sequence[Stage] = ()  # of the range's filters
    unfiltered: Range | None = None  # the range as it was written, before those filters

    @property
    def name(self) -> str:
        return player_name(self.number, self.label)

    def as_range(self, game: Game) -> Range:
        """The hands that this player can hold."""
        if self.hands is not None:
            return self.hands
        all_hands = Range("random", game.name)  # first, as it refuses a game that has no ranges
        return part_of(all_hands, space_of(game.hole).holding(self.known, self.known.bit_count()))


class NamedText(str):
    """A player's text that goes by another name, such as that of the file that it is from."""

    name: str

    def __new__(cls, text: str, name: str) -> Self:
        named = super().__new__(cls, text)
        named.name = name
        return named


class _RangeLabel(NamedTuple):
    """A range's label, which is written out only when its text is needed."""

    hands: Range

    def __str__(self) -> str:
        return label_of(self.hands)


def label_for(player: object, hands: Range | None = None) -> object:
    """An object whose text names a player in results and messages.

    `hands` is the range that a player who was not given as text was read as.
    """
    if isinstance(player, str):
        return player.name if isinstance(player, NamedText) else player
    return _RangeLabel(cast(Range, player) if hands is None else hands)


def read_player(number: int, player: Player, game: Game, board: Cards = "") -> Entrant:
    """A player, from any of the forms that one is given in. The board is for a range's filters."""
    if isinstance(player, Entrant):
        return player._replace(number=number)
    if isinstance(player, str):
        if entrant := _read_cards(number, player, game):
            return entrant
    elif isinstance(player, Range):
        return with_range(Entrant(number, label_for(player)), player, game)
    elif not is_range_array(player):
        cards = card_set(player)
        return _check_hand_size(Entrant(number, format_cards(cards), cards), game)
    try:
        entrant = read_range(number, cast(str, player), game, board)
    except RangeError as error:
        raise error_in(f"player {number + 1}", error) from None
    return with_range(entrant, entrant.as_range(game), game)


def read_range(number: int, hands: Range | str, game: Game, board: Cards) -> Entrant:
    """A player who holds a range, with its filters applied on the board."""
    unfiltered, kept, stages = apply_street_filters(hands, board, game)
    label = label_for(hands, kept)
    return Entrant(number, label, hands=kept, stages=stages, unfiltered=unfiltered)


def _read_cards(number: int, text: str, game: Game) -> Entrant | None:
    """The player that a text of cards or "random" describes, or None if the text is a range.

    The first rule that fits decides.
    """
    if text.isalnum() and (cards := plain_set(text)):  # AhKh
        return _check_hand_size(Entrant(number, label_for(text), cards), game)
    entrant = Entrant(number, label_for(text))
    if text.strip().lower() in _RANDOM or text == "*" * game.hole:
        return entrant
    if ranks := suitless_ranks(text, game):
        return _check_hand_size(entrant._replace(ranks=ranks), game)
    if game.has_ranges and _is_range(text, game):
        return None
    return _check_hand_size(entrant._replace(known=card_set(text)), game)


def _is_range(text: str, game: Game) -> bool:
    """Whether a text that could be either is a range, and not one player's cards."""
    if rules_out_cards(text):  # QQ+
        return True
    words = text[:1000].replace(",", " ").replace(";", " ").split()
    count, word_sizes = _count_cards(text), list(map(_count_cards, words))
    if count is None:  # AKs; but Ah Ah can only be cards, and is refused as such
        return any(size != 1 for size in word_sizes)
    first_size = (word_sizes[0] or 0) if len(words) > 1 else 0
    if first_size == game.hole or (first_size > 1 and "," in text):  # AhKh,QhQd
        return True
    # In Omaha, As-Ts is a span, and the s of sJhT is a separate card.
    suits_first = count != game.hole and _SUITS_FIRST(text.strip())
    return game.two_play and (text.count("-") == 1 or bool(suits_first))


def _count_cards(text: str) -> int | None:
    """The number of cards in a text, or None if it is not a list of cards."""
    try:
        return card_set(text).bit_count()
    except CardError:
        return None


def suitless_ranks(text: Cards, game: Game) -> tuple[int, ...]:
    """The ranks of a text that leaves out suits, such as "A23", in a game that ignores them.

    It is empty for any other text or game.
    """
    if not (game.ignores_suits and isinstance(text, str) and _SUITLESS(text.strip()[:100])):
        return ()
    return tuple(RANKS.index(rank) for rank in text.upper().replace("10", "T") if rank in RANKS)


def _check_hand_size(entrant: Entrant, game: Game) -> Entrant:
    """Returns the player, or raises if the game does not allow that many known cards."""
    size = entrant.known.bit_count() + len(entrant.ranks)
    if not size and game.has_board:  # in stud, there may be no cards yet
        raise DealError(f"player {entrant.number + 1} is empty; give cards, a range or 'random'")
    if size > game.hole:
        fault = f"{entrant.name} has {count_cards(size)}, but {game.name} deals {game.hole}"
        if game.has_board and 3 <= size <= 5:
            fault += " (is it the board?)"
        raise DealError(fault, game.hint(size))
    return entrant


def with_range(entrant: Entrant, hands: Range, game: Game) -> Entrant:
    """The player, holding that range.

    A range of one hand becomes those known cards, and an even range of every hand becomes a random
    hand.
    """
    if (range_game := find_game(hands.game)).hole != game.hole:
        raise DealError(
            f"{entrant.name} {wrong_size_message(range_game, game)}", game.hint(range_game.hole)
        )
    hands = Range(hands, game.name)
    if not hands:
        raise DealError(f"{entrant.name} is an empty range, and has no possible hand")
    if len(hands) == 1:
        return entrant._replace(known=card_set(next(iter(hands))), hands=None)
    has_every_hand = len(hands) == comb(game.deck.bit_count(), game.hole)
    if has_every_hand and len(set(weights_of(hands).extremes)) == 1:
        return entrant._replace(hands=None)
    return entrant._replace(hands=hands)
