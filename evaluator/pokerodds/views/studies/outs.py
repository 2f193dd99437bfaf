"""The view of what the next card does."""

from pokerodds.analysis.studies.outs import CardsByCategory, Outs
from pokerodds.base.results import Record
from pokerodds.cards.card import parse_cards
from pokerodds.rules.games import find_game

from ..blocks import Block, Facts, Together
from ..heat import HeatGrid, card_grid, equity_heats
from ..pictures import Picture
from ..question import method_line, question_facts, spot_title, streets_json, versus_facts
from ..view import View
from ..words import Line, bold, card_line, line, percent, plural


class OutsView(View[Outs]):
    def blocks(self) -> list[Block]:
        result, question = self.result, self.result.question
        lead = f", and {result.standing}" if result.standing else ""
        return [
            question_facts(question, versus_facts(question)),
            line("Equity now: ", bold(percent(result.equity)), lead),
            self.grid(),
            *self.lead_changes(),
            self.method(),
        ]

    def lead_changes(self) -> list[Block]:
        """The lists of outs, of cards that tie, and of cards that put the player behind."""
        result = self.result
        needs_outs = result.standing in ("behind", "tied")
        no_outs = "No outs: no one card puts you ahead." if needs_outs else ""
        safe = "No one card puts you behind." if result.standing == "ahead" else ""
        return [
            self._card_list(result.outs, "out", "", no_outs),
            self._card_list(result.ties, "card", " would only tie", ""),
            self._card_list(result.threats, "card", " would put you behind", safe),
        ]

    def method(self) -> Line:
        return method_line(self.result, max(self.result.stderrs.values()))

    def grid(self) -> HeatGrid:
        result = self.result
        street = {3: "turn", 4: "river"}.get(len(parse_cards(result.question.board)), "next")
        heats = equity_heats(result.equities, result.equity)
        caption = f"Equity in % after each {street} card."
        return card_grid(*heats, "Grey is the equity now.", caption, result.game)

    def _card_list(
        self, groups: CardsByCategory | None, noun: str, effect: str, if_empty: str
    ) -> Block:
        """A count of cards with their `effect`, and the cards by category.

        `if_empty` is shown in its place when there are none.
        """
        if not groups:
            return bold(if_empty) if if_empty and groups is not None else None
        count, unseen = sum(map(len, groups.values())), self._unseen_cards()
        unit = "" if noun == "card" else " cards"
        share = f" of {unseen}{unit} ({percent(count / unseen, 1)})"
        high = ", for the high hand" if find_game(self.result.game).splits_pot else ""
        facts = Facts({category.label: card_line(cards) for category, cards in groups.items()})
        return Together([line(bold(plural(count, noun)), share, effect, high), facts])

    def _unseen_cards(self) -> int:
        """The number of cards that can come, when every hand is known.

        A sample may not have dealt each of them.
        """
        question, game = self.result.question, find_game(self.result.game)
        seen = len(question.players) * game.hole + len(parse_cards(question.board + question.dead))
        return game.deck.bit_count() - seen if question.players else len(self.result.equities)

    def rows(self) -> list[Record]:
        result, effects = self.result, dict[int, str]()
        for name, groups in {
            "out": result.outs,
            "tie": result.ties,
            "threat": result.threats,
        }.items():
            effects |= {card: name for cards in (groups or {}).values() for card in cards}
        return [
            {"card": str(card), "equity": equity, "stderr": result.stderrs[card]}
            | {"chance": result.chances[card], "effect": effects.get(card, "")}
            for card, equity in result.equities.items()
        ]

    def json(self) -> Record:
        return super().json() | streets_json(self.result.question)

    def picture(self) -> Picture:
        grid = self.grid()
        caption = f"{grid.caption} It is {percent(self.result.equity)} now."
        return Picture(spot_title(self.result.question), caption, grid)
