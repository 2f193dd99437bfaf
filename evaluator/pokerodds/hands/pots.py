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
from pokerodds.cards.card import Board, Cards, parse_cards, union
from pokerodds.rules.boards import read_second_board
from pokerodds.rules.games import Game, find_game

from .showdown import MAX_SHOWDOWN_HANDS, as_players, read_showdown, strengths_of

Chips: TypeAlias = float  # or an int, or a Fraction: whole bets stay whole, and exact ones exact
Seats: TypeAlias = Sequence[int]  # counted from 0

MAX_CHIPS = 10**15


@public
class Pot(NamedTuple):
    amount: Chips
    seats: tuple[int, ...]  # that can win it


class Pots(tuple[Pot, ...], Tabular):
    """The main pot, and then each side pot."""

    __slots__ = ()
    _view = "analysis.showdown.PotsView"


def side_pots(bets: Iterable[Chips], folded: Iterable[int] = (), pot: Chips = 0) -> Pots:
    """The main pot and each side pot, from what each seat put in.

    `pot` is money already in the middle, and joins the main pot. What nobody matched is a last
    pot with one seat.
    """
    chips, pot = read_chips(bets, pot, "bet")
    folded_list = first_items(folded, len(chips) + 1)
    if folded_list is None:
        raise DealError(f"folded must list seats, counted from 0, not {quote(folded)}")
    all_zero_or_one = all(isinstance(seat, Integral) and seat in (0, 1) for seat in folded_list)
    if len(folded_list) == len(chips) > 2 and all_zero_or_one:
        seats = [seat for seat, has_folded in enumerate(folded_list) if has_folded]
        raise DealError(
            f"folded lists seats, and {quote(folded_list)} looks like a mask; give {seats}"
        )
    folded_seats = {
        whole_number("a folded seat", seat, 0, len(chips) - 1, DealError) for seat in folded_list
    }
    live = [seat for seat in range(len(chips)) if seat not in folded_seats]
    return Pots(side_pot for side_pot in cut_pots(chips, live, pot) if side_pot.amount)


def payouts(
    hands: Iterable[Cards | None],
    board: Cards,
    bets: Iterable[Chips],
    pot: Chips = 0,
    game: str = "holdem",
    *,
    second_board: Cards | None = None,
) -> tuple[Chips, ...]:
    """The chips that each seat takes, its bet included. A folded hand is None.

    Ints give ints: odd chips go to the high half or the first board, and then to the earliest seats
    that have had none from that pot. Other numbers split exactly.
    """
    rules, listed = find_game(game), as_players(hands, MAX_SHOWDOWN_HANDS)
    chips, pot = read_chips(bets, pot, "bet", len(listed))
    live = [seat for seat, hand in enumerate(listed) if hand is not None]
    halves = _strengths_by_half(rules, listed, parse_cards(board), second_board, len(live) > 1)
    pots = cut_pots(chips, live, pot)
    paid = pay_pots(pots, [winners_of(side_pot.seats, halves) for side_pot in pots], len(chips))
    if type(pot) is float:
        rounding_error = fsum([fsum([*chips, pot]), *map(operator.neg, paid)])
        if rounding_error:  # it goes to the smallest payout, which has digits to spare
            paid[paid.index(min(filter(None, paid)))] += rounding_error
    return tuple(paid)


def _strengths_by_half(
    game: Game, hands: list[Cards | None], board: Board, second_board: Cards | None, ranked: bool
) -> list[list[int]]:
    """Each seat's strength for the high and any low, or else on each of two boards."""
    holes, first = read_showdown(game, hands, board, ranked)
    if second_board is None:
        rankings = [game.high, game.low] if game.low else [game.high]
        return [strengths_of(game, ranking, holes, first) for ranking in rankings]
    second = read_second_board(game, board, second_board)
    if second.bit_count() != first.bit_count():
        sizes = f"{first.bit_count()} and {second.bit_count()}"
        raise DealError(f"the two boards of a showdown must be as long, but have {sizes} cards")
    game.check_in_deck(union({"a hand": sum(holes), "the second board": second}))
    return [strengths_of(game, game.high, holes, cards) for cards in (first, second)]


