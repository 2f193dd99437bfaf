"""Expected prizes by Malmuth and Harville's model, as one integral over time.

Give each player a clock that rings after an exponential time, with the stack as its rate. The
order of ringing is then the model's order of finishing, from first place down. A player's prize
is the integral of the chance to ring now, times the prize for how many others have rung.
"""

from collections.abc import Iterator
from math import log1p, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.jobs import Runner

Floats: TypeAlias = NDArray[np.float64]

_NEGLIGIBLE = 32  # a chance of e to the minus this
_CLOCKS_AT_ONCE = 3000  # times are taken together up to this many, which helps a small field
_ROWS_AT_ONCE = 512  # of a table, so that its arrays stay in the processor's cache


class Precision(NamedTuple):
    """How closely the integral is worked out, by the trapezoid rule."""

    step: float
    first_step: float  # the chance that any clock has rung by then is about e to twice this
    float_type: type[np.floating]


TEN_DIGITS, SIX_DIGITS = Precision(0.25, -15, np.float64), Precision(0.5, -7.5, np.float32)


def field_prizes(stacks: Floats, prizes: Floats) -> Floats:
    """Each player's expected prize, in a field of any size. A stack of 0 takes no place."""
    rates = stacks / stacks.sum()
    times, lengths = _integration_times(rates[rates > 0].min(), len(prizes), TEN_DIGITS)
    expected = np.zeros_like(rates)
    for some, factors, terms in _fourier_terms(times, rates, prizes[None]):
        # A division leaves each player out of the count in turn.
        paid = np.einsum("tpf,tf->tp", 1 / factors, terms[:, 0]).real
        ringing = lengths[some, None] * rates * np.exp(-times[some, None] * rates)
        expected += (ringing * paid).sum(axis=0)
    return np.asarray(expected.clip(min=0))


def table_prizes(
    stacks: Floats, others: Floats, prizes: Floats, precision: Precision, runner: Runner
) -> Floats:
    """Each seat's expected prize, for each row of one table's `stacks` among the same `others`.

    The others' part is worked out once, as the prize for ringing at each time after each number of
    the table's seats. A stack of 0 takes no place.
    """
    total, seats = stacks.sum(axis=1).max() + others.sum(), stacks.shape[1]
    times, lengths = _integration_times(stacks[stacks > 0].min() / total, len(prizes), precision)
    padded = np.pad(prizes, (0, seats))
    from_each_place = np.stack([padded[gone : gone + len(prizes)] for gone in range(seats)])
    parts = _fourier_terms(times, others / total, from_each_place)
    prize_after = np.concatenate([terms.sum(axis=-1).real for _, _, terms in parts]).T
    used = prize_after.shape[1]
    rates, times, prize_after = (
        np.ascontiguousarray(array, precision.float_type)
        for array in (stacks.T / total, times[:used], prize_after * lengths[:used])
    )
    starts = range(0, len(stacks), _ROWS_AT_ONCE)
    slices = ((rates[:, start : start + _ROWS_AT_ONCE], times, prize_after) for start in starts)
    expected = list(runner.each(_integrate_table, slices, len(starts)))
    return np.concatenate(expected, dtype=float).clip(min=0)


def _integrate_table(rates: Floats, times: Floats, prize_after: Floats) -> Floats:
    """The expected prizes by row and seat, for `rates` by seat and row.

    `prize_after` is by the number of the table's other seats that have rung, and by time.
    """
    silent = np.exp(-times[:, None] * rates[:, None])
    rung = 1 - silent
    # For each seat from the last: its prize by how many earlier seats have rung, given the later.
    prize_by_earlier = [prize_after[..., None]]
    for seat in range(len(rates) - 1, 0, -1):
        prize = prize_by_earlier[-1]
        prize_by_earlier.append(prize[:-1] + rung[seat] * (prize[1:] - prize[:-1]))
    earlier_rung = np.zeros_like(silent)  # the chance of each number of them
    earlier_rung[0] = 1
    expected = np.empty_like(rates)
    for seat, prize in enumerate(reversed(prize_by_earlier)):
        if seat:
            one_more = earlier_rung[:seat] * rung[seat - 1]
            earlier_rung[:seat] -= one_more
            earlier_rung[1 : seat + 1] += one_more
        paid = np.einsum("ntr,ntr->tr", earlier_rung[: seat + 1], prize)
        expected[seat] = rates[seat] * np.einsum("tr,tr->r", silent[seat], paid)
    return expected.T


def _integration_times(
    slowest: float, prize_count: int, precision: Precision
) -> tuple[Floats, Floats]:
    """The times at which the integrand is evaluated, and the length of each step.

    They run until the slowest clock has rung, for rates that sum to 1.

    The time of the kth ring is uncertain by about one part in the root of k. So even steps are
    bent to be even in the logarithm of time at first, then in its root, and once the paid places
    could be gone, in its logarithm again.
    """
    bend = sqrt(prize_count + 8)
    pace = 1 / bend
    last_step = log1p(sqrt(_NEGLIGIBLE / slowest) / bend) / pace + 1
    steps = np.arange(precision.first_step, last_step, precision.step)
    grown = np.expm1(pace * np.logaddexp(0, steps))
    slope = 2 * bend**2 * grown * (grown + 1) * pace / (1 + np.exp(-steps))
    return (bend * grown) ** 2, precision.step * slope


def _fourier_terms(
    times: Floats, rates: Floats, prizes: Floats
) -> Iterator[tuple[slice, NDArray[np.complex128], NDArray[np.complex128]]]:
    """The expected prize for how many clocks have rung, as Fourier terms that add up to it.

    For a few times at once, until all paid places are gone, it gives those times; each clock's
    factor, by time, clock and frequency; and the terms, by time, row of `prizes` and frequency.

    The count of rings is a sum of coin flips, so its Fourier transform is a product. Only the
    counts near its mean can happen, and only the lowest twenty or so frequencies are not 0, however
    large the field is.
    """
    times_at_once = max(1, _CLOCKS_AT_ONCE // max(1, len(rates)))
    for start in range(0, len(times), times_at_once):
        some = slice(start, start + times_at_once)
        rung = -np.expm1(-times[some, None] * rates)
        mean, variance = rung.sum(axis=-1), (rung - rung**2).sum(axis=-1)
        reach = sqrt(2 * _NEGLIGIBLE * variance.max()) + _NEGLIGIBLE / 2
        first = max(0, int(mean.min() - reach))
        if first >= prizes.shape[1]:
            return
        last = min(int(mean.max() + reach), len(rates))
        size = last - first + 1 | 1  # odd, so that no factor is 0
        angles = 2 * np.pi / size * np.arange(size // 2 + 1)
        angles = angles[variance.min() * (1 - np.cos(angles)) < _NEGLIGIBLE]
        spectrum = np.fft.rfft(prizes[:, first : first + size], size)[:, : len(angles)]
        spectrum *= np.exp(-1j * angles * first) * np.where(angles, 2, 1) / size
        factors = 1 + rung[..., None] * np.expm1(1j * angles)
        yield some, factors, factors.prod(axis=1)[:, None] * spectrum
