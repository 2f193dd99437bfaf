"""The private things that released pickles name, and that nothing else needs any more."""

import zlib
from typing import Any, NamedTuple

from pokerodds.base.question import Question
from pokerodds.cards.card import spell
from pokerodds.ranges.range import Range, label_of
from pokerodds.ranges.weights import Weights


def _unpack(size: int, held: bytes, palette: bytes, codes: tuple[str, bytes] | None) -> Weights:
    """An Omaha range as a bit for each hand, and if its weights differ, a code for each too."""
    import numpy as np

    from pokerodds.cards.wide_spaces import wide_space

    bits, weights = int.from_bytes(zlib.decompress(held), "little"), np.frombuffer(palette, "<f8")
    if codes is None:
        return Weights.of_layers(size, {float(weights[0]): bits})
    numbers = wide_space(size).numbers(bits)
    own = weights[np.frombuffer(zlib.decompress(codes[1]), codes[0])[numbers]]
    return Weights.of_numbers(size, numbers.tobytes(), own.tolist())


class _Label(NamedTuple):
    """A player who was given as a Range."""

    hands: Range

    def __str__(self) -> str:
        return label_of(self.hands)


class Asked(NamedTuple):
    """What results kept of their question, as `_asked`."""

    players: tuple[object, ...] = ()
    board: int = 0
    dead: int = 0


def question_of(result: Any) -> Question:
    """As much of it as a result from before the field knew."""
    players, board, dead = getattr(getattr(result, "showdown", result), "_asked", Asked())
    game = getattr(getattr(result, "live", result), "game", "holdem")
    labels = [spell(player) if isinstance(player, int) else player for player in players]
    return Question(game, labels, spell(board), spell(dead))
