"""The best five cards of a hand, and who wins a showdown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import total_ordering
from itertools import combinations

from pokerodds.base.errors import DealError, PokerError, quote
from pokerodds.base.limits import Value, first_items
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Shown
from pokerodds.cards.card import (
    BITS,
    Card,
    Cards,
    CardSet,
    card_set,
    cards_in,
    format_cards,
    format_in_order,
    parse_cards,
    union,
)
from pokerodds.core.ranking import strength
from pokerodds.rules import shape
from pokerodds.rules.games import Game, find_game
from pokerodds.rules.naming import name_hand
from pokerodds.rules.shape import ACE, HIGH, Category, Ranking, Shape
from pokerodds.tables.rankings import load_table

KEV_RANKS = 7462
MAX_SHOWDOWN_HANDS = 26


@public
@total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class Hand(Shown):
    """Five cards and what they make. Hands compare as at the table, so suits never matter."""

    _view = "analysis.showdown.HandView"

    cards: tuple[Card, ...]  # in the order of the shape
    category: Category
    shape: Shape
    strength: int
    game: str
    low: "Hand | None"  # in a split game, the same player's qualifying low
    _ranking: Ranking
    question: Question = question_field()

    @property
    def name(self) -> str:
        """The hand in words, such as "two pair, kings and nines, ace kicker"."""
        return name_hand(self.category, self.shape, self._ranking.lowball)

    @property
    def kev_rank(self) -> int | None:
        """Cactus Kev's number, from 1 (best) to 7462; None in rankings other than hold'em's."""
        return KEV_RANKS + 1 - self.strength if self._ranking == HIGH else None

    @property
    def high_card(self) -> Card:
        """The highest of the five cards. An ace that plays low is not it."""
        if self.contains(Category.STRAIGHT):
            return self.cards[0]
        ace_is_low = self._ranking.ace_to_five
        return max(card for card in self.cards if not (ace_is_low and card.rank == ACE))

    def contains(self, category: Category) -> bool:
        """Whether the five cards hold that category: a full house holds trips and two pair."""
        if not isinstance(category, Category):
            raise PokerError(f"{quote(category)} is not a Category, such as Category.ONE_PAIR")
        return shape.contains(self.category, category)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return (self._ranking, self.strength) == (other._ranking, other.strength)

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        if self._ranking != other._ranking:
            raise DealError(f"{self!r} and {other!r} are ranked by different rules")
        return self.strength < other.strength

    def __hash__(self) -> int:
        return hash((self._ranking, self.strength))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        game = "" if self.game == "holdem" else f" in {self.game}"
        return f"<Hand {''.join(map(str, self.cards))}{game}: {self.name}>"


def ranking_of(hand: Hand) -> Ranking:
    return hand._ranking


@dataclass(frozen=True)
class Comparison(Shown):
    """A showdown's winners, and each player's best hand."""

    _view = "analysis.showdown.ComparisonView"

    game: str
    winners: tuple[int, ...]
    low_winners: tuple[int, ...] | None  # in split games
    hands: tuple[Hand, ...]
    question: Question = question_field()


def compare(hands: Sequence[str], board: str, game: str) -> Comparison:
    rules, high = find_game(game), winners(hands, board, game)
    low = winners(hands, board, game, low=True) if rules.low else None
    best = tuple(best_hand(hand, board, game) for hand in hands)
    question = Question(rules.name, map(format_in_order, hands), format_in_order(board))
    return Comparison(rules.name, high, low, best, question)


def best_hand(hole: Cards, board: Cards = "", game: str = "holdem") -> Hand:
    """The best five cards that the game lets `hole` make with `board`.

    Without a board, `hole` is five to seven cards.
    """
    rules, hole, board = find_game(game), parse_cards(hole), parse_cards(board)
    (hole_cards,), board_cards = read_showdown(rules, [hole], board)
    question = Question(rules.name, [format_in_order(hole)], format_in_order(board))
    low = None
    if rules.low:
        low = _best_in_ranking(question, rules.low, hole_cards, board_cards, low=None)
    hand = _best_in_ranking(question, rules.high, hole_cards, board_cards, low)
    assert hand is not None, "every hand qualifies for the high"
    return hand


