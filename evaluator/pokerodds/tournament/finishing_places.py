"""Expected prizes by Malmuth and Harville's model, as one integral over time.

Give each player a clock that rings after an exponential time, with the stack as its rate. The
order of ringing is then the model's order of finishing, from first place down. A player's prize
is the integral of the chance to ring now, times the prize for how many others have rung.
"""

from math import log1p, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

_NEGLIGIBLE = 32  # a chance of e to the minus this
_STEP = 0.25  # of the trapezoid rule, which then errs by about 1e-11 at most
_FIRST_STEP = -15  # where the chance that any clock has rung is 1e-13
_CLOCKS_AT_ONCE = 3000  # times are taken together up to this many, which helps a small field


def expected_prizes(stacks: Floats, others: Floats, prizes: Floats) -> Floats:
    """Each seat's expected prize, for each row of `stacks` among the same `others`.

    A stack of 0 takes no place.
    """
    total = stacks.sum(axis=1).max() + others.sum()
    stacks, others = stacks / total, others / total
    times, lengths = _integration_times(stacks[stacks > 0].min(), len(prizes))
    expected = np.zeros_like(stacks)
    times_at_once = max(1, _CLOCKS_AT_ONCE // (stacks.size + others.size))
    for start in range(0, len(times), times_at_once):
        now = times[start : start + times_at_once, None, None]
        length = lengths[start : start + times_at_once, None, None]
        paid = _prizes_on_ringing(-np.expm1(-now * stacks), -np.expm1(-now * others), prizes)
        if paid is None:
            break
        expected += (length * stacks * np.exp(-now * stacks) * paid).sum(axis=0)
    return np.asarray(expected.clip(min=0))


def _integration_times(slowest: float, prize_count: int) -> tuple[Floats, Floats]:
    """The times at which the integrand is evaluated, and the length of each step.

    They run until the slowest clock has rung, for rates that sum to 1.

    The time of the kth ring is uncertain by about one part in the root of k. So even steps are
    bent to be even in the logarithm of time at first, then in its root, and once the paid places
    could be gone, in its logarithm again.
    """
    bend = sqrt(prize_count + 8)
    pace = 1 / bend
    steps = np.arange(_FIRST_STEP, log1p(sqrt(_NEGLIGIBLE / slowest) / bend) / pace + 1, _STEP)
    grown = np.expm1(pace * np.logaddexp(0, steps))
    slope = 2 * bend**2 * grown * (grown + 1) * pace / (1 + np.exp(-steps))
    return (bend * grown) ** 2, _STEP * slope


def _prizes_on_ringing(rung: Floats, others_rung: Floats, prizes: Floats) -> Floats | None:
    """Each seat's expected prize if its clock rings now, or None once all paid places are gone.

    `rung` is each clock's chance to have rung, by time, row and seat.

    The count of rings is a sum of coin flips, so its Fourier transform is a product, and one
    player is left out by a division. Only the counts near its mean can happen, and only the lowest
    twenty or so frequencies are not 0, however large the field is.
    """
    mean = rung.sum(axis=-1) + others_rung.sum(axis=-1)
    variance = (rung - rung**2).sum(axis=-1) + (others_rung - others_rung**2).sum(axis=-1)
    reach = sqrt(2 * _NEGLIGIBLE * variance.max()) + _NEGLIGIBLE / 2
    first = max(0, int(mean.min() - reach))
    if first >= len(prizes):
        return None
    last = min(int(mean.max() + reach), rung.shape[-1] + others_rung.shape[-1] - 1)
    size = last - first + 1 | 1  # odd, so that no factor is 0
    angles = 2 * np.pi / size * np.arange(size // 2 + 1)
    angles = angles[variance.min() * (1 - np.cos(angles)) < _NEGLIGIBLE]
    spectrum = np.fft.rfft(prizes[first : first + size], size)[: len(angles)]
    spectrum *= np.exp(-1j * angles * first) * np.where(angles, 2, 1) / size
    flip = np.expm1(1j * angles)
    factors = 1 + rung[..., None] * flip
    everyone = factors.prod(axis=-2) * (1 + others_rung[..., None] * flip).prod(axis=-2)
    return np.asarray(((1 / factors) @ (everyone * spectrum)[..., None])[..., 0].real)