def winners_of(seats: Seats, halves: Iterable[Sequence[int]]) -> list[Seats]:
    """The winners of each half of a pot among its `seats`, given every seat's strength for each.

    A half that nobody qualifies for, with a strength above 0, is left out.
    """
    if len(seats) == 1:
        return [seats]
    winners: list[Seats] = []
    for strengths in halves:
        if best := max(strengths[seat] for seat in seats):
            winners.append([seat for seat in seats if strengths[seat] == best])
    return winners


def pay_pots(pots: Sequence[Pot], winners: Iterable[Sequence[Seats]], seats: int) -> list[Chips]:
    """The chips that each of so many seats takes from the pots.

    For each pot, `winners` has the seats that share all of it, or those that share each of its two
    halves. Ints stay whole: an odd chip goes to the first half, and within a half to the earliest
    of the seats that have gained least by odd chips so far. Other numbers split exactly.
    """
    paid = [pots[0].amount * 0] * seats
    for (amount, _), (first, *second) in zip(pots, winners, strict=True):
        second_half = (amount // 2 if type(amount) is int else amount / 2) if second else 0
        shares = _split(amount - second_half, first)
        if second_half:
            excess = {seat: share * len(first) * 2 - amount for seat, share in shares}
            shares += _split(second_half, sorted(second[0], key=lambda seat: excess.get(seat, 0)))
        for seat, share in shares:
            paid[seat] += share
    return paid


def _split(amount: Chips, seats: Seats) -> list[tuple[int, Chips]]:
    """Each seat and its equal share of an amount. The first seats get any odd chips."""
    share, odd = divmod(amount, len(seats)) if type(amount) is int else (amount / len(seats), 0)
    return [(seat, share + 1 if position < odd else share) for position, seat in enumerate(seats)]


def cut_pots(bets: list[Chips], live: Sequence[int], pot: Chips) -> list[Pot]:
    """A pot for each size of a live bet. The first has every live seat, even if it is empty."""
    if not live:
        raise DealError("every hand is folded, so nobody can take the pot")
    largest_bet = max(bets)
    live_bets = sorted([bets[seat] for seat in live])
    if live_bets[0] == largest_bet:  # there is no side pot
        return [Pot(sum(bets) + pot, tuple(live))]

    def chips_between(floor: Chips, ceiling: Chips) -> Chips:
        return sum([min(bet, ceiling) - floor for bet in bets if bet > floor], zero)

    pots: list[Pot] = []
    floor = zero = pot * 0
    for level in live_bets:
        if level > floor or not pots:
            seats = tuple([seat for seat in live if bets[seat] >= level])
            pots.append(Pot(chips_between(floor, level) + (zero if pots else pot), seats))
            floor = level
    if largest_bet > floor:  # a folded seat bet it, and takes back what nobody matched
        matched = max(floor, sorted(bets)[-2])
        pots[-1] = Pot(pots[-1].amount + chips_between(floor, matched), pots[-1].seats)
        if largest_bet > matched:
            pots.append(Pot(largest_bet - matched, (bets.index(largest_bet),)))
    return pots


def read_chips(
    amounts: Iterable[Chips], pot: Chips, what: str, seats: int | None = None
) -> tuple[list[Chips], Chips]:
    """The amounts and the pot, all of one type: int if they all are, else Fraction or float."""
    listed = first_items(amounts, MAX_SHOWDOWN_HANDS + 1)
    unordered = isinstance(amounts, Mapping | Set)
    if not listed or len(listed) > MAX_SHOWDOWN_HANDS or unordered:
        wanted = f"a list with a {what} for each of up to {MAX_SHOWDOWN_HANDS} seats"
        raise DealError(f"give {wanted}, not {quote(amounts)}")
    if seats not in (None, len(listed)):
        given = f"1 {what}" if len(listed) == 1 else f"{len(listed)} {what}s"
        raise DealError(f"there are {seats} players but {given}")
    chips = [_as_chips(f"seat {seat}'s {what}", amount) for seat, amount in enumerate(listed)]
    pot = _as_chips("the pot", pot)
    kinds = set(map(type, [*chips, pot]))
    kind: Any = float if float in kinds else Fraction if Fraction in kinds else int
    return list(map(kind, chips)), kind(pot)


def _as_chips(name: str, value: Any) -> Any:
    """A checked amount: an int if it is an integer type, a Fraction if exact, or else a float."""
    number = real_number(name, value, 0, MAX_CHIPS)
    if hasattr(value, "__index__") and number.is_integer():
        return int(number)
    return Fraction(value) if isinstance(value, Fraction | Decimal) else number
