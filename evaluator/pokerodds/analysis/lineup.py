"""The players, board and dead cards of a question, checked against each other and made a spot."""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import comb
from operator import or_
from typing import NamedTuple

from pokerodds.base.errors import CardError, DealError, listing, quote
from pokerodds.base.limits import MAX_PLAYERS, Value
from pokerodds.base.question import Question, Street
from pokerodds.cards.card import (
    FULL_DECK,
    Board,
    Cards,
    CardSet,
    card_set,
    format_cards,
    format_in_order,
    parse_cards,
    union,
)
from pokerodds.cards.combos import of_rank
from pokerodds.cards.notation import RANKS
from pokerodds.engine.spot import Seat, Spot, Wanted, in_order
from pokerodds.hands.showdown import as_players
from pokerodds.ranges.filters import STREET_CARDS
from pokerodds.ranges.range import Range, label_of, unblocked, weights_of
from pokerodds.rules.boards import read_second_board
from pokerodds.rules.games import Game, find_game

from .entrants import Entrant, Player, read_player, read_range, suitless_ranks

_HAND_NAMES = [f"player {number + 1}'s hand" for number in range(MAX_PLAYERS)]
_MAX_LISTED_HANDS = 300_000  # hands of a range: more than all four-card ones
_MIN_UNLISTED_DENSITY = 0.003  # a range with a lower mean weight is listed, however long


class Lineup(NamedTuple):
    """A question's players and cards, once read and checked against each other."""

    game: Game
    entrants: Sequence[Entrant]
    board: CardSet
    dead: CardSet
    question: Question
    second_board: CardSet | None = None

    @property
    def seen(self) -> CardSet:
        """The boards, the dead cards, and all that the players are known to hold."""
        boards = self.board | (self.second_board or 0)
        return boards | self.dead | sum([entrant.known for entrant in self.entrants])

    def spot(self, wanted: Wanted) -> Spot:
        """The engine's form of this lineup, with card removal applied to each range."""
        game, seen, players = self.game, self.seen, len(self.entrants)
        if wanted.combos:
            game.check_has_combos("equity by combo is")
        if self.second_board is None:
            game.check_enough(players, self.dead)
        else:
            shared = (self.board & self.second_board).bit_count()
            game.check_enough(players, self.dead, game.board - shared)
            wanted = wanted._replace(outcomes=True)
        seats = in_order([self._seat(entrant, seen) for entrant in self.entrants])
        return Spot(game, self.board, game.deck ^ seen, seats, wanted, self.second_board)

    def _seat(self, entrant: Entrant, seen: CardSet) -> Seat:
        """One player's seat: known cards, a list of live hands, or a range too wide to list."""
        number, label, known, hands = entrant[:4]
        if hands is None:
            return Seat(number, label, known, missing=self.game.hole - known.bit_count())
        if (
            len(hands) > _MAX_LISTED_HANDS
            and len(live := unblocked(hands, seen)) > _MAX_LISTED_HANDS
        ):
            deals = comb((self.game.deck ^ seen).bit_count(), self.game.hole)
            if (
                unlisted_range := weights_of(live).unlisted_range(deals)
            ).density >= _MIN_UNLISTED_DENSITY:
                return Seat(number, label, missing=self.game.hole, unlisted_range=unlisted_range)
        if holdings := weights_of(hands).holdings(seen):
            return Seat(number, label, holdings=holdings)
        blockers = listing(self._blockers(hands))
        raise DealError(f"{entrant.name} has no possible hand: every one is blocked by {blockers}")

    def _blockers(self, hands: Range) -> list[str]:
        """The names of the hands, boards and dead cards that block some of a range."""
        cards_by_holder = {other.name: other.known for other in self.entrants}
        cards_by_holder[f"the board ({format_cards(self.board)})"] = self.board
        cards_by_holder["the second board"] = (self.second_board or 0) & ~self.board
        cards_by_holder[f"the dead cards ({format_cards(self.dead)})"] = self.dead
        return [
            holder for holder, cards in cards_by_holder.items() if unblocked(hands, cards) != hands
        ]


def at_least_two_players(players: Iterable[Value]) -> list[Value]:
    """The players as a list, of which there must be at least two."""
    listed = as_players(players, MAX_PLAYERS)
    if len(listed) < 2:
        raise DealError("at least two players are needed; add 'random' for an unknown opponent")
    return listed


def read_lineup(
    players: Iterable[Player],
    board: Cards,
    dead: Cards,
    game: str,
    second_board: Cards | None = None,
) -> Lineup:
    """The lineup that the arguments of `equity` describe."""
    rules, listed, board = find_game(game), at_least_two_players(players), parse_cards(board)
    entrants = [read_player(number, player, rules, board) for number, player in enumerate(listed)]
    return line_up(entrants, board, dead, rules, second_board)


