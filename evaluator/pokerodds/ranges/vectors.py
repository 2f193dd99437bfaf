"""A range as a vector: a weight for each of the 1,326 combos, in colex order."""

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import RangeError, quote
from pokerodds.base.limits import MIN_WEIGHT
from pokerodds.cards.combos import combo_names
from pokerodds.core.bulk import MAX_VECTOR_WEIGHT
from pokerodds.rules.games import Game

from .weights import COMBO_NUMBERS, Weights

_COMBO_COUNT = 1326
_FAINT = 1e-6  # next to a weight above this, one under MIN_WEIGHT makes no difference


def as_vectors(weights: object) -> NDArray[np.float64]:
    """The weights as the core reads them: one vector, or a row for each range.

    Their values are not yet checked.
    """
    vectors = weights
    if type(vectors) is not np.ndarray:
        if hasattr(vectors, "mask") and isinstance(vectors, np.ndarray):
            vectors = np.where(np.ma.getmaskarray(vectors), np.nan, np.ma.getdata(vectors))
        try:
            vectors = np.asarray(vectors)
            vectors = vectors.astype(float) if vectors.dtype == object and vectors.ndim else vectors
        except (ValueError, TypeError, OverflowError):
            raise RangeError("weights must be numbers, in rows of 1,326") from None
    if vectors.dtype.kind not in "fiub":
        raise RangeError(f"weights must be a range or an array of numbers, not {quote(weights)}")
    if vectors.shape[-1:] != (_COMBO_COUNT,) or vectors.ndim > 2:
        raise RangeError(f"weights must have the shape (1326,) or (K, 1326), not {vectors.shape}")
    vectors = np.ascontiguousarray(vectors, np.float64)
    return vectors if vectors.flags.aligned else vectors.copy()


def check_weights(vectors: NDArray[np.float64], heaviest: float) -> None:
    """Raises for the first weight that is not between 0 and `heaviest`."""
    if not (vectors.min(initial=0) >= 0 and vectors.max(initial=0) <= heaviest):
        row, combo = divmod(int((~((vectors >= 0) & (vectors <= heaviest))).argmax()), _COMBO_COUNT)
        where = f"row {row}, " if vectors.ndim > 1 else ""
        name = list(combo_names().values())[combo]
        fault = (
            f"weighs {vectors.flat[row * _COMBO_COUNT + combo]}; weights run from 0 to {heaviest:g}"
        )
        raise RangeError(f"{where}item {combo} ({name}) {fault}")


def read_vector(weights: object, game: Game) -> Weights:
    """The weights of a vector of 1,326 numbers, scaled as `Range.from_array` describes."""
    game.check_has_combos("vectors of combos are", RangeError)
    vector = as_vectors(weights)
    if vector.ndim > 1:
        raise RangeError(f"a range is one vector of 1,326 weights, not the shape {vector.shape}")
    check_weights(vector, MAX_VECTOR_WEIGHT)
    top = vector.max()
    too_faint = top < _FAINT and vector[vector < MIN_WEIGHT].any()
    scaled = vector / (top if top > 1 or too_faint else 1)
    scaled[scaled < MIN_WEIGHT] = 0
    return Weights.of_combos(scaled.tolist(), game.deck)


def write_vector(weights: Weights, game: Game) -> NDArray[np.float64]:
    game.check_has_combos("vectors of combos are", RangeError)
    return np.frombuffer(weights.at(COMBO_NUMBERS)).copy()
