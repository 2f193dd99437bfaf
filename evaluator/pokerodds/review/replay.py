"""One played hand, as a player faced it: the price and the equity at each decision."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from pokerodds.analysis.all_in import AllIn, all_in
from pokerodds.analysis.entrants import NamedText
from pokerodds.analysis.equity import Equity, equity
from pokerodds.base.command_lines import SEED, command_line, format_amount, format_amounts
from pokerodds.base.errors import Hint, PokerError, listing, quote
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.base.public import public
from pokerodds.base.results import Tabular
from pokerodds.cards.card import card_set
from pokerodds.hands.classes import classes_of
from pokerodds.hands.showdown import best_hand
from pokerodds.histories.hand import DOWN_CARDS, Kind, PlayedHand, PlayedSeat
from pokerodds.ranges.editing import RangeText
from pokerodds.ranges.range import Range
from pokerodds.rules.games import GAMES, HOLDEM, Game

from .all_in_ev import boards_on, cards_on, expectations
from .decisions import Moment, moments_of
from .whose_hands import Names, read_names, seats_named

Ranges: TypeAlias = str | Range | Mapping[str, str | Range]

UNKNOWN = "unknown"  # what an opponent holds who did not show, and was given no range


@public
class Decision(NamedTuple):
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
    _view = "review.replay.ReplayView"

    hand: PlayedHand
    player: str
    decisions: tuple[Decision, ...]
    net: Decimal
    expected: Decimal | None  # None unless the hand is adjusted

    @property
    def exact(self) -> bool:
        return not any(one.stderr for one in self.decisions)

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
    if seat.hidden or len(seat.cards) < min(GAMES[hand.game].hole, DOWN_CARDS + 1):
        raise PokerError(f"hand {quote(hand.id)} does not show the cards of {quote(seat.name)}")
    moments = list(moments_of(hand, seat.name))
    held = _ranges_by_name(hand, ranges, moments[-1].folded if moments else ())
    decisions = [_decide(hand, seat, moment, held) for moment in moments]
    luck = expectations(hand).get(seat.name)
    return Replay(hand, seat.name, tuple(decisions), seat.net, luck.expected if luck else None)


def all_in_amounts(decision: Decision) -> dict[str, str]:
    """The `stacks`, `bets` and `pot` that ask about a decision with side pots, as typed."""
    behind = [decision.call, *[Decimal(0)] * len(decision.against)]
    middle = format_amount(max(Decimal(0), decision.pot - sum(decision.bets)))
    return {"stacks": format_amounts(behind), "bets": format_amounts(decision.bets), "pot": middle}


def _ranges_by_name(
    hand: PlayedHand, ranges: object, folded: Container[str]
) -> dict[str, str | Range]:
    if isinstance(ranges, str | Range):
        return {
            seat.name: ranges
            for seat in hand.seats
            if seat.name not in folded or (_is_random(ranges) and not _has_shown(hand, seat))
        }
    if isinstance(ranges, Mapping) and all(isinstance(one, str | Range) for one in ranges.values()):
        return {_find_seat(hand, [name]).name: hands for name, hands in ranges.items()}
    if ranges is not None:
        raise PokerError(f"ranges must be a range, or a range for each name, not {quote(ranges)}")
    return {}


def _is_random(hands: str | Range) -> bool:
    return isinstance(hands, str) and hands.strip().lower() == "random"


def _has_shown(hand: PlayedHand, seat: PlayedSeat) -> bool:
    """Whether the hand came to show all the cards that a seat was dealt."""
    game = GAMES[hand.game]
    return not seat.hidden and len(seat.cards) >= (game.hole if game.has_board else DOWN_CARDS + 1)


def _find_seat(hand: PlayedHand, names: Sequence[str]) -> PlayedSeat:
    seats = set(seats_named(hand, names).values())
    if len(seats) == 1:
        return seats.pop()
    given = listing(list(map(quote, names)), "and" if seats else "or")
    fault = f"has both {given}" if seats else f"has no player {given}"
    players = Hint("player", tuple(seat.name for seat in hand.seats if seat.status != "out"))
    fault = fault if names else "does not say who saved it"
    raise PokerError(f"hand {quote(hand.id)} {fault}", players)


def _decide(
    hand: PlayedHand, seat: PlayedSeat, moment: Moment, ranges: Mapping[str, str | Range]
) -> Decision:
    street, folded = moment.action.street, moment.folded
    cards, boards = cards_on(hand, seat, street), boards_on(hand, street)
    against = [
        _holding(hand, other, street, ranges.get(other.name))
        for other in hand.seats
        if other.name in moment.opponents
    ]
    has_price = moment.call and not moment.is_open
    decision = Decision(
        street=street,
        cards=cards,
        board=" / ".join(boards),
        dead="".join([_upcards(hand, s, folded[s.name]) for s in hand.seats if s.name in folded]),
        hand_class=_class_of(hand, cards, boards[0]),
        pot=moment.pot,
        call=moment.call,
        needed=float(moment.call / (moment.pot + moment.call)) if has_price else None,
        against=tuple([one.name if isinstance(one, NamedText) else str(one) for one in against]),
        equity=None,
        stderr=0.0,
        action=moment.action.kind,
        amount=moment.action.amount,
        command="",
        opponents=moment.opponents,
        bets=moment.bets,
    )
    game = GAMES[hand.game]
    needs = (1 + len(against)) * game.hole + game.board * len(boards) + len(decision.dead) // 2
    can_be_dealt = 0 < len(against) < MAX_PLAYERS and needs <= game.deck.bit_count()
    if UNKNOWN in decision.against or not can_be_dealt:
        return decision
    return _with_equity(decision, against, game)


def _holding(
    hand: PlayedHand, seat: PlayedSeat, street: str, hands: str | Range | None
) -> str | Range:
    """What an opponent is taken to hold on a street, given their range if they have one."""
    cards, has_shown = cards_on(hand, seat, street), _has_shown(hand, seat)
    if hands is None:
        return cards if has_shown else UNKNOWN
    if _is_random(hands) and not has_shown:
        return cards or "random"  # upcards, or one card that was shown
    return _range_on(hands, boards_on(hand, street)[0])


def _with_equity(decision: Decision, against: list[str | Range], game: Game) -> Decision:
    """The decision with its equity, and with the command that gives the same."""
    board, has_two_boards, second = decision.board.partition(" / ")
    players, price = [decision.cards, *against], dict[str, str]()
    deal: dict[str, Any] = {"board": board, "dead": decision.dead, "game": game.name, "seed": SEED}
    deal["second_board"] = second if has_two_boards else None
    result: AllIn | Equity
    if decision.bets:
        price, pots = all_in_amounts(decision), float(decision.pot + decision.call)
        stacks = [float(decision.call), *[0] * len(against)]
        bets = list(map(float, decision.bets))
        result = all_in(players, stacks, bets=bets, pot=float(price["pot"]), **deal)
        share, stderr = result.players[0].chips / pots, result.players[0].stderr / pots
    else:
        if decision.needed is not None:
            price = {"pot": format_amount(decision.pot), "call": format_amount(decision.call)}
        result = equity(players, **deal)
        share, stderr = result.players[0].equity, result.players[0].stderr
    options = {
        "board": board or None,
        "second-board": deal["second_board"],
        "dead": decision.dead or None,
        "game": None if game == HOLDEM else game.name,
        **price,
        "seed": None if result.exact else str(SEED),
    }
    command = command_line(["equity", decision.cards, *decision.against], options)
    return decision._replace(equity=min(1.0, share), stderr=stderr, command=command)


def _range_on(hands: str | Range, board: str) -> str | Range:
    """Without the filters of streets to come."""
    if isinstance(hands, NamedText):
        return NamedText(str(_range_on(str(hands), board)), str(_range_on(hands.name, board)))
    return str(RangeText.of(hands).until(len(board) // 2)) if isinstance(hands, str) else hands


def _upcards(hand: PlayedHand, seat: PlayedSeat, street: str) -> str:
    """Those that a stud player had shown on folding."""
    if GAMES[hand.game].has_board:
        return ""
    down = DOWN_CARDS - seat.hidden
    return cards_on(hand, seat, street)[2 * down : 2 * (down + 4)]


def _class_of(hand: PlayedHand, cards: str, board: str) -> str | None:
    if board:
        return classes_of(GAMES[hand.game], card_set(cards), board)[0]
    is_made = not GAMES[hand.game].has_board and len(cards) >= 2 * 5
    return best_hand(cards, game=hand.game).category.name.lower() if is_made else None
