"""What one player may hold: known cards, and then random cards or one of a list of holdings."""

from array import array
from collections.abc import Iterable, Mapping
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

from .cards import BITS, Cards, CardSet, card_set, cards_in, spell
from .combos import swapped_combos
from .errors import CardError, DealError, RangeError, quote
from .games import Game, count_cards
from .ranges import Range

Player: TypeAlias = Cards | Range

_RANDOM = {"random", "any", "*", "?"}


class Seat(NamedTuple):
    number: int  # the player's place in the caller's list, from 0
    text: str | Range  # as the player was given
    known: CardSet = 0
    missing: int = 0  # random cards still to be dealt
    holdings: bytes = b""  # 64-bit card sets, for the core
    weights: bytes = b""  # a double for each
    alias: bytes = b""  # for drawing by weight
    proposal: bytes = b""  # the weights to draw by when dealing seat by seat
    combos: Mapping[CardSet, float] | None = None  # the holdings of a two-card range
    suit_blind: bool = True  # whether its patterns treat all suits alike
    needs: tuple[tuple[int, ...], ...] = ()  # the ranks that each of its patterns names

    @property
    def name(self) -> str:
        return f"player {self.number + 1} ({quote(str(self.text))})"

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.holdings) // 8

    def listing(self, combos: Mapping[CardSet, float]) -> "Seat":
        """This seat with a list of holdings, sorted so that how a range was typed is no matter."""
        holdings = sorted(combos)
        weights = array("d", map(combos.__getitem__, holdings)).tobytes()
        packed = array("Q", holdings).tobytes()
        return Seat(self.number, self.text, self.known, 0, packed, weights, combos=combos)

    def listed(self, deck: CardSet) -> "Seat":
        """The same seat with its random cards spelled out as holdings."""
        if not self.missing:
            return self
        bits = [BITS[card] for card in cards_in(deck)]
        holdings = sorted(map(sum, combinations(bits, self.missing)))
        weights = array("d", [1]).tobytes() * len(holdings)
        return self._replace(missing=0, holdings=array("Q", holdings).tobytes(), weights=weights)

    def holes(self) -> Iterable[tuple[CardSet, float]]:
        """Each hand of a seat that misses no cards, with its weight."""
        if not self.holdings:
            return [(self.known, 1.0)]
        hands = (self.known | holding for holding in memoryview(self.holdings).cast("Q"))
        return zip(hands, memoryview(self.weights).cast("d"), strict=True)

    def ignores_swap(self, one: int, other: int) -> bool:
        """Whether swapping two suits leaves the holdings as they are."""
        if self.combos is None:
            return self.suit_blind
        swapped = map(swapped_combos(one, other).__getitem__, self.combos)
        return dict(zip(swapped, self.combos.values(), strict=True)) == self.combos


def read_player(number: int, player: Player, game: Game) -> Seat:
    """A seat before card removal. For Omaha patterns, only the text is read so far."""
    if isinstance(player, Range):
        return _range_seat(number, player, player, game)
    if not isinstance(player, str):
        cards = card_set(player)
        return _hand_seat(number, spell(cards), cards, game)
    if player.strip().lower() in _RANDOM or player == "*" * game.hole:
        return Seat(number, player, missing=game.hole)
    try:
        # Commas can also part the hands of a range, as in "AhKh,AhQh".
        if not _lists_hands(player, game):
            return _hand_seat(number, player, card_set(player), game)
    except CardError:
        if not game.board or _only_cards(player):
            raise
    if game.two_play:
        return Seat(number, player, suit_blind=False)
    try:
        return _range_seat(number, player, Range(player, game.name), game)
    except RangeError as error:
        raise RangeError(f"player {number + 1}: {error}") from None


def _words(text: str) -> list[str]:
    return text[:1000].replace(",", " ").replace(";", " ").split()


def _only_cards(text: str) -> bool:
    """Whether text that fails as a hand can be nothing else, like "Ah Ah"."""
    try:
        return all(card_set(word).bit_count() == 1 for word in _words(text))
    except CardError:
        return False


def _lists_hands(text: str, game: Game) -> bool:
    words = _words(text)
    if not game.board or len(words) < 2:
        return False
    first = card_set(words[0]).bit_count()
    return first == game.hole or (first > 1 and "," in text)


def _hand_seat(number: int, text: str, cards: CardSet, game: Game) -> Seat:
    if not cards and game.board:  # without a board, a player may well have no cards yet
        raise DealError(f"player {number + 1} is empty; give cards, a range or 'random'")
    seat = Seat(number, text, cards, game.hole - cards.bit_count())
    if seat.missing < 0:
        found = count_cards(cards.bit_count())
        hint = "; is it the board, or is this another game?" if game.board else ""
        raise DealError(f"{seat.name} has {found}, but {game.name} deals {game.hole}{hint}")
    return seat


def _range_seat(number: int, text: str | Range, hands: Range, game: Game) -> Seat:
    seat = Seat(number, text)
    if game.hole != 2:
        raise DealError(f"{seat.name} is a two-card range, but {game.name} deals {game.hole}")
    combos = Range(hands, game.name)._weights
    if not combos:
        raise DealError(f"{seat.name} is an empty range")
    if len(combos) == 1:
        return Seat(number, text, next(iter(combos)))
    if len(combos) == comb(game.deck.bit_count(), 2) and len(set(combos.values())) == 1:
        return Seat(number, text, missing=2)
    return Seat(number, text, combos=combos)
