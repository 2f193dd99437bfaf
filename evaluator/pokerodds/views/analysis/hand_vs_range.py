"""The views of a hand's standing against a range, and what a hand holds in words."""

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


def holding_words(hole: str, board: str, game: str) -> str:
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
        return [Facts({side.title(): _count(getattr(self.result, side)) for side in _SIDES})]


@dataclass(frozen=True)
class StandingView(View[Standing]):
    question: Question | None = None
    price: PotOdds | None = None  # that the first player is offered

    def blocks(self) -> list[Block]:
        sides = [Column(side, side.title(), _count) for side in _SIDES]
        return [self._facts(), Table([label_column("what", "", line), *sides], self._counts())]

    def needed(self) -> float | None:
        """Only where no card is to come does the count decide the call."""
        is_river = self.question and len(parse_cards(self.question.board)) == 5
        decides = is_river and not self.result.player
        return self.result.needed(self.price) if decides and self.price else None

    def _facts(self) -> Facts:
        own, asked, needed = self.result, self.question, self.needed()
        noun = hand_noun(asked.game if asked else "holdem") + "s" * (own.ahead != 1)
        ties = f", tie with {_count(own.level)}" if own.level else ""
        now = f"you beat {_count(own.ahead)} {noun}{ties} and lose to {_count(own.behind)}"
        return Facts(
            {
                "You are": f"player {own.player + 1}" if own.player else None,
                "You have": holding_words(own.hand, asked.board, asked.game) if asked else None,
                "Now": now + ("" if needed is None else f"; you need {_count(needed)}"),
            }
        )

    def _counts(self) -> list[Record]:
        rows = [(line("In the range, you are"), self.result)]
        blockers = self.result.blockers.items()
        removed = [(line(card_line(card), " removes"), own) for card, own in blockers]
        return [
            {"what": what} | {side: getattr(own, side) for side in _SIDES}
            for what, own in [*rows, *removed]
        ]


def _count(combos: float) -> str:
    """To a tenth, unless that would hide it."""
    return amount(round(combos, 1)) if combos >= 0.1 else f"{combos:.1g}"
