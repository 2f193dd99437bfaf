"""Finds the shove-or-fold decision in a played hand, as a question for the solver."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from pokerodds.base.command_lines import SEED, command_line, format_amount
from pokerodds.base.errors import PokerError
from pokerodds.base.limits import MAX_SHOVE_SEATS
from pokerodds.cards.card import format_in_order
from pokerodds.histories.hand import DECISIONS, TOURNAMENT_CHIPS, HandState, PlayedHand, PlayedSeat
from pokerodds.rules.positions import POSITIONS, positions
from pokerodds.tournament.payoffs import NO_BOUNTIES, Bounties, read_payoff
from pokerodds.tournament.push_fold import ShoveQuestion
from pokerodds.tournament.table import DecisionKey, ShoveTable, decision_key, seats_in, with_open

_ALL_IN = Decimal("0.9")  # of what can be played for: players often keep a few chips back
_COMMITTING_CALL = Decimal(1) / 3  # of the same, after which nobody folds to a raise
PROGRESSIVE = 0.5  # sites print each seat's bounty where bounties grow, and then pay half of one
_DECIMALS = 4  # of a big blind


class ShoveSpot(NamedTuple):
    """A player's decision. Chips are in big blinds, and seats are in the order of acting."""

    id: str
    site: str
    time: datetime | None
    positions: tuple[str, ...]  # of every seat, as played: with no small blind, none is the SB
    cards: str
    action: str
    table: ShoveTable  # before any raise
    opened: tuple[int, float, str] | None  # the seat that made a small raise, its size and range
    key: DecisionKey
    bounties: tuple[float, ...]  # empty if the file prints none
    others: tuple[float, ...]  # the stacks at the table that were not dealt in
    prizes: tuple[float, ...] = ()

    def for_prizes(self, prizes: Sequence[float] | None) -> "ShoveSpot":
        """The spot with the prizes that are still to be won, or with None, in chips alone."""
        if not prizes:
            return self._replace(bounties=(), others=())
        return self._replace(prizes=tuple(prizes[: len(self.table.stacks) + len(self.others)]))

    @property
    def seat(self) -> int:
        return seats_in(self.key)[-1]

    def facing(self) -> str:
        """What came before the decision, such as "HJ raises, CO all in"."""
        raised = [f"{self.positions[self.opened[0]]} raises"] if self.opened else []
        all_in = "+".join([self.positions[seat] for seat in seats_in(self.key)[:-1]])
        return ", ".join([*raised, f"{all_in} all in"] if all_in else raised)

    def question(self) -> ShoveQuestion:
        table = with_open(self.table, self.opened and {self.opened[0]: self.opened[1:]})
        bounties = Bounties(self.bounties, PROGRESSIVE) if self.bounties else NO_BOUNTIES
        payoff = read_payoff(table.stacks, self.prizes or None, self.others, bounties)
        return ShoveQuestion(table, payoff, {}, SEED)

    def command(self) -> str:
        """The command that asks `question`, and shows the player's grids."""
        names, opened = positions(len(self.table.stacks)), None
        if self.opened:
            seat, amount, hands = self.opened
            opened = f"{names[seat]}={format_amount(amount)}:{hands}"
        arguments = {
            "blinds": None if self.table.blinds == (0.5, 1) else self.table.blinds,
            "ante": self.table.ante or None,
            "bb_ante": self.table.bb_ante or None,
            "prizes": self.prizes or None,
            "others": self.others or None,
            "bounties": self.bounties or None,
            "progressive": PROGRESSIVE if self.bounties else None,
            "open": opened,
            "seat": names[self.seat],
        }
        return command_line("shove", map(format_amount, self.table.stacks), arguments)


class LeftOut(Exception):
    """A hand has no decision to grade, for the reason given. This never leaves the library."""


