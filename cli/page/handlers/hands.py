"""The review of dropped hand histories: their leaks and grades, and the replay of one hand."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pokerodds as po
from pokerodds.base.limits import whole_number
from pokerodds.base.results import Record
from pokerodds.review.browsing import ReviewWithHands
from pokerodds.review.grading import read_options
from pokerodds.review.replay import shows_cards
from pokerodds.views.review.coaching import grades_data, leaks_data
from pokerodds.views.review.hand_list import review_data
from pokerodds.views.review.replay_steps import replay_data

from ...amounts import AmountReader, read_prizes
from .editor import refuse_file
from .query import Query


def review(query: Query) -> Iterator[Record]:
    """The review of the query's files, or if it has none, the one that its token stands for."""
    token = query.text("review")
    if query.files:
        names = [name.strip() for name in query.items("players", str) if name.strip()]
        with query.host.workers() as executor:
            kept = ReviewWithHands(query.files, names, query.progress, executor)
        token = secrets.token_hex(8)
        query.host.reviews.append((token, kept))
    else:
        kept = _kept_review(query)
    yield {"token": token, **review_data(kept.review)}


def leaks(query: Query) -> Iterator[Record]:
    yield leaks_data(_kept_review(query).review, query.text("by"), query.value("unit", str))


def grade(query: Query) -> Iterator[Record]:
    """The grades of a review's tournament hands, unless a field has an error."""
    kept, given = _kept_review(query), dict[str, Any]()
    readers: dict[str, Callable[[str], object]] = {
        "prizes": partial(read_prizes, "the list of prizes"),
        "chips": partial(AmountReader().read_one, "this"),
        "opens": _typed_range,
        "depth": lambda text: AmountReader().read_one("this", text.removesuffix("bb")),
    }
    for name, read in readers.items():
        if (text := query.text(f"grade_{name}")) and not query.has_errors:
            with query.reporting_to(f"grade_{name}"):
                given[name] = read(text)
                read_options(**given)
    if query.has_errors:
        yield {"messages": query.messages}
        return
    grades = grades_data(*kept.grade(read_options(**given), query.progress))
    yield {"messages": query.messages, "grades": grades}


def replay(query: Query) -> Iterator[Record]:
    """One hand of a review, with the ranges that were typed for opponents, if they can be used."""
    kept = _kept_review(query)
    row = whole_number("the hand", query.value("hand", int), 0, len(kept.review.rows) - 1)
    hand, listed = kept.hand(row), kept.review.rows[row]
    player = listed.player
    if not shows_cards(hand, player):  # the actions can still be stepped through
        without_decisions = po.Replay(hand, player, (), listed.net, listed.expected)
        yield replay_data(without_decisions) | {"messages": {}}
        return
    ranges = {name: text for name, text in query.mapping("ranges", str).items() if text.strip()}
    result = None
    if ranges:
        with query.reporting_to(*ranges):
            for text in ranges.values():
                refuse_file(text)
            result = po.replay(hand, ranges, player)
    yield replay_data(result or po.replay(hand, player=player)) | {"messages": query.messages}


def _typed_range(text: str) -> str:
    refuse_file(text)
    return text


def _kept_review(query: Query) -> ReviewWithHands:
    if kept := dict(query.host.reviews).get(query.text("review")):
        return kept
    raise po.PokerError("those hands are no longer in memory; drop the files here again")
