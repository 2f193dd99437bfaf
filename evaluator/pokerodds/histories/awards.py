"""Who wins which share of each pot by the cards, for a file that does not say it all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from pokerodds.cards.card import card_set
from pokerodds.hands.showdown import strengths_of
from pokerodds.rules.games import Game

from .hand import PlayedPot
from .ledger import DealtCards


class Awards:
    """The order of the hands at a showdown, on each board and for each half of a pot."""

    def __init__(
        self, game: Game, hands: Mapping[int, DealtCards], boards: Sequence[DealtCards]
    ) -> None:
        """Ranks `hands`, which are by seat. They must be whole, unless there is only one."""
        self._strengths_by_board = [
            _strengths_by_half(game, hands, board) for board in boards or [()]
        ]

    def shares(self, pots: Iterable[PlayedPot], whole_chips: bool) -> Iterator[tuple[int, Decimal]]:
        """The seat and the amount of each share of each pot. Odd chips go to the first winner."""

        def split(amount: Decimal, parts: int) -> list[Decimal]:
            each = amount // parts if whole_chips else round(amount / parts, 12).normalize()
            return [amount - each * (parts - 1), *[each] * (parts - 1)]

        for pot in pots:
            board_amounts = split(pot.amount, len(self._strengths_by_board))
            for board_amount, halves in zip(board_amounts, self._strengths_by_board, strict=True):
                winners_by_half = [seats for half in halves if (seats := _winners(half, pot.seats))]
                half_amounts = split(board_amount, len(winners_by_half) or 1)
                for half_amount, winners in zip(half_amounts, winners_by_half, strict=False):
                    yield from zip(winners, split(half_amount, len(winners)), strict=True)


def _strengths_by_half(
    game: Game, hands: Mapping[int, DealtCards], board: DealtCards
) -> list[dict[int, int]]:
    """Each seat's strength, for each half of the pot."""
    if any(len(cards) < game.hole for cards in hands.values()) or len(board) < game.board:
        return [dict.fromkeys(hands, 1)]
    holes, rankings = list(map(card_set, hands.values())), filter(None, (game.high, game.low))
    halves = [strengths_of(game, ranking, holes, card_set(board)) for ranking in rankings]
    return [dict(zip(hands, strengths, strict=True)) for strengths in halves]


def _winners(strengths: Mapping[int, int], seats: Sequence[int]) -> list[int]:
    """The seats with the best hand, or none if no hand qualifies."""
    best = max(strengths.get(seat, 0) for seat in seats)
    return [seat for seat in seats if strengths.get(seat) == best] if best else []
