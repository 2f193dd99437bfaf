"""Cuts a job into slices, in a way that never depends on where they will run."""

from collections.abc import Iterator

# What a slice aims to take: far above the cost of scheduling it, and far below a noticeable wait.
SLICE_SECONDS = 0.01


def slices_for(seconds: float, most: int) -> int:
    """How many slices a job has: one, or a multiple of four so that threads finish together."""
    slices = round(seconds / SLICE_SECONDS)
    return max(1, min(most, slices + -slices % 4 if slices > 1 else 1))


def seeded_blocks(seed: int, start: int, stop: int, largest: int) -> Iterator[tuple[int, int]]:
    """Cuts the draws from `start` to `stop` into equal blocks: each one's seed and size.

    Seeded deals depend on this, so it never changes.
    """
    import hashlib

    blocks = -(-(stop - start) // largest)
    blocks += blocks % 2 if blocks > 1 else 0  # so that two threads finish together
    for number in range(blocks):
        first, end = (start + (stop - start) * edge // blocks for edge in (number, number + 1))
        stream = hashlib.blake2b(f"{seed} {first}".encode(), digest_size=8).digest()
        yield int.from_bytes(stream), end - first
