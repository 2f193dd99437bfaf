"""The private things that released pickles name, and that nothing else needs any more."""

import zlib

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
