"""Who wins which share of each pot by the cards, for a file that does not say it all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from pokerodds.cards.card import card_set
from pokerodds.hands.showdown import strengths_of
from pokerodds.rules.games import Game

from .hand import PlayedPot
from .ledger import Dealt


class Awards:
    """The order of the hands at a showdown, on each board and for each half of a pot."""

    def __init__(self, game: Game, hands: Mapping[int, Dealt], boards: Sequence[Dealt]) -> None:
        """Ranks `hands`, which are by seat. They must be whole, unless there is only one."""
        self._orders = [_orders(game, hands, board) for board in boards or [()]]

    def shares(self, pots: Iterable[PlayedPot], whole_chips: bool) -> Iterator[tuple[int, Decimal]]:
        """A seat and an amount for each share of each pot. Odd chips go to the first winner."""

        def split(amount: Decimal, parts: int) -> list[Decimal]:
            each = amount // parts if whole_chips else round(amount / parts, 12).normalize()
            return [amount - each * (parts - 1), *[each] * (parts - 1)]

        for pot in pots:
            for on_board, halves in zip(
                split(pot.amount, len(self._orders)), self._orders, strict=True
            ):
                sides = [winners for order in halves if (winners := _winners(order, pot.seats))]
                for half, side in zip(split(on_board, len(sides) or 1), sides, strict=False):
                    yield from zip(side, split(half, len(side)), strict=True)


def _orders(game: Game, hands: Mapping[int, Dealt], board: Dealt) -> list[dict[int, int]]:
    """Each seat's strength, for each half of the pot."""
    if any(len(cards) < game.hole for cards in hands.values()) or len(board) < game.board:
        return [dict.fromkeys(hands, 1)]
    holes, rankings = list(map(card_set, hands.values())), filter(None, (game.high, game.low))
    halves = [strengths_of(game, ranking, holes, card_set(board)) for ranking in rankings]
    return [dict(zip(hands, strengths, strict=True)) for strengths in halves]


def _winners(order: Mapping[int, int], seats: Sequence[int]) -> list[int]:
    """The seats with the best hand, or none if no hand qualifies."""
    best = max(order.get(seat, 0) for seat in seats)
    return [seat for seat in seats if order.get(seat) == best] if best else []
