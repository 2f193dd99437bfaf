"""Side pots, and who takes which chips at a showdown."""

import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from math import fsum
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

from pokerodds.base.errors import DealError, quote
from pokerodds.base.limits import first_items, real_number, whole_number
from pokerodds.base.public import public
from pokerodds.base.results import Tabular
from pokerodds.cards.card import Cards, as_dealt, union
from pokerodds.rules.boards import read_second_board
from pokerodds.rules.games import Game, find_game

from .showdown import MOST_HANDS, as_players, read_showdown, strengths_of

Chips: TypeAlias = float  # or an int, or a Fraction: whole bets stay whole, and exact ones exact


MOST_CHIPS = 10**15


@public
class Pot(NamedTuple):
    amount: Chips
    seats: tuple[int, ...]  # that can win it


class Pots(tuple[Pot, ...], Tabular):
    __slots__ = ()
    _view = "analysis.showdown.PotsView"


def side_pots(bets: Iterable[Chips], folded: Iterable[int] = (), pot: Chips = 0) -> Pots:
    """The main pot and each side pot, from what each seat put in.

    `pot` is money already in the middle, and joins the main pot. What nobody matched is a last
    pot with one seat.
    """
    chips, pot = read_chips(bets, pot, "bet")
    out = first_items(folded, len(chips) + 1)
    if out is None:
        raise DealError(f"folded must list seats, counted from 0, not {quote(folded)}")
    if len(out) == len(chips) > 2 and all(isinstance(s, Integral) and s in (0, 1) for s in out):
        seats = [seat for seat, has_folded in enumerate(out) if has_folded]
        raise DealError(f"folded lists seats, and {quote(out)} looks like a mask; give {seats}")
    gone = {whole_number("a folded seat", seat, 0, len(chips) - 1, DealError) for seat in out}
    live = [seat for seat in range(len(chips)) if seat not in gone]
    return Pots(one for one in cut_pots(chips, live, pot) if one.amount)


def payouts(
    hands: Iterable[Cards | None],
    board: Cards,
    bets: Iterable[Chips],
    pot: Chips = 0,
    game: str = "holdem",
    *,
    second_board: Cards | None = None,
) -> tuple[Chips, ...]:
    """The chips that each seat takes, its own among them. A folded hand is None.

    Ints give ints: odd chips go to the high half or the first board, and then to the earliest seats
    that have had none from that pot. Other numbers split exactly.
    """
    rules, listed = find_game(game), as_players(hands, MOST_HANDS)
    chips, pot = read_chips(bets, pot, "bet", len(listed))
    live = [seat for seat, hand in enumerate(listed) if hand is not None]
    highs, lows = _halves(rules, listed, as_dealt(board), second_board, ranked=len(live) > 1)
    whole = type(pot) is int
    paid = [pot * 0] * len(chips)
    for amount, seats in cut_pots(chips, live, pot):
        if len(seats) == 1:
            paid[seats[0]] += amount
            continue
        half = amount // 2 if whole else amount / 2
        low_half = half if lows and any(lows[seat] for seat in seats) else 0
        highs_won = _best(seats, highs)
        shares = _split(amount - low_half, highs_won)
        if lows and low_half:  # its odd chips go first to those who gained least by the high's
            gains = {seat: own * len(highs_won) * 2 - amount for seat, own in shares}
            shares += _split(low_half, sorted(_best(seats, lows), key=lambda s: gains.get(s, 0)))
        for seat, share in shares:
            paid[seat] += share
    if type(pot) is float and (lost := fsum([fsum([*chips, pot]), *map(operator.neg, paid)])):
        paid[paid.index(min(filter(None, paid)))] += lost  # the smallest sum has digits to spare
    return tuple(paid)


def _halves(
    game: Game, hands: list[Cards | None], board: str, second_board: Cards | None, ranked: bool
) -> tuple[list[int], list[int] | None]:
    """The strengths for each half of a pot. A second board takes the place of the low."""
    holes, shared = read_showdown(game, hands, board, ranked)
    highs = strengths_of(game, game.high, holes, shared)
    if second_board is None:
        return highs, game.low and strengths_of(game, game.low, holes, shared)
    second = read_second_board(game, board, second_board)
    if second.bit_count() != shared.bit_count():
        sizes = f"{shared.bit_count()} and {second.bit_count()}"
        raise DealError(f"the two boards of a showdown must be as long, but have {sizes} cards")
    game.check_in_deck(union({"a hand": sum(holes), "the second board": second}))
    return highs, strengths_of(game, game.high, holes, second)


def _best(seats: Sequence[int], strengths: list[int]) -> list[int]:
    best = max(strengths[seat] for seat in seats)
    return [seat for seat in seats if strengths[seat] == best]


def _split(amount: Chips, seats: list[int]) -> list[tuple[int, Chips]]:
    """Each seat and its share. The first ones get any odd chips."""
    each, odd = divmod(amount, len(seats)) if type(amount) is int else (amount / len(seats), 0)
    return [(seat, each + (place < odd)) for place, seat in enumerate(seats)]


def cut_pots(bets: list[Chips], live: Sequence[int], pot: Chips) -> list[Pot]:
    """A pot for each size of a live bet. The first has every live seat, even if it is empty."""
    if not live:
        raise DealError("every hand is folded, so nobody can take the pot")

    def between(floor: Chips, ceiling: Chips) -> Chips:
        return sum([min(bet, ceiling) - floor for bet in bets if bet > floor], pot * 0)

    pots: list[Pot] = []
    floor = pot * 0
    for level in sorted({bets[seat] for seat in live}):
        seats = tuple([seat for seat in live if bets[seat] >= level])
        pots.append(Pot(between(floor, level) + (0 if pots else pot), seats))
        floor = level
    if (most := max(bets)) > floor:  # a folded seat bet it, and takes back what nobody matched
        matched = max(floor, sorted(bets)[-2])
        pots[-1] = Pot(pots[-1].amount + between(floor, matched), pots[-1].seats)
        if most > matched:
            pots.append(Pot(most - matched, (bets.index(most),)))
    return pots


def read_chips(
    amounts: Iterable[Chips], pot: Chips, what: str, seats: int | None = None
) -> tuple[list[Chips], Chips]:
    """The amounts and the pot, all of one type: int if they all are, else Fraction or float."""
    listed = first_items(amounts, MOST_HANDS + 1)
    unordered = isinstance(amounts, Mapping | Set)
    if not listed or len(listed) > MOST_HANDS or unordered:
        wanted = f"a list with a {what} for each of up to {MOST_HANDS} seats"
        raise DealError(f"give {wanted}, not {quote(amounts)}")
    if seats not in (None, len(listed)):
        found = f"{len(listed)} {what}{'s' * (len(listed) > 1)}"
        raise DealError(f"there are {seats} players but {found}")
    chips = [_as_chips(f"seat {seat}'s {what}", amount) for seat, amount in enumerate(listed)]
    pot = _as_chips("the pot", pot)
    kinds = set(map(type, [*chips, pot]))
    kind: Any = float if float in kinds else Fraction if Fraction in kinds else int
    return list(map(kind, chips)), kind(pot)


def _as_chips(name: str, value: Any) -> Any:
    number = real_number(name, value, 0, MOST_CHIPS)
    if hasattr(value, "__index__") and number.is_integer():
        return int(number)
    return Fraction(value) if isinstance(value, Fraction | Decimal) else number
