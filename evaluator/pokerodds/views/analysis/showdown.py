"""The views of a hand, of who wins a showdown, and of its pots."""

from collections.abc import Sequence

from pokerodds.base.errors import listing
from pokerodds.base.results import Record
from pokerodds.cards.notation import RANKS
from pokerodds.hands.pots import Pots
from pokerodds.hands.showdown import Comparison, Hand, ranking_of
from pokerodds.rules.games import find_game
from pokerodds.tables.rankings import top_strength

from ..blocks import Block, Column, Facts, Table, label_column, player_columns
from ..question import question_facts
from ..view import View, to_json
from ..words import Line, amount, bold, card_line, line, seat_numbers


class HandView(View[Hand]):
    def blocks(self) -> list[Block]:
        hand, game = self.result, find_game(self.result.game)
        kev = f" (Cactus Kev's rank {hand.kev_rank:,})" if hand.kev_rank else ""
        facts: dict[str, str | Line] = {
            "Hand": bold(hand.name),
            "Best five": card_line(hand.cards),
            "Shape": " ".join(f"({RANKS[rank]}, {count})" for rank, count in hand.shape),
            "Strength": f"{hand.strength:,} of {top_strength(ranking_of(hand).name):,}{kev}",
        }
        if game.low not in (None, ranking_of(hand)):
            facts["Low"] = line(f"{hand.low}: ", card_line(hand.low.cards)) if hand.low else "none"
        return [Facts(facts)]

    def json(self) -> Record:
        hand = self.result
        more = {"kev_rank": hand.kev_rank, "high_card": str(hand.high_card)}
        return {"name": hand.name, **super().json(), **more}


class ComparisonView(View[Comparison]):
    def blocks(self) -> list[Block]:
        result, hands, low = self.result, self.result.hands, self.result.low_winners
        heading, prize = "Hand" if low is None else "High", "the high half" if low else "the pot"
        blocks = self._half(heading, hands, result.winners, prize)
        if low:
            blocks += self._half("Low", [hand.low for hand in hands], low, "the low half")
        elif low is not None:
            blocks.append(line("Nobody has a low, so the high hand takes all."))
        return [question_facts(result.question), *blocks]

    def _half(
        self, heading: str, hands: Sequence[Hand | None], winners: tuple[int, ...], prize: str
    ) -> list[Block]:
        """The table of hands and the verdict, for the whole pot or for its high or low half."""
        rows: list[Record] = [
            {"seat": seat + 1, "player": self.result.question.players[seat]}
            | {"five": hand.cards if hand else ()}
            | {"name": (bold if seat in winners else line)(hand.name if hand else "no low")}
            for seat, hand in enumerate(hands)
        ]
        five = label_column("five", "Best five", card_line)
        table = Table([*player_columns(), five, label_column("name", heading, line)], rows)
        numbers = listing([str(seat + 1) for seat in winners])
        verdict = f"Player {numbers} wins" if len(winners) == 1 else f"Players {numbers} split"
        ranked = sorted(filter(None, hands), reverse=True)
        margin = "."
        if len(ranked) > len(winners):
            margin = f": {_margin(ranked[0], ranked[len(winners)])}."
        return [table, line(bold(f"{verdict} {prize}"), margin)]


def _margin(winner: Hand, loser: Hand) -> str:
    """What decides between two hands, such as "K beats Q on the kicker"."""
    if winner.category != loser.category:
        return f"{winner.category.label} beats {loser.category.label}"
    pairs = zip(winner.shape, loser.shape, strict=True)
    (winning_rank, count), (losing_rank, _) = next(pair for pair in pairs if pair[0] != pair[1])
    if count > 1:
        return f"{RANKS[winning_rank] * count} beats {RANKS[losing_rank] * count}"
    decider = "the kicker" if winner.shape[0][1] > 1 else "the first card that differs"
    return f"{RANKS[winning_rank]} beats {RANKS[losing_rank]} on {decider}"


class PotsView(View[Pots]):
    def blocks(self) -> list[Block]:
        columns = [Column("amount", "Chips", amount), label_column("seats", "Seats")]
        return [Table(columns, self.rows())]

    def rows(self) -> list[Record]:
        return [
            {"amount": float(chips), "seats": seat_numbers(seats)} for chips, seats in self.result
        ]

    def json(self) -> Record:
        return {"pots": [to_json(pot._asdict()) for pot in self.result]}
