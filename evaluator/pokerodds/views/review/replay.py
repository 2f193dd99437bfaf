"""The views of a played hand, and of a player's decisions in it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pokerodds.base.errors import listing, printable
from pokerodds.base.results import Record
from pokerodds.cards.card import Cards
from pokerodds.histories.hand import DEAD_MONEY, DECISIONS, HandState, PlayedHand, boards_on
from pokerodds.review.replay import UNKNOWN, Decision, Replay

from ..analysis.hand_vs_range import describe_holding
from ..blocks import Block, Column, Command, Facts, Table, Together, label_column
from ..view import View, named_tuple_json
from ..words import (
    Line,
    bold,
    card_line,
    decimals_for,
    faint,
    line,
    percent,
    player_line,
    plural,
)

_GIVE_A_RANGE = (
    "For an equity against cards that were not shown, give a range: "
    'add --vs "QQ+,AK", or in Python ranges="QQ+,AK".'
)


def chip_format(hand: PlayedHand) -> Callable[..., str]:
    """A function that writes amounts with the decimals that this hand needs."""
    amounts = [action.amount for action in hand.actions] + [seat.net for seat in hand.seats]
    decimals = decimals_for(amounts)
    return lambda amount, sign="": f"{amount:{sign}z,.{decimals}f}" if amount.is_finite() else "-"


def hand_facts(hand: PlayedHand) -> dict[str, str | Line | None]:
    when = f", {hand.time}" if hand.time else ""
    stakes = f"{hand.game}, big blind {chip_format(hand)(hand.big_blind)}, in {hand.unit}"
    return {"Hand": printable(f"{hand.id} on {hand.site}{when}"), "Game": printable(stakes)}


def _boards_line(boards: Iterable[Cards]) -> Line:
    return line(*[line("  /  ", card_line(board)) for board in boards])[1:]


def _seats_table(hand: PlayedHand) -> Table:
    chips = chip_format(hand)
    columns = [
        label_column("name", "Player", printable),
        *([label_column("position", "Seat")] if any(seat.position for seat in hand.seats) else []),
        Column("stack", "Stack", chips),
        label_column("cards", "Cards", card_line),
        Column("net", "Won", partial(chips, sign="+")),
    ]
    return Table(columns, [seat._asdict() for seat in hand.seats if seat.status != "out"])


class PlayedHandView(View[PlayedHand]):
    def blocks(self) -> list[Block]:
        hand = self.result
        return [Facts(hand_facts(hand) | {"Board": _boards_line(hand.boards)}), _seats_table(hand)]

    def json(self) -> Record:
        lists = {name: getattr(self.result, name) for name in ("seats", "actions", "pots")}
        return super().json() | {
            name: list(map(named_tuple_json, rows)) for name, rows in lists.items()
        }


class Step(NamedTuple):
    """One action of a replay."""

    state: HandState
    description: str  # such as "raises to 1.50"
    decision: Decision | None  # if it is the player's

    @property
    def words(self) -> str:
        """The action as a sentence, such as "Marlow raises to 1.50"."""
        return f"{printable(self.state.action.player)} {self.description}"


class ReplayView(View[Replay]):
    def blocks(self) -> list[Block]:
        result, hand = self.result, self.result.hand
        return [
            Facts(hand_facts(hand) | {"You are": printable(result.player)}),
            _seats_table(hand),
            *self._street_blocks(),
            self.outcome(),
            *self._follow_up(),
        ]

    def _follow_up(self) -> list[Block]:
        """The closing advice: how to give a range, or the command for the last decision."""
        if not self.result.decisions:
            return [faint("You had no decision to make.")]
        last = self.result.decisions[-1]
        if UNKNOWN in last.against:
            return [faint(_GIVE_A_RANGE)]
        if not last.command:
            return []
        return [faint("This asks the last decision again:"), Command(printable(last.command))]

    def outcome(self) -> Facts:
        result, chips = self.result, chip_format(self.result.hand)
        won = bold(chips(result.net, "+"))
        if result.expected is not None:
            won += line(f", and all-in adjusted {chips(result.expected, '+')}")
        cashed_out = [seat.name for seat in result.hand.seats if seat.cashed_out]
        return Facts(
            {
                "Board": _boards_line(result.hand.boards),
                "You won": won,
                "Cashed out or insured": printable(listing(cashed_out)) if cashed_out else None,
            }
        )

    def steps(self) -> Iterator[Step]:
        """Each action in words, apart from the antes and other dead money."""
        result, decisions = self.result, iter(self.result.decisions)
        chips = chip_format(result.hand)
        for state in result.hand.states():
            _, player, kind, amount = state.action
            if kind not in DEAD_MONEY:
                verb = {"blind": "posts", "raise": "raises to"}.get(kind, f"{kind}s")
                size = amount + state.street_bets[state.seat] if kind == "raise" else amount
                description = f"{verb} {chips(size)}" if amount else verb
                is_decision = player == result.player and kind in DECISIONS
                yield Step(state, description, next(decisions, None) if is_decision else None)

    def _street_blocks(self) -> Iterator[Block]:
        """Each street's actions, with the figures below each of the player's decisions."""
        for street, steps in groupby(self.steps(), lambda step: step.state.action.street):
            board = _boards_line(boards_on(self.result.hand, street))
            parts: list[Block] = [line(bold(street.capitalize()), "  ", board)]
            is_first = True
            for step in steps:
                if step.decision:
                    parts += [bold(step.words), self.decision_facts(step.decision, is_first)]
                    is_first = False
                else:
                    parts.append(line(step.words))
            yield Together(parts)

    def decision_facts(
        self, decision: Decision, with_cards: bool = True, pot_label: str = "Pot"
    ) -> Facts:
        chips = chip_format(self.result.hand)
        price = chips(decision.pot)
        if decision.needed is not None:
            price += (
                f", and {chips(decision.call)} to call, which needs {percent(decision.needed, 1)}"
            )
        holding = None
        if with_cards:
            holding = line(card_line(decision.cards), self._describe_cards(decision))
        return Facts(
            {"    Cards": holding, f"    {pot_label}": price, "    Equity": _equity_line(decision)}
        )

    def _describe_cards(self, decision: Decision) -> str:
        board = decision.board.partition(" ")[0]
        if board:
            return f": {describe_holding(decision.cards, board, self.result.hand.game)}"
        return f": {decision.hand_class.replace('_', ' ')}" if decision.hand_class else ""

    def rows(self) -> list[Record]:
        lists = "against", "opponents", "bets"
        return [
            named_tuple_json(decision)
            | {name: "; ".join(map(str, getattr(decision, name))) for name in lists}
            for decision in self.result.decisions
        ]

    def json(self) -> Record:
        decisions = list(map(named_tuple_json, self.result.decisions))
        return super().json() | {"decisions": decisions, "exact": self.result.exact}


def unshown_opponents(decision: Decision) -> list[str]:
    """The names of the opponents who need a range, if the decision is to have an equity."""
    holdings = zip(decision.opponents, decision.against, strict=False)
    return [name for name, holding in holdings if holding == UNKNOWN]


def _equity_line(decision: Decision) -> Line:
    if unshown := unshown_opponents(decision):
        return line(f"not known, as {printable(listing(unshown))} did not show")
    if decision.equity is None:
        return line("none: the deck is too small for so many hands")
    error = f" (± {decision.stderr:.2%})" if decision.stderr else ""
    pots = ", over the main and side pots" if decision.bets else ""
    equity = bold(percent(decision.equity, 1))
    return line(equity, error, " against ", _opponents_line(decision), pots)


def _opponents_line(decision: Decision) -> Line:
    randoms = decision.against.count("random")
    named = [player_line(holding, 40) for holding in decision.against if holding != "random"]
    if randoms:
        named.append(line(plural(randoms, "random hand")))
    return line(*[line(", ", name) for name in named])[1:]
