"""Two boards, for a bomb pot or to run it twice."""

from pokerodds.base.errors import CardError, DealError
from pokerodds.cards.card import BITS, Cards, CardSet, card_set, cards_in, parse_cards

from .games import Game, count_cards


def read_second_board(game: Game, first: Cards, second: Cards) -> CardSet:
    """The cards of the second board, checked against the first.

    The cards that lead both boards are shared. A whole flop can lead them in any order.
    """
    if not game.has_board or game.splits_pot:
        fault = "has a low" if game.has_board else "has no board"
        raise DealError(
            f"a second board is for games with a board and no low, and {game.name} {fault}"
        )
    boards = [list(parse_cards(first)), list(parse_cards(second))]
    if len(boards[1]) > game.board:
        size = count_cards(len(boards[1]))
        raise DealError(f"the second board has {size}, but {game.name} has at most {game.board}")
    if len(boards[0]) >= 3 and set(boards[0][:3]) == set(boards[1][:3]):
        boards[1][:3] = boards[0][:3]
    first_set, second_set = map(card_set, boards)
    shared = 0
    for card, other_card in zip(*boards, strict=False):
        if card != other_card:
            break
        shared |= BITS[card]
    if twice := first_set & second_set & ~shared:
        raise CardError(
            f"{cards_in(twice)[0]} is on both boards, but does not lead both. To run it twice, "
            "start both boards with the same cards"
        )
    return second_set
