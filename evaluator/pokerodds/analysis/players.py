"""Reads the players, board and dead cards of an equity question into a spot."""

import re
from collections.abc import Iterable
from functools import reduce
from math import comb
from operator import or_
from typing import NamedTuple, TypeAlias, cast

from pokerodds.base.errors import CardError, DealError, RangeError, listing
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.cards.card import FULL_DECK, Cards, CardSet, card_set, spell, union
from pokerodds.cards.combos import of_rank
from pokerodds.cards.notation import RANKS, rules_out_cards
from pokerodds.cards.spaces import space_of
from pokerodds.core.ranking import plain_set
from pokerodds.engine.spot import Seat, Spot, Wanted, player_name
from pokerodds.hands.showdown import as_players
from pokerodds.ranges.range import Range, label_of, part_of, unblocked, weights_of, wrong_size
from pokerodds.ranges.reading import is_array_of_hands
from pokerodds.ranges.streets import follow
from pokerodds.rules.games import Game, count_cards, find_game

Player: TypeAlias = Cards | Range  # or an array with a hand in each row

_RANDOM = {"random", "any", "*", "?"}
_MOST_LISTED = 300_000  # hands of a range: more than all four-card ones
_FAINTEST_SIEVE = 0.003  # a range that weighs less than this on average is listed, however long
_SUITLESS = re.compile(r"(?:(?:10|[2-9TJQKA])[\s,-]*+)++", re.IGNORECASE).fullmatch


class _Entry(NamedTuple):
    """A player as written, before the other cards are known: some cards, or else a range."""

    number: int
    label: object
    known: CardSet = 0
    hands: Range | None = None
    ranks: tuple[int, ...] = ()  # of cards whose suits were left out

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
    entries = [_read_player(number, player, board, rules) for number, player in enumerate(listed)]
    shared, gone = card_set(board), _read_dead(dead, rules)
    if rules.ignores_suits:
        entries, gone = _with_suits(entries, gone, _suitless_ranks(dead, rules))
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
    seats = [_seat(entry, rules, seen) for entry in entries]
    for entry, seat in zip(entries, seats, strict=True):
        if entry.hands is not None and not seat.is_range:
            raise _blocked(entry, entries, shared, gone)
    return Spot(rules, shared, rules.deck ^ seen, (), wanted).with_seats(seats)


def known_cards(players: Iterable[Player], board: Cards, game: Game) -> CardSet:
    """The cards that these players are sure to hold, as far as they are given as cards."""
    entries = [
        _read_player(number, player, board, game) for number, player in enumerate(players, 1)
    ]
    return union({f"player {entry.number + 1}'s hand": entry.known for entry in entries})


def read_player(number: int, player: Player, game: Game) -> tuple[CardSet, Range | None]:
    """The cards that a player is known to hold, or else their range."""
    entry = _read_player(number, player, "", game)
    (entry,), _ = _with_suits([entry], 0, ())
    return entry.known, entry.hands


def as_range(player: Player, game: Game) -> Range:
    """Any player as the range of hands that they can hold."""
    entry = _read_player(1, player, "", game)
    if entry.hands is not None:
        return entry.hands
    space = space_of(game.hole)
    return part_of(Range("random", game.name), space.holding(entry.known, entry.known.bit_count()))


def _seat(entry: _Entry, game: Game, seen: CardSet) -> Seat:
    seat = Seat(entry.number, entry.label)
    if entry.hands is None:
        return seat._replace(known=entry.known, missing=game.hole - entry.known.bit_count())
    weights = weights_of(entry.hands)
    if len(weights) > _MOST_LISTED:
        weights = weights_of(unblocked(entry.hands, seen))
    if len(weights) > _MOST_LISTED:
        sieve = weights.sieve(comb((game.deck ^ seen).bit_count(), game.hole))
        if sieve.density >= _FAINTEST_SIEVE:
            return seat._replace(missing=game.hole, sieve=sieve)
    return seat._replace(holdings=weights.holdings(seen))


def _blocked(entry: _Entry, entries: list[_Entry], board: CardSet, dead: CardSet) -> DealError:
    places = {other.name: other.known for other in entries}
    places |= {f"the board ({spell(board)})": board, f"the dead cards ({spell(dead)})": dead}
    hands = entry.hands
    culprits = [
        place for place, cards in places.items() if hands and unblocked(hands, cards) != hands
    ]
    reason = f": every one is blocked by {listing(culprits)}" if culprits else ""
    return DealError(f"{entry.name} has no possible hand{reason}")


