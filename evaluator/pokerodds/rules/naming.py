"""Hands in words, as a dealer calls them."""

from pokerodds.cards.notation import RANK_WORDS, RANKS

from .shape import Category, Shape


def name_hand(category: Category, shape: Shape, lowball: bool) -> str:
    """A hand in words, such as "full house, kings full of nines"."""
    ranks = [rank for rank, _ in shape]
    match category:
        case Category.HIGH_CARD if lowball:
            return f"{_dashed(ranks)} low"
        case Category.HIGH_CARD | Category.FLUSH:
            detail = _dashed(ranks)
        case Category.ONE_PAIR | Category.THREE_OF_A_KIND:
            detail = f"{_plural(ranks[0])}, {_dashed(ranks[1:])} kickers"
        case Category.TWO_PAIR:
            detail = f"{_plural(ranks[0])} and {_plural(ranks[1])}, {_kicker(ranks[2])}"
        case Category.STRAIGHT | Category.STRAIGHT_FLUSH:
            detail = f"{RANK_WORDS[ranks[0]]} high"
        case Category.FULL_HOUSE:
            detail = f"{_plural(ranks[0])} full of {_plural(ranks[1])}"
        case Category.FOUR_OF_A_KIND:
            detail = f"{_plural(ranks[0])}, {_kicker(ranks[1])}"
        case Category.ROYAL_FLUSH:
            return category.label
    return f"{category.label}, {detail}"


def _plural(rank: int) -> str:
    word = RANK_WORDS[rank]
    return word + ("es" if word.endswith("x") else "s")


def _kicker(rank: int) -> str:
    return f"{RANK_WORDS[rank]} kicker"


def _dashed(ranks: list[int]) -> str:
    return "-".join(RANKS[rank] for rank in ranks)
