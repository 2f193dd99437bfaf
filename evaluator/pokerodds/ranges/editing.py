"""Changes one part of a player's text, and leaves the rest as it was written."""

from collections.abc import Mapping
from typing import NamedTuple

from pokerodds.rules.games import Game

from .filters import STREET_CARDS, listed_classes, split_streets
from .scanner import blank_comments, find_comments


class RangeText(NamedTuple):
    """A player's text, such as "15% / flop: top_pair+,fd:0.5", split up but not checked."""

    hands: str
    filters: list[tuple[str, str]]  # each street, and the text of its filter

    @classmethod
    def of(cls, text: str) -> "RangeText":
        hands, filters = split_streets(text)
        return cls(hands.strip(), [(street.lower(), kept.strip()) for street, kept in filters])

    def __str__(self) -> str:
        if not self.filters:
            return self.hands
        hands = blank_comments(self.hands).strip() or "random"  # a comment would hide the filters
        return " / ".join([hands, *[f"{street}: {kept}" for street, kept in self.filters]])

    def until(self, board_cards: int) -> "RangeText":
        """The same text without the filters of streets that are still to come.

        A misspelt street stays, so that reading the range reports it.
        """
        dealt = [entry for entry in self.filters if _board_cards(entry) <= board_cards]
        return self._replace(filters=dealt)

    def ticks(self, street: str, game: Game) -> tuple[dict[str, float], list[str]]:
        """The share of each class that the street's last filter lists, and its other items."""
        return listed_classes(dict(self.filters).get(street, ""), game)

    def with_class_shares(
        self, street: str, shares: Mapping[str, float], game: Game
    ) -> "RangeText":
        """The same text with these classes' shares set in the street's last filter.

        A share of 0 takes a class out of the list, and a filter that is left empty is removed.
        """
        listed, others = self.ticks(street, game)
        kept = {name: share for name, share in (listed | dict(shares)).items() if share}
        items = [name if share == 1 else f"{name}:{share:.10g}" for name, share in kept.items()]
        filters = list(self.filters)
        if on_street := [index for index, (name, _) in enumerate(filters) if name == street]:
            del filters[on_street[-1]]
        if items or others:
            filters.append((street, ",".join(items + others)))
        return self._replace(filters=sorted(filters, key=_board_cards))


def with_comments_of(old_text: str, new_text: str) -> str:
    """The new text, and below it each comment of the old one that an edit has dropped."""
    kept = find_comments(new_text)
    dropped = [comment for comment in find_comments(old_text) if comment not in kept]
    return "\n".join([new_text, *dropped]).strip()


def _board_cards(street_filter: tuple[str, str]) -> int:
    """The number of cards on the board at a filter's street, or 0 if the street is misspelt."""
    street, _ = street_filter
    return STREET_CARDS.get(street, 0)
