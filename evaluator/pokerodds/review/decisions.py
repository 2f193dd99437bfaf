"""The table at each of a player's decisions in a played hand: the opponents, pots and price."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import ROUND_DOWN, Decimal
from typing import Any, NamedTuple

from pokerodds.hands.pots import cut_pots
from pokerodds.histories.hand import DEAD_MONEY, DECISIONS, Action, PlayedHand, house_money

_ZERO, _LEAST_SHARE = Decimal(0), Decimal("1e-6")


class Moment(NamedTuple):
    """One decision, just before it is made."""

    action: Action
    opponents: tuple[str, ...]
    is_open: bool  # nobody has entered the pot, so the big blind stands in as the opponent
    pot: Decimal  # all that the player can win of it
    call: Decimal
    # With side pots, the player's bet and each opponent's, which make those pots in `all_in`.
    bets: tuple[Decimal, ...]
    folded: dict[str, str]  # the street on which each player has


class _Table:
    """The chips and the players, as the actions of a hand are told to it."""

    def __init__(self, hand: PlayedHand) -> None:
        self.hand, self.street = hand, ""
        self.behind = {seat.name: seat.stack for seat in hand.seats if seat.status != "out"}
        self.dead = house_money(hand)
        self.bets = dict.fromkeys(self.behind, _ZERO)  # over all streets
        self.earlier_bets = dict(self.bets)  # before this street
        self.blinds = defaultdict[str, Decimal](Decimal)
        self.entered, self.folded = set[str](), dict[str, str]()
        # A player who is all in for a part of the ante can win only that part of each.
        antes = {action.player: action.amount for action in hand.actions if action.kind == "ante"}
        self.antes_are_bets = any(
            self.behind[name] == ante < max(antes.values()) for name, ante in antes.items()
        )

    def reach(self, street: str) -> None:
        if street != self.street:
            if self.street:  # everyone who sees a later street is in the hand, even in a bomb pot
                self.entered.update(self.behind)
            self.street, self.earlier_bets = street, dict(self.bets)

    def play(self, action: Action) -> None:
        _, player, kind, amount = action
        self.behind[player] -= amount
        if kind in DEAD_MONEY and not (kind == "ante" and self.antes_are_bets):
            self.dead += amount
        else:
            self.bets[player] += amount
        if kind == "blind":
            self.blinds[player] += amount
        if kind == "fold":
            self.folded[player] = action.street
        elif kind in DECISIONS or not self.behind[player]:
            self.entered.add(player)

    def moment(self, action: Action) -> Moment:
        player = action.player
        left = [name for name in self.behind if name != player and name not in self.folded]
        entered = [name for name in left if name in self.entered]
        call = min(max(self.bets.values()) - self.bets[player], self.behind[player])
        level = self.bets[player] + call
        in_reach = {name: min(bet, level) for name, bet in self.bets.items()}
        return Moment(
            action=action,
            opponents=tuple(entered or self._big_blind(left)),
            is_open=not entered,
            pot=sum(in_reach.values(), self.dead),
            call=call,
            bets=self._side_pot_bets([player, *entered], in_reach | {player: level}, call),
            folded=dict(self.folded),
        )

    def _big_blind(self, left: list[str]) -> list[str]:
        """The big blind, or else the largest blind among `left`, or else all of those."""
        posted = [name for name in self.blinds if name in left]
        posted.sort(key=lambda name: (self.blinds[name] != self.hand.big_blind, -self.blinds[name]))
        return posted[:1] or left

    def _side_pot_bets(
        self, live: list[str], after_call: dict[str, Decimal], call: Decimal
    ) -> tuple[Decimal, ...]:
        """Bets that make the same side pots among the `live` players, or none for a single pot.

        They are the table's own, unless a side pot has the chips of a player who is not live.
        Those are shared among its bets, since `all_in` adds dead money to the main pot alone.
        """
        names = list(after_call)
        exact: Any = list(after_call.values()), [names.index(name) for name in live], self.dead
        side_pots: list[Any] = cut_pots(*exact)[1:]
        if not side_pots:
            return ()
        in_main_pot = min(after_call[name] for name in live)
        in_main_pot -= min(in_main_pot, *[self.earlier_bets[name] for name in live])
        bets = dict.fromkeys(live, in_main_pot)
        for amount, seats in side_pots:
            share = amount / len(seats)
            if share % _LEAST_SHARE:
                share = share.quantize(_LEAST_SHARE, ROUND_DOWN)
            for seat in seats:
                bets[names[seat]] += share
        bets[live[0]] = max(_ZERO, bets[live[0]] - call)
        return tuple(bets.values())


def moments_of(hand: PlayedHand, player: str) -> Iterator[Moment]:
    """The table at each of the player's decisions."""
    table = _Table(hand)
    for action in hand.actions:
        table.reach(action.street)
        if action.player == player and action.kind in DECISIONS:
            yield table.moment(action)
        table.play(action)
