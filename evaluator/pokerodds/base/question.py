"""What was asked, which each result carries."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple


class Street(NamedTuple):
    """One filter of a player's range. The counts leave out the hands that known cards block."""

    player: int  # from 0
    street: str
    filter: str
    before: int | None = None  # these are None where there is no one board to count on
    kept: int | None = None
    weight: float | None = None  # of those kept


class _LazyTexts:
    """A field that takes any objects and gives their texts.

    A range can take longer to write out than to play, so that is put off until someone looks.
    """

    def __get__(self, question: object, _: type) -> tuple[str, ...]:
        return () if question is None else tuple(map(str, vars(question)["players"]))

    def __set__(self, question: object, players: Iterable[object]) -> None:
        vars(question)["players"] = tuple(players)


@dataclass(frozen=True)
class Question:
    """The game, players and cards that a result was asked for, as text."""

    game: str = "holdem"
    players: _LazyTexts = _LazyTexts()  # as they were typed
    board: str = ""  # in the order dealt
    dead: str = ""
    streets: tuple[Street, ...] = ()
    flops: str = ""  # the set of them, in a report
    second_board: str | None = None  # empty if it is all still to come

    def __reduce__(self) -> tuple[object, ...]:
        return Question, astuple(self)


class _DefaultQuestion(Question):
    """The default of a result's `question`, which it rebuilds for a pickle that lacks one."""

    def __get__(self, result: object, _: type) -> Question:
        asked = getattr(getattr(result, "showdown", result), "_asked", Question())
        return replace(asked, game=getattr(getattr(result, "live", result), "game", "holdem"))


def question_field() -> Question:
    """The dataclass field for a result's question, which comes last and is never compared."""
    return field(default=_DefaultQuestion(), compare=False, repr=False)