def winners(
    hands: Iterable[Cards], board: Cards = "", game: str = "holdem", *, low: bool = False
) -> tuple[int, ...]:
    """The seats, from 0, that win or share the pot.

    In a split game these win the high half, or with `low` the low half, which may be nobody's.
    """
    rules = find_game(game)
    ranking = rules.ranking(low)
    listed = ["" if hand is None else hand for hand in as_players(hands, MAX_SHOWDOWN_HANDS)]
    strengths = strengths_of(rules, ranking, *read_showdown(rules, listed, board))
    best = max(strengths)
    return tuple(seat for seat, seat_strength in enumerate(strengths) if seat_strength == best > 0)


def as_players(players: Iterable[Value], most: int) -> list[Value]:
    """The players as a list of 1 to `most`."""
    listed = first_items(players, most + 1)
    if listed is None:
        raise DealError(f"give a list with an entry for each player, not {quote(players)}")
    if not 0 < len(listed) <= most:
        raise DealError(f"too many players: the limit is {most}" if listed else "no players given")
    return listed


def read_showdown(
    game: Game, hands: Sequence[Cards | None], board: Cards, ranked: bool = True
) -> tuple[list[CardSet], CardSet]:
    """Each hand's cards and the board's, checked against each other and the game.

    A hand that is None has no cards. Unless they are to be `ranked`, any number of cards will do.
    """
    holes, board_cards = [0 if hand is None else card_set(hand) for hand in hands], card_set(board)
    names = [f"hand {seat + 1}" for seat in range(len(holes))] if len(holes) > 1 else ["the hand"]
    game.check_in_deck(union({**dict(zip(names, holes, strict=True)), "the board": board_cards}))
    for name, hole, hand in zip(names, holes, hands, strict=True):
        try:
            game.check_board(board_cards.bit_count())
            if ranked and hand is not None:
                game.check_showdown(hole.bit_count(), board_cards.bit_count(), name)
        except DealError as error:
            given = (format_cards(hole) or "no cards") + _on_board(board_cards)
            raise DealError(f"{error.reason} (given {given})", error.hint) from None
    return holes, board_cards


def strengths_of(game: Game, ranking: Ranking, holes: list[CardSet], board: CardSet) -> list[int]:
    table, two_play = load_table(ranking.name), game.two_play
    return [strength(table, two_play, hole, board) for hole in holes]


def _on_board(board: CardSet) -> str:
    return f" on {format_cards(board)}" if board else ""


def _playable_fives(game: Game, hole: CardSet, board: CardSet) -> Iterator[tuple[Card, ...]]:
    """Every five cards that the game lets a hand play."""
    if not game.two_play:
        # Board cards come first, so that a hole card is shown only if it makes a difference.
        return combinations(cards_in(board) + cards_in(hole), 5)
    pairs, threes = combinations(cards_in(hole), 2), list(combinations(cards_in(board), 3))
    return (two + three for two in pairs for three in threes)


def _best_in_ranking(
    question: Question, ranking: Ranking, hole: CardSet, board: CardSet, low: Hand | None
) -> Hand | None:
    """The best hand by one ranking, or None if that has a qualifier which the hand misses."""
    game, table = find_game(question.game), load_table(ranking.name)
    best = strength(table, game.two_play, hole, board)
    if ranking.qualifier is not None and not best:
        return None
    fives = _playable_fives(game, hole, board)
    five = max(fives, key=lambda cards: strength(table, False, sum(BITS[c] for c in cards), 0))
    suited = len({card.suit for card in five}) == 1
    category, groups = ranking.classify([card.rank for card in five], suited)
    ordered = [card for rank, _ in groups for card in sorted(five)[::-1] if card.rank == rank]
    return Hand(tuple(ordered), category, groups, best, game.name, low, ranking, question)
