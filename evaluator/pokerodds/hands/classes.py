"""Sorts hands on a board into made hands, draws and features, as docs/ranges.md defines them."""

from functools import cache

from pokerodds.base.errors import DealError
from pokerodds.base.selections import EVERYTHING
from pokerodds.cards.card import Cards, CardSet, HandBits, card_set, parse_cards
from pokerodds.cards.spaces import space_of
from pokerodds.core.classes import DRAWS, FEATURES, MISSED_DRAWS, SMALL_HANDS, ClassRules
from pokerodds.rules.games import Game, count_cards
from pokerodds.rules.shape import Category, Ranking
from pokerodds.tables.rankings import category_numbers, load_table

_BIG_HANDS = {
    Category.STRAIGHT_FLUSH: ("straight_flush",),
    Category.FOUR_OF_A_KIND: ("four_of_a_kind",),
    Category.FULL_HOUSE: ("full_house",),
    Category.FLUSH: ("flush",),
    Category.STRAIGHT: ("straight",),
    Category.THREE_OF_A_KIND: ("set", "trips"),
}
# The numbers of board cards with which a class can occur, unless it can with any.
_STREETS = {
    **dict.fromkeys([*DRAWS, "nut_flush_draw", "wrap"], (3, 4)),
    "backdoor_flush_draw": (3,),
    **dict.fromkeys(MISSED_DRAWS, (5,)),
}


@cache
def made_classes(ranking: Ranking) -> tuple[str, ...]:
    """The names of the made hands, strongest first, and then `board_plays`, which has no rank."""
    big = [name for category in ranking.order[::-1] for name in _BIG_HANDS.get(category, ())]
    return (*big, *SMALL_HANDS)


def class_groups(game: Game, board_cards: int = 5) -> tuple[tuple[str, ...], ...]:
    """The names of a game's made hands, draws and features. A river adds the missed draws."""
    features = tuple([name for name in FEATURES if game.two_play or name != "wrap"])
    return made_classes(game.high), DRAWS, features + (MISSED_DRAWS if board_cards == 5 else ())


@cache
def class_rules(game: Game) -> ClassRules:
    """What the C classifier must know of a game."""
    weakest = map(category_numbers(game.high.name).index, (Category.STRAIGHT, Category.FLUSH))
    return ClassRules(load_table(game.high.name), game.hole, game.deck, *weakest)


def check_street(game: Game, cards: int) -> None:
    """Refuses a board that is not a flop, a turn or a river."""
    game.check_board(cards)
    if cards < 3:
        needs = "a breakdown or a filter needs a board of 3 to 5 cards"
        raise DealError(f"{needs}, but this one has {count_cards(cards)}")


class Classes:
    """Some hands, sorted into the classes on one board, which is in the order dealt."""

    def __init__(self, game: Game, board: Cards, hands: HandBits) -> None:
        dealt = parse_cards(board)
        board_cards = card_set(dealt)
        before_river = card_set(dealt[:4])
        words = space_of(game.hole).words
        check_street(game, len(dealt))
        game.check_in_deck(board_cards)
        self._game, self._board_size = game, len(dealt)
        self._in_class = class_rules(game).of_hands(board_cards, before_river, hands, words)

    def __call__(self, name: str) -> HandBits:
        """The hands in the named class, as a filter means it: a combined draw is also each part."""
        if name == EVERYTHING:
            return sum(map(self._in_class, made_classes(self._game.high)))
        return self._in_class(name)

    def cannot_occur(self, name: str) -> bool:
        """Whether a class is only for other streets."""
        return name in _STREETS and self._board_size not in _STREETS[name]

    def groups(self) -> list[dict[str, HandBits]]:
        """The hands in each class of `class_groups`, with each hand in at most one draw."""
        names = class_groups(self._game, self._board_size)
        made, draws, features = ({name: self(name) for name in group} for group in names)
        combined = draws["combined"]
        single_draws = {name: hands & ~combined for name, hands in draws.items()}
        return [made, single_draws | {"combined": combined}, features]


def classes_of(game: Game, hole: CardSet, board: Cards) -> list[str]:
    """The names of the classes that one hand is in, with its made class first."""
    classes = Classes(game, board, 1 << space_of(game.hole).number(hole))
    return [name for names in class_groups(game) for name in names if classes(name)]