def read_spot(
    players: Iterable[Player], board: Cards, dead: Cards, game: str, wanted: Wanted
) -> Spot:
    return read_lineup(players, board, dead, game).spot(wanted)


def game_of(hands: object, game: str | None) -> Game:
    """The game that is named, or else that of a Range, or else hold'em."""
    if game is None:
        game = hands.game if type(hands) is Range else "holdem"
    return find_game(game)


def line_up_range(
    hands: Range | str | Entrant, others: Sequence[Player], board: Cards, dead: Cards, game: Game
) -> tuple[Lineup, Range, Range]:
    """The lineup of a question about a range, then the whole range, and then its live part.

    The first player stays a range however few hands it has. The live part is what its filters and
    the known cards leave of it.
    """
    board = parse_cards(board)
    entrant = hands if isinstance(hands, Entrant) else read_range(0, hands, game, board)
    whole = entrant.as_range(game) if entrant.unfiltered is None else entrant.unfiltered
    kept = entrant.stages[-1].kept if entrant.stages else whole
    first = Entrant(0, entrant.label, hands=kept, stages=entrant.stages)
    opponents = [
        read_player(number, player, game, board) for number, player in enumerate(others, 1)
    ]
    lineup = line_up([first, *opponents], board, dead, game)
    live = unblocked(kept, lineup.seen)
    if kept and not live:
        raise DealError(
            f"every combo of {quote(label_of(kept))} uses one of {format_cards(lineup.seen)}"
        )
    return lineup, whole, live


def line_up(
    entrants: Sequence[Entrant],
    board: Board,
    dead: Cards,
    game: Game,
    second_board: Cards | None = None,
) -> Lineup:
    """The lineup of players who have been read, once their cards are checked against the rest."""
    dead_ranks = suitless_ranks(dead, game)
    dead = "".join(map(RANKS.__getitem__, dead_ranks)) or format_in_order(dead)
    board_cards, dead_cards = card_set(board), 0 if dead_ranks else card_set(dead)
    if game.ignores_suits:
        entrants, dead_cards = with_suits(entrants, dead_cards, dead_ranks)
    game.check_board(board_cards.bit_count())
    cards_by_holder = dict(zip(_HAND_NAMES, [entrant.known for entrant in entrants], strict=False))
    cards_by_holder["the board"], cards_by_holder["the dead cards"] = board_cards, dead_cards
    second_cards = None
    if second_board is not None:
        second_board = parse_cards(second_board)
        second_cards = read_second_board(game, board, second_board)
        _check_filters_fit(entrants, board, second_cards)
        cards_by_holder["the second board"] = second_cards & ~board_cards
    seen = union(cards_by_holder)
    game.check_in_deck(seen)
    streets = [
        Street(entrant.number, stage.street, stage.text, *stage.counts(seen ^ entrant.known))
        for entrant in entrants
        for stage in entrant.stages
    ]
    labels = [entrant.label for entrant in entrants]
    question = Question(
        game=game.name,
        players=labels,
        board=format_in_order(board),
        dead=dead,
        streets=tuple(streets),
        second_board=None if second_board is None else format_in_order(second_board),
    )
    return Lineup(game, entrants, board_cards, dead_cards, question, second_cards)


def _check_filters_fit(entrants: Sequence[Entrant], board: Board, second: CardSet) -> None:
    """Refuses a filter on a street where the two boards differ, as a filter reads one board."""
    for entrant in entrants:
        for stage in entrant.stages:
            if card_set(board[: STREET_CARDS[stage.street]]) & ~second:
                raise DealError(
                    f"{entrant.name} is filtered on the {stage.street}, but the two boards differ "
                    "there. Filter it on the one you mean first, and give the hands that it keeps"
                )


def with_suits(
    entrants: Sequence[Entrant], dead: CardSet = 0, dead_ranks: tuple[int, ...] = ()
) -> tuple[list[Entrant], CardSet]:
    """The players and the dead cards, with an unused suit given to each rank that has none."""
    free = FULL_DECK & ~reduce(or_, [entrant.known for entrant in entrants], dead)

    def assign_suits(ranks: tuple[int, ...]) -> CardSet:
        nonlocal free
        before = free
        for rank in ranks:
            left = free & of_rank(rank)
            if not left:
                raise CardError(f"there are five cards of rank {RANKS[rank]}; a deck has only four")
            free ^= left & -left
        return before ^ free

    suited = [
        entrant._replace(known=entrant.known | assign_suits(entrant.ranks)) for entrant in entrants
    ]
    return suited, dead | assign_suits(dead_ranks)
