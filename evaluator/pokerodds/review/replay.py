"""One played hand, as a player faced it: the price and the equity at each decision."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from pokerodds.analysis.all_in import AllIn, all_in
from pokerodds.analysis.entrants import NamedText
from pokerodds.analysis.equity import Equity, equity
from pokerodds.base.command_lines import SEED, command_line
from pokerodds.base.errors import Hint, PokerError, listing, quote
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.base.public import public
from pokerodds.base.results import Tabular
from pokerodds.cards.card import Board, Card, card_set, format_in_order
from pokerodds.hands.classes import classes_of
from pokerodds.hands.showdown import best_hand
from pokerodds.histories.hand import (
    DOWN_CARDS,
    HandState,
    Kind,
    PlayedHand,
    PlayedSeat,
    boards_on,
    cards_on,
    has_shown,
)
from pokerodds.ranges.editing import RangeText
from pokerodds.ranges.range import Range
from pokerodds.rules.games import GAMES, Game

from .all_in_ev import all_in_evs
from .decisions import DecisionPoint, decision_points
from .whose_hands import Names, read_names, seats_named

Ranges: TypeAlias = str | Range | Mapping[str, str | Range]

UNKNOWN = "unknown"  # what an opponent holds who did not show, and was given no range
_MAX_UPCARDS = 4


@public
class Decision(NamedTuple):
    """One decision of a replay: the player's cards, the price, the equity and the action."""

    street: str
    cards: str
    board: str
    dead: str  # in stud, the upcards of those who have folded
    hand_class: str | None  # such as "top_pair"; None until there are five cards to make one
    pot: Decimal  # all that the player can win of it, the bet included
    call: Decimal  # 0 if checking is free
    needed: float | None  # the equity at which the call breaks even; None for an open
    against: tuple[str, ...]  # what each opponent holds: cards, a range, "random" or "unknown"
    # The share of the pots, each weighed by its size. It is None if a hand is unknown, or if the
    # deck is too small to deal them all out.
    equity: float | None
    stderr: float
    action: Kind
    amount: Decimal  # the chips that it added
    command: str  # which asks the same question; empty if there is no equity
    opponents: tuple[str, ...] = ()  # their names
    bets: tuple[Decimal, ...] = ()  # with side pots: the player's and theirs, as for `all_in`


@public
@dataclass(frozen=True, repr=False)
class Replay(Tabular):
    """A played hand, with each of one player's decisions in it."""

    _view = "review.replay.ReplayView"

    hand: PlayedHand
    player: str
    decisions: tuple[Decision, ...]
    net: Decimal
    expected: Decimal | None  # None unless the hand is adjusted

    @property
    def exact(self) -> bool:
        return not any(decision.stderr for decision in self.decisions)

    def __repr__(self) -> str:
        return f"<Replay of {self.hand.id} for {self.player!r}: {len(self.decisions)} decisions>"


def replay(hand: PlayedHand, ranges: Ranges | None = None, player: Names = None) -> Replay:
    """The price and the equity at each of a player's decisions in a hand.

    An opponent holds a range if given one, or else the cards that the hand came to show. With
    neither, there is no equity. `ranges` is by name, or one for all who were left at the player's
    last decision; "random" is also for anyone else who did not show. A range's filters apply from
    their street on.
    """
    if not isinstance(hand, PlayedHand):
        raise PokerError(f"replay takes one hand from read_histories, not {quote(hand)}")
    seat = _find_seat(hand, read_names(hand.hero if player is None else player))
    if not shows_cards(hand, seat.name):
        raise PokerError(f"hand {quote(hand.id)} does not show the cards of {quote(seat.name)}")
    points = list(decision_points(hand, hand.seats.index(seat)))
    ranges_by_name = _ranges_by_name(hand, ranges, points[-1].state.folded if points else ())
    decisions = tuple([_analyse_decision(hand, point, ranges_by_name) for point in points])
    all_in_ev = all_in_evs(hand).get(seat.name)
    return Replay(hand, seat.name, decisions, seat.net, all_in_ev.expected if all_in_ev else None)


def shows_cards(hand: PlayedHand, player: str) -> bool:
    """Whether the hand shows enough of a player's cards for their decisions to be analysed."""
    seat = _find_seat(hand, [player])
    return not seat.hidden and len(seat.cards) >= min(GAMES[hand.game].hole, DOWN_CARDS + 1)


def deal_of(decision: Decision, game: str) -> dict[str, Any]:
    """The arguments of `equity` that give a decision's boards, dead cards and game."""
    board, has_two_boards, second = decision.board.partition(" / ")
    second_board = second if has_two_boards else None
    return {"board": board, "second_board": second_board, "dead": decision.dead, "game": game}


def price_of(decision: Decision) -> dict[str, Any]:
    """The amounts that price a decision: those of `all_in` if there are side pots."""
    if decision.bets:
        stacks = [decision.call, *[Decimal(0)] * len(decision.against)]
        rest_of_pot = max(Decimal(0), decision.pot - sum(decision.bets))
        return {"stacks": stacks, "bets": decision.bets, "pot": rest_of_pot}
    return {} if decision.needed is None else {"pot": decision.pot, "call": decision.call}