def _read_player(number: int, player: Player, board: Cards, game: Game) -> _Entry:
    if isinstance(player, Range):
        return _range_entry(number, _Label(player), player, game)
    if isinstance(player, str):
        entry = _read_cards(number, player, game)
        if entry:
            return entry
    elif not is_array_of_hands(player):
        cards = card_set(player)
        return _hand_entry(_Entry(number, spell(cards), cards), game)
    try:
        hands = follow(cast(str, player), board, game).hands
    except RangeError as error:
        raise RangeError(f"player {number + 1}: {error}") from None
    return _range_entry(number, player if isinstance(player, str) else _Label(hands), hands, game)


def _read_cards(number: int, text: str, game: Game) -> _Entry | None:
    """None if the text is a range instead."""
    if text.strip().lower() in _RANDOM or text == "*" * game.hole:
        return _Entry(number, text)
    if ranks := _suitless_ranks(text, game):
        return _hand_entry(_Entry(number, text, ranks=ranks), game)
    if game.has_ranges and rules_out_cards(text):
        return None
    try:
        # Commas can also part the hands of a range, as in "AhKh,AhQh".
        if _lists_hands(text, game):
            return None
        cards = card_set(text)
    except CardError:
        if not game.has_ranges or _only_cards(text):
            raise
        return None
    return (
        None if _is_pattern(text, cards, game) else _hand_entry(_Entry(number, text, cards), game)
    )


def _is_pattern(text: str, cards: CardSet, game: Game) -> bool:
    """In Omaha, "As-Ts" is a span and "sJhT" has a suit alone, though they also read as cards."""
    if not game.two_play or plain_set(text) is not None:
        return False
    if cards.bit_count() == game.hole and text.count("-") != 1:
        return False
    return text.count("-") == 1 or bool(re.fullmatch(r"([cdhs][2-9TJQKA])+", text.strip()))


def _suitless_ranks(text: Cards, game: Game) -> tuple[int, ...]:
    """Where suits make no difference, players leave them out, as in "A23"."""
    if not (game.ignores_suits and isinstance(text, str) and _SUITLESS(text.strip()[:100])):
        return ()
    return tuple(RANKS.index(rank) for rank in text.upper().replace("10", "T") if rank in RANKS)


def _read_dead(dead: Cards, game: Game) -> CardSet:
    return 0 if _suitless_ranks(dead, game) else card_set(dead)


def _with_suits(
    entries: list[_Entry], dead: CardSet, dead_ranks: tuple[int, ...]
) -> tuple[list[_Entry], CardSet]:
    """Gives each rank that has no suit one that nobody else has."""
    free = FULL_DECK & ~reduce(or_, [entry.known for entry in entries], dead)

    def take(ranks: tuple[int, ...]) -> CardSet:
        nonlocal free
        before = free
        for rank in ranks:
            left = free & of_rank(rank)
            if not left:
                raise CardError(f"there are five cards of rank {RANKS[rank]}; a deck has only four")
            free ^= left & -left
        return before ^ free

    return [
        entry._replace(known=entry.known | take(entry.ranks)) for entry in entries
    ], dead | take(dead_ranks)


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


def _hand_entry(entry: _Entry, game: Game) -> _Entry:
    size = entry.known.bit_count() + len(entry.ranks)
    if not size and game.has_board:  # without a board, a player may well have no cards yet
        raise DealError(f"player {entry.number + 1} is empty; give cards, a range or 'random'")
    if size > game.hole:
        hint = "; is it the board, or is this another game?" if game.has_board else ""
        raise DealError(
            f"{entry.name} has {count_cards(size)}, but {game.name} deals {game.hole}{hint}"
        )
    return entry


def _range_entry(number: int, label: object, hands: Range, game: Game) -> _Entry:
    """A range of one hand is that hand, and one of every hand is a random hand."""
    entry = _Entry(number, label)
    if find_game(hands.game).hole != game.hole:
        raise DealError(f"{entry.name} {wrong_size(find_game(hands.game), game)}")
    hands = Range(hands, game.name)
    if not hands:
        raise DealError(f"{entry.name} is an empty range, and has no possible hand")
    if len(hands) == 1:
        return entry._replace(known=card_set(next(iter(hands))))
    if (
        len(hands) == comb(game.deck.bit_count(), game.hole)
        and len(set(weights_of(hands).extremes)) == 1
    ):
        return entry
    return entry._replace(hands=hands)


class _Label(NamedTuple):
    """Puts off writing a range out until a message needs it."""

    hands: Range

    def __str__(self) -> str:
        return label_of(self.hands)
