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
        standing = f", and {result.standing}" if result.standing else ""
        return [
            question_facts(question, versus_facts(question)),
            line("Equity now: ", bold(percent(result.equity)), standing),
            self.grid(),
            *self.swings(),
            self.method(),
        ]

    def swings(self) -> list[Block]:
        result = self.result
        no_outs = "No outs: no one card puts you ahead." * (result.standing in ("behind", "tied"))
        safe = "No one card puts you behind." * (result.standing == "ahead")
        return [
            self._listed(result.outs, "out", "", no_outs),
            self._listed(result.ties, "card", " would only tie", ""),
            self._listed(result.threats, "card", " would put you behind", safe),
        ]

    def method(self) -> Line:
        return method_line(self.result, max(self.result.stderrs.values()))

    def grid(self) -> HeatGrid:
        result = self.result
        street = {3: "turn", 4: "river"}.get(len(parse_cards(result.question.board)), "next")
        heats = equity_heats(result.equities, result.equity)
        caption = f"Equity in % after each {street} card."
        return card_grid(*heats, "Grey is the equity now.", caption, result.game)

    def _listed(self, groups: CardsByCategory | None, noun: str, effect: str, none: str) -> Block:
        if not groups:
            return bold(none) if none and groups is not None else None
        count, unseen = sum(map(len, groups.values())), self._unseen()
        of = f" of {unseen}{' cards' * (noun != 'card')} ({percent(count / unseen, 1)})"
        high = ", for the high hand" * find_game(self.result.game).splits_pot
        cards = Facts({category.label: card_line(own) for category, own in groups.items()})
        return Together([line(bold(plural(count, noun)), of, effect, high), cards])

    def _unseen(self) -> int:
        """With every hand known. A sample may not have dealt each of these cards."""
        question, game = self.result.question, find_game(self.result.game)
        seen = len(question.players) * game.hole + len(parse_cards(question.board + question.dead))
        return game.deck.bit_count() - seen if question.players else len(self.result.equities)

    def rows(self) -> list[Record]:
        result, effects = self.result, dict[int, str]()
        for name, own in {"out": result.outs, "tie": result.ties, "threat": result.threats}.items():
            effects |= {card: name for cards in (own or {}).values() for card in cards}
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
