"""The lines that say what was asked, and how it was answered."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pokerodds.base.errors import CardError, printable
from pokerodds.base.question import Question, Street
from pokerodds.base.results import Record
from pokerodds.rules.games import find_game

from .blocks import Facts
from .words import Line, amount, card_line, faint, line, plain_text, player_line, plural


def question_facts(question: Question, first: Mapping[str, str | Line] | None = None) -> Facts:
    """The game, boards, dead cards and filters of a question. `first` goes above the board."""
    try:
        dead = card_line(question.dead)
    except CardError:  # in razz, they can have no suits
        dead = line(question.dead)
    facts: dict[str, str | Line | None] = {
        "Game": None if question.game == "holdem" else question.game,
        **(first or {}),
    }
    if question.second_board is None:
        facts["Board"] = card_line(question.board)
    else:
        boards = {"Board 1": question.board, "Board 2": question.second_board}
        facts |= {name: card_line(board) or faint("all to come") for name, board in boards.items()}
    facts |= {"Dead": dead, "Flops": printable(question.flops[:200])}
    return Facts(facts | filter_facts(question.streets, question.game, "Player {player}, {street}"))


def filter_facts(streets: Iterable[Street], game: str, label: str) -> dict[str, str]:
    """A line for each filtered street, with what it keeps. `label` is a template for its name."""
    facts = dict[str, str]()
    for street in streets:
        text = printable(" ".join(street.filter.split()))
        if street.before is not None:
            text += f" keeps {street.kept:,} of {plural(street.before, hand_noun(game))}"
        if street.weight is not None and street.weight != street.kept:
            text += f", {amount(street.weight)} by weight"
        name = label.format(player=street.player + 1, street=street.street).capitalize()
        facts[name] = f"{facts[name]}, then {text}" if name in facts else text
    return facts


def hand_noun(game: str) -> str:
    """What one hand of a range is called in a game: a combo, or in Omaha a hand."""
    return "combo" if find_game(game).has_combos else "hand"


def streets_json(question: Question) -> Record:
    return {"streets": [street._asdict() for street in question.streets]}


def player_names(result: Any) -> Sequence[str]:
    """The players as they were typed, or numbered if the result's pickle does not have them."""
    return result.question.players or [f"Player {n + 1}" for n in range(len(result.players))]


def first_player(question: Question, width: int) -> Line:
    return player_line(question.players[0], width) if question.players else ()


def versus_facts(question: Question) -> dict[str, Line]:
    """The lines "You" and "Against", or none if there is only one player."""
    others = question.players[1:]
    names = [line(",  ", player_line(text, 60 // len(others) + 4)) for text in others]
    return {"You": first_player(question, 60), "Against": line(*names)[1:]} if others else {}


def spot_title(question: Question) -> str:
    """The question in one plain line, for a picture."""
    players, board = question.players, plain_text(card_line(question.board))
    names = [plain_text(player_line(text, 44 // len(players))) for text in players]
    if question.second_board is not None:
        second = plain_text(card_line(question.second_board))
        board = (
            f"{board or 'nothing'} and {second or 'nothing'}" if board or second else "two boards"
        )
    on = f"{printable(question.flops[:24])} flops" if question.flops else board
    return " vs ".join(names) + (f" on {on}" if on else "")


def method_line(result: Any, stderr: float, of: str = "") -> Line:
    """The line that says whether a result is exact, or how it was sampled.

    `result` has `samples` and `seed`. `of` follows the standard error, to say whose it is.
    """
    if result.samples is None:
        return faint("Exact.")
    samples = plural(result.samples, "showdown")
    return faint(f"Sampled: {samples}, standard error {stderr:.3%}{of}, seed {result.seed}.")
