"""What chips are worth in a tournament's prize money, by the Independent Chip Model."""

from collections.abc import Iterable
from dataclasses import FrozenInstanceError

from pokerodds.base.results import Tabular

from .amounts import check_amounts
from .payoffs import read_payoff


class PrizeMoney(tuple[float, ...], Tabular):
    """The expected prize of each of the `stacks`, given the `prizes`."""

    _view = "tournament.icm.PrizeMoneyView"

    exact = True
    stacks: tuple[float, ...]
    prizes: tuple[float, ...]

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")


def icm(stacks: Iterable[float], prizes: Iterable[float]) -> PrizeMoney:
    """Each stack's expected prize. A stack of 0 has busted, and shares the last places.

    The chance of first place is the share of the chips, and so on among the rest for each place.
    """
    import numpy as np

    from .endings import busted_prizes
    from .finishing_places import field_prizes

    chips = check_amounts("stacks", stacks)
    payoff = read_payoff(chips, check_amounts("prizes", prizes), ())
    field, paid = np.array(chips), np.array(payoff.prizes)
    values = field_prizes(field, paid) + busted_prizes(field[None], chips, 0, paid)[0]
    result = PrizeMoney(values.tolist())
    vars(result).update(stacks=chips, prizes=payoff.prizes)
    return result