def _ranges_by_name(
    hand: PlayedHand, ranges: object, folded: Container[int]
) -> dict[str, str | Range]:
    """The `ranges` argument of `replay`, as a range for each player that it applies to."""
    if isinstance(ranges, str | Range):
        return {
            seat.name: ranges
            for number, seat in enumerate(hand.seats)
            if number not in folded or (_is_random(ranges) and not has_shown(hand, seat))
        }
    if isinstance(ranges, Mapping) and all(
        isinstance(hands, str | Range) for hands in ranges.values()
    ):
        return {_find_seat(hand, [name]).name: hands for name, hands in ranges.items()}
    if ranges is not None:
        raise PokerError(f"ranges must be a range, or a range for each name, not {quote(ranges)}")
    return {}


def _is_random(hands: str | Range) -> bool:
    return isinstance(hands, str) and hands.strip().lower() == "random"


def _find_seat(hand: PlayedHand, names: Sequence[str]) -> PlayedSeat:
    """The one seat that has any of those names, or else an error that lists the players."""
    seats = set(seats_named(hand, names).values())
    if len(seats) == 1:
        return seats.pop()
    given = listing(list(map(quote, names)), "and" if seats else "or")
    fault = f"has both {given}" if seats else f"has no player {given}"
    players = Hint("player", tuple(seat.name for seat in hand.seats if seat.status != "out"))
    fault = fault if names else "does not say who saved it"
    raise PokerError(f"hand {quote(hand.id)} {fault}", players)


def _analyse_decision(
    hand: PlayedHand, point: DecisionPoint, ranges: Mapping[str, str | Range]
) -> Decision:
    """One decision, with an equity if every opponent's cards or range are known."""
    state, game = point.state, GAMES[hand.game]
    street, opponents = state.action.street, [hand.seats[seat] for seat in point.opponents]
    cards, boards = cards_on(hand, hand.seats[state.seat], street), boards_on(hand, street)
    dead = [card for seat in sorted(state.folded) for card in _folded_upcards(hand, seat)]
    against = [_holding(hand, seat, state, ranges.get(seat.name)) for seat in opponents]
    has_price = state.call and not point.is_unopened
    decision = Decision(
        street=street,
        cards=format_in_order(cards),
        board=" / ".join(map(format_in_order, boards)),
        dead=format_in_order(dead),
        hand_class=_class_of(game, cards, state.board),
        pot=point.pot,
        call=state.call,
        needed=float(state.call / (point.pot + state.call)) if has_price else None,
        against=tuple(map(_holding_name, against)),
        equity=None,
        stderr=0.0,
        action=state.action.kind,
        amount=state.action.amount,
        command="",
        opponents=tuple([seat.name for seat in opponents]),
        bets=point.side_pot_bets,
    )
    cards_needed = (1 + len(against)) * game.hole + game.board * len(boards) + len(dead)
    can_be_dealt = 0 < len(against) < MAX_PLAYERS and cards_needed <= game.deck.bit_count()
    if UNKNOWN in decision.against or not can_be_dealt:
        return decision
    return _with_equity(decision, against, game)


def _holding(
    hand: PlayedHand, seat: PlayedSeat, state: HandState, hands: str | Range | None
) -> str | Range:
    """What an opponent is taken to hold at a decision, given their range if they have one."""
    cards = format_in_order(cards_on(hand, seat, state.action.street))
    if hands is None:
        return cards if has_shown(hand, seat) else UNKNOWN
    if _is_random(hands) and not has_shown(hand, seat):
        return cards or "random"  # upcards, or one card that was shown
    return _range_on(hands, state.board)


def _holding_name(holding: str | Range) -> str:
    return holding.name if isinstance(holding, NamedText) else str(holding)


def _with_equity(decision: Decision, against: list[str | Range], game: Game) -> Decision:
    """The decision with its equity, and with the command that gives the same."""
    players = [decision.cards, *against]
    deal = deal_of(decision, game.name)
    price = price_of(decision)
    result: AllIn | Equity
    if decision.bets:
        stacks, bets = list(map(float, price["stacks"])), list(map(float, price["bets"]))
        result = all_in(players, stacks, bets=bets, pot=float(price["pot"]), seed=SEED, **deal)
        pots = float(decision.pot + decision.call)
        share, stderr = result.players[0].chips / pots, result.players[0].stderr / pots
    else:
        result = equity(players, seed=SEED, **deal)
        share, stderr = result.players[0].equity, result.players[0].stderr
    arguments = deal | price | {"seed": None if result.exact else SEED}
    command = command_line("equity", [decision.cards, *decision.against], arguments)
    return decision._replace(equity=min(1.0, share), stderr=stderr, command=command)


def _range_on(hands: str | Range, board: Board) -> str | Range:
    """A range without the filters of streets that the board has not reached."""
    if isinstance(hands, NamedText):
        return NamedText(str(_range_on(str(hands), board)), str(_range_on(hands.name, board)))
    return str(RangeText.of(hands).until(len(board))) if isinstance(hands, str) else hands


def _folded_upcards(hand: PlayedHand, seat_number: int) -> tuple[Card, ...]:
    """The cards that a stud player had face up on folding; none in other games."""
    if GAMES[hand.game].has_board:
        return ()
    seat = hand.seats[seat_number]
    street = next(action.street for action in reversed(hand.actions) if action.player == seat.name)
    down = DOWN_CARDS - seat.hidden
    return cards_on(hand, seat, street)[down : down + _MAX_UPCARDS]


def _class_of(game: Game, cards: tuple[Card, ...], board: Board) -> str | None:
    """A hand's made class on a board, or in stud its category; None before it has five cards."""
    if board:
        return classes_of(game, card_set(cards), board)[0]
    is_made = not game.has_board and len(cards) >= 5
    return best_hand(cards, game=game.name).category.name.lower() if is_made else None
