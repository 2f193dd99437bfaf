"""The views of a hand against a range, and a description of what a hand holds."""

from dataclasses import dataclass

from pokerodds.analysis.hand_vs_range import Matchups, Standing
from pokerodds.analysis.pot_odds import PotOdds
from pokerodds.base.errors import listing
from pokerodds.base.question import Question
from pokerodds.base.results import Record
from pokerodds.cards.card import card_set, parse_cards
from pokerodds.core.classes import MISSED_DRAWS
from pokerodds.hands.classes import classes_of
from pokerodds.hands.showdown import best_hand
from pokerodds.rules.games import find_game

from ..blocks import Block, Column, Facts, Table, label_column
from ..question import hand_noun
from ..view import View
from ..words import amount, card_line, line

_SIDES = ("ahead", "level", "behind")
# Of each group of classes, only the first that a hand is in is worth naming.
_WORTH_NAMING = (
    {"nuts": "the nuts"},
    {"top_kicker": "top pair with top kicker", "top_pair": "top pair", "overpair": "an overpair"},
    {"nut_flush_draw": "the nut flush draw", "flush_draw": "a flush draw"},
    {"wrap": "a wrap", "open_ended": "an open-ended straight draw", "gutshot": "a gutshot"},
    {"backdoor_flush_draw": "a backdoor flush draw"},
    {"overcards": "two overcards"},
    {"missed_flush_draw": "a missed flush draw", "missed_straight_draw": "a missed straight draw"},
)


def describe_holding(hole: str, board: str, game: str) -> str:
    """The best five cards on a flop, turn or river, and what else a player would mention."""
    classes = classes_of(find_game(game), card_set(hole), board)
    if len(parse_cards(board)) == 5:  # overcards can no longer pair, and a pair is no bluff
        stale = ("overcards",) if "no_pair" in classes else MISSED_DRAWS
        classes = [name for name in classes if name not in stale]
    groups = [[group[name] for name in group if name in classes] for group in _WORTH_NAMING]
    more = listing([words[0] for words in groups if words])
    return best_hand(hole, board, game).name + (f"; {more}" if more else "")


class MatchupsView(View[Matchups]):
    def blocks(self) -> list[Block]:
        return [
            Facts({side.title(): _format_combos(getattr(self.result, side)) for side in _SIDES})
        ]


@dataclass(frozen=True)
class HandVsRangeView(View[Standing]):
    question: Question | None = None
    price: PotOdds | None = None  # that the first player is offered

    def blocks(self) -> list[Block]:
        sides = [Column(side, side.title(), _format_combos) for side in _SIDES]
        return [
            self._facts(),
            Table([label_column("what", "", line), *sides], self._matchup_rows()),
        ]

    def needed(self) -> float | None:
        """The combos that the hand must beat to call, or None unless it faces a river bet.

        Only where no card is to come does the count decide the call.
        """
        is_river = self.question and len(parse_cards(self.question.board)) == 5
        decides = is_river and not self.result.player
        return self.result.needed(self.price) if decides and self.price else None

    def _facts(self) -> Facts:
        result, question, needed = self.result, self.question, self.needed()
        noun = hand_noun(question.game if question else "holdem")
        if result.ahead != 1:
            noun += "s"
        ties = f", tie with {_format_combos(result.level)}" if result.level else ""
        ahead, behind = _format_combos(result.ahead), _format_combos(result.behind)
        now = f"you beat {ahead} {noun}{ties} and lose to {behind}"
        return Facts(
            {
                "You are": f"player {result.player + 1}" if result.player else None,
                "You have": describe_holding(result.hand, question.board, question.game)
                if question
                else None,
                "Now": now + ("" if needed is None else f"; you need {_format_combos(needed)}"),
            }
        )

    def _matchup_rows(self) -> list[Record]:
        rows = [(line("In the range, you are"), self.result)]
        blockers = self.result.blockers.items()
        removed = [(line(card_line(card), " removes"), matchups) for card, matchups in blockers]
        return [
            {"what": label} | {side: getattr(matchups, side) for side in _SIDES}
            for label, matchups in [*rows, *removed]
        ]


def _format_combos(combos: float) -> str:
    """A weighted count of combos, to a tenth unless that would show it as 0."""
    return amount(round(combos, 1)) if combos >= 0.1 else f"{combos:.1g}"
