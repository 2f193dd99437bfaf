"""The classes of many hands at once."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import DealError
from pokerodds.base.jobs import Progress, Runner
from pokerodds.core.classes import CLASSES
from pokerodds.hands.classes import check_street, class_groups, class_rules
from pokerodds.rules.card_rows import CHUNK, Rows
from pokerodds.rules.games import count_cards, find_game


def classify_many(
    holes: Any,
    boards: Any,
    game: str = "holdem",
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> dict[str, NDArray[np.bool_]]:
    """A flag for each class and row: whether a filter of that name would keep the row's hand.

    `boards` has a flop, turn or river for each row, or is one for all.
    """
    rules, rows, runner = find_game(game), Rows(holes, boards), Runner(threads, progress)
    if rows.count or not rules.has_board:
        check_street(rules, rows.board)
    if rows.count and rows.hole != rules.hole:
        raise DealError(f"each hand has {count_cards(rows.hole)}, but {game} deals {rules.hole}")
    by_class = {name: np.empty(rows.count, np.bool_) for name in chain(*class_groups(rules))}

    def classify(start: int) -> None:
        chunk = rows.checked(start, start + CHUNK, rules)
        codes = np.empty(len(chunk), np.uint32)
        class_rules(rules).of_rows(chunk, codes)
        for name, flags in by_class.items():
            np.not_equal(codes & 1 << CLASSES.index(name), 0, out=flags[start : start + CHUNK])

    runner.do(classify, range(0, rows.count, CHUNK))
    return by_class
