"""Reads the players, board and dead cards of an equity question into a spot."""

from collections.abc import Iterable
from functools import reduce
from math import comb
from operator import or_
from typing import NamedTuple, TypeAlias

from pokerodds.base.errors import CardError, DealError, RangeError, listing
from pokerodds.base.limits import MAX_PATTERN_HANDS, MAX_PLAYERS
from pokerodds.cards.card import FULL_DECK, Cards, CardSet, card_set, spell, union
from pokerodds.cards.holdings import Holdings
from pokerodds.engine.spot import Seat, Spot, Wanted, player_name
from pokerodds.hands.showdown import as_players
from pokerodds.ranges.range import Range
from pokerodds.rules.games import Game, count_cards, find_game

Player: TypeAlias = Cards | Range

_RANDOM = {"random", "any", "*", "?"}


class _Entry(NamedTuple):
    """A player as written, before the other cards are known: some cards, or else a range."""

    number: int
    label: object
    known: CardSet = 0
    hands: Range | str | None = None

    @property
    def name(self) -> str:
        return player_name(self.number, self.label)


def read_spot(
    players: Iterable[Player], board: Cards, dead: Cards, game: str, wanted: Wanted
) -> Spot:
    rules = find_game(game)
    listed = as_players(players, MAX_PLAYERS)
    if len(listed) < 2:
        raise DealError("at least two players are needed; add 'random' for an unknown opponent")
    entries = [_read_player(number, player, rules) for number, player in enumerate(listed)]
    shared, gone = card_set(board), card_set(dead)
    rules.check_board(shared.bit_count())
    places = {f"player {entry.number + 1}'s hand": entry.known for entry in entries}
    seen = union({**places, "the board": shared, "the dead cards": gone})
    rules.check_in_deck(seen)
    needed, left = len(entries) * rules.hole + rules.board, (rules.deck ^ gone).bit_count()
    if needed > left:
        raise DealError(
            f"too many players: {len(entries)} need {needed} cards in {rules.name}, "
            f"but the deck has {left}{' without the dead cards' if gone else ''}"
        )
    seats: list[Seat] = []
    for entry in entries:
        if entry.hands is None:
            missing = rules.hole - entry.known.bit_count()
            seats.append(Seat(entry.number, entry.label, entry.known, missing))
        elif holdings := _live_holdings(entry, rules, seen, seats):
            seats.append(Seat(entry.number, entry.label, holdings=holdings))
        else:
            raise _blocked(entry, entries, shared, gone)
    return Spot(rules, shared, rules.deck ^ seen, (), wanted).with_seats(seats)


def _live_holdings(entry: _Entry, game: Game, seen: CardSet, earlier: list[Seat]) -> Holdings:
    if isinstance(entry.hands, Range):
        return entry.hands._holdings().without(seen)
    from pokerodds.ranges.patterns import pattern_holdings

    room = MAX_PATTERN_HANDS - sum(len(seat.holdings) for seat in earlier)
    try:
        return pattern_holdings(str(entry.hands), game.hole, game.deck ^ seen, room)
    except RangeError as error:
        raise RangeError(f"player {entry.number + 1}: {error}") from None


def _blocked(entry: _Entry, entries: list[_Entry], board: CardSet, dead: CardSet) -> DealError:
    places = {other.name: other.known for other in entries}
    places |= {f"the board ({spell(board)})": board, f"the dead cards ({spell(dead)})": dead}
    used = reduce(or_, entry.hands._weights) if isinstance(entry.hands, Range) else FULL_DECK
    culprits = [place for place, cards in places.items() if cards & used]
    reason = f": every one is blocked by {listing(culprits)}" if culprits else ""
    return DealError(f"{entry.name} has no possible hand{reason}")


def _read_player(number: int, player: Player, game: Game) -> _Entry:
    if isinstance(player, Range):
        return _range_entry(number, player, player, game)
    if not isinstance(player, str):
        cards = card_set(player)
        return _hand_entry(number, spell(cards), cards, game)
    if player.strip().lower() in _RANDOM or player == "*" * game.hole:
        return _Entry(number, player)
    try:
        # Commas can also part the hands of a range, as in "AhKh,AhQh".
        if not _lists_hands(player, game):
            return _hand_entry(number, player, card_set(player), game)
    except CardError:
        if not game.has_ranges or _only_cards(player):
            raise
    if not game.has_combos:
        return _Entry(number, player, hands=player)
    try:
        return _range_entry(number, player, Range(player, game.name), game)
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
    if not game.has_ranges or len(words) < 2:
        return False
    first = card_set(words[0]).bit_count()
    return first == game.hole or (first > 1 and "," in text)


def _hand_entry(number: int, text: str, cards: CardSet, game: Game) -> _Entry:
    if not cards and game.has_board:  # without a board, a player may well have no cards yet
        raise DealError(f"player {number + 1} is empty; give cards, a range or 'random'")
    entry = _Entry(number, text, cards)
    if cards.bit_count() > game.hole:
        found = count_cards(cards.bit_count())
        hint = "; is it the board, or is this another game?" if game.has_board else ""
        raise DealError(f"{entry.name} has {found}, but {game.name} deals {game.hole}{hint}")
    return entry


def _range_entry(number: int, label: object, hands: Range, game: Game) -> _Entry:
    entry = _Entry(number, label)
    if not game.has_combos:
        raise DealError(f"{entry.name} is a two-card range, but {game.name} deals {game.hole}")
    hands = Range(hands, game.name)
    combos = hands._weights
    if not combos:
        raise DealError(f"{entry.name} is an empty range")
    if len(combos) == 1:
        return entry._replace(known=next(iter(combos)))
    if len(combos) == comb(game.deck.bit_count(), 2) and len(set(combos.values())) == 1:
        return entry
    return entry._replace(hands=hands)