def shove_spot(hand: PlayedHand, player: PlayedSeat, depth: float, opens: str | None) -> ShoveSpot:
    """The player's first decision, if the choice was to go all in or fold. Raises `LeftOut`."""
    if hand.unit != TOURNAMENT_CHIPS or hand.game != "holdem" or not hand.is_no_limit:
        raise LeftOut("not a no-limit hold'em tournament")
    *earlier, decision = _decisions_up_to(hand, player)
    seats = _seats_in_order(hand)
    turn_of = {seat.name: turn for turn, seat in enumerate(seats)}

    def in_big_blinds(chips: Decimal | float) -> float:
        return round(float(chips) / float(hand.big_blind), _DECIMALS)

    opened, is_facing_all_in = None, False
    for state in earlier:
        if state.action.kind == "fold":
            continue
        if _is_all_in(hand, state):
            is_facing_all_in = True
        elif state.action.kind != "raise":
            raise LeftOut("after a limp or a flat call")
        elif opened or is_facing_all_in:
            raise LeftOut("after a re-raise that was not all in")
        else:
            raised_to = state.street_bets[state.seat] + state.action.amount
            opened = turn_of[state.action.player], in_big_blinds(raised_to), opens or ""
    is_deep = in_big_blinds(_effective_stack(hand, decision)) > depth
    if is_deep and not is_facing_all_in:
        raise LeftOut(f"more than {depth:g} big blinds deep")
    if opened and not opens:
        raise LeftOut("after a small raise, with no range for opens")
    action = _action(hand, decision, is_facing_all_in, is_deep)
    if len(player.cards) != 2:
        raise LeftOut("the cards are not in the file")

    chips = _table_in_chips(hand, seats)
    table = ShoveTable(
        stacks=tuple([max(in_big_blinds(stack), 10**-_DECIMALS) for stack in chips.stacks]),
        blinds=(in_big_blinds(chips.blinds[0]), 1),
        ante=in_big_blinds(chips.ante),
        bb_ante=in_big_blinds(chips.bb_ante),
    )
    folded = {turn_of[hand.seats[number].name] for number in decision.folded}
    turns = range(opened[0] + 1 if opened else 0, turn_of[player.name] + 1)
    bounties = tuple([float(seat.bounty or 0) for seat in seats])
    sitting_out = [seat.stack for seat in hand.seats if seat.status == "out"]
    spot = ShoveSpot(
        id=hand.id,
        site=hand.site,
        time=hand.time,
        positions=tuple([seat.position or "" for seat in seats]),
        cards=format_in_order(player.cards),
        action=action,
        table=table,
        opened=opened,
        key=decision_key([turn for turn in turns if turn not in folded]),
        bounties=bounties if any(bounties) else (),
        others=tuple(filter(None, map(in_big_blinds, sitting_out))),
    )
    _check_is_a_choice(spot)
    return spot


def _check_is_a_choice(spot: ShoveSpot) -> None:
    """Leaves out a spot that the solver's table does not have, as when a seat acted out of turn."""
    with suppress(PokerError):
        if spot.for_prizes(None).question().table.decisions().get(spot.key) is False:
            return
    raise LeftOut("the betting does not fit shove or fold")


def _decisions_up_to(hand: PlayedHand, player: PlayedSeat) -> list[HandState]:
    """The table before each decision of the hand, up to the player's first."""
    states = []
    for state in hand.states():
        if state.action.kind in DECISIONS and state.action.street == "preflop":
            states.append(state)
            if state.action.player == player.name and state.call:
                return states
    raise LeftOut("no decision to make")


def _seats_in_order(hand: PlayedHand) -> list[PlayedSeat]:
    """The seats that were dealt in, from the first to act to the big blind."""
    seats = [seat for seat in hand.seats if seat.status != "out"]
    if len(seats) > MAX_SHOVE_SEATS:
        raise LeftOut(f"more than {MAX_SHOVE_SEATS} players")
    if not all(seat.position and seat.stack.is_finite() for seat in seats):
        raise LeftOut("a stack or a position is not in the file")
    return sorted(seats, key=lambda seat: POSITIONS.index(seat.position))


def _effective_stack(hand: PlayedHand, state: HandState) -> Decimal:
    """The most that the player to act can bet in all, and have someone match."""
    most = {
        number: state.bets[number] + state.stacks[number]
        for number, seat in enumerate(hand.seats)
        if seat.status != "out" and number not in state.folded
    }
    return min(most.pop(state.seat), max(most.values(), default=Decimal(0)))


def _is_all_in(hand: PlayedHand, state: HandState, share: Decimal = _ALL_IN) -> bool:
    """Whether an action brings its player's bet to that share of the effective stack."""
    return state.bets[state.seat] + state.action.amount >= share * _effective_stack(hand, state)


def _action(hand: PlayedHand, decision: HandState, is_facing_all_in: bool, is_deep: bool) -> str:
    """What the player chose: "fold", "call" or "shove"."""
    if decision.action.kind == "fold":
        return "fold"
    if decision.action.kind == "call" and is_facing_all_in:
        # A cheap call by a deep stack risks far less than the all-in that the solver would price.
        if is_deep and not _is_all_in(hand, decision, _COMMITTING_CALL):
            raise LeftOut("a flat call with deep stacks still to act")
        return "call"
    if not _is_all_in(hand, decision):
        raise LeftOut("the player limped, flat-called or raised small")
    return "shove"


def _table_in_chips(hand: PlayedHand, seats: list[PlayedSeat]) -> ShoveTable:
    """The table as the solver has it, if that makes each seat post what it did."""
    antes, blinds = ({seat.name: Decimal(0) for seat in seats} for _ in range(2))
    for _, player, kind, amount in hand.actions:
        if kind not in DECISIONS:
            (antes if kind == "ante" else blinds)[player] += amount
    *early_antes, last_ante = antes.values()
    ante = max(early_antes)
    table = ShoveTable(
        stacks=tuple([float(seat.stack) for seat in seats]),
        blinds=(float(min(blinds[seats[-2].name], hand.big_blind)), float(hand.big_blind)),
        ante=float(ante),
        bb_ante=0 if ante else float(last_ante),
    )
    _, due, dead = table.posted()
    due[-1] += dead
    if due != [Fraction(antes[name] + blinds[name]) for name in antes]:
        raise LeftOut("unusual blinds or antes")
    return table
