"""What hole cards make of a board: made hands, draws and finer features. docs/ranges.md has them.

Each class is defined once, for two hole cards, and by kinds: combos of the same two ranks are alike
unless they flush. An Omaha hand has what some two of its cards have.
"""

from collections.abc import Iterable
from functools import cache, cached_property, reduce
from itertools import groupby
from operator import attrgetter, or_

from pokerodds.base.errors import DealError
from pokerodds.base.selections import EVERYTHING
from pokerodds.cards.card import ALL_RANKS, CardSet, HandBits, cards_in
from pokerodds.cards.combos import combo_bits, combos_in, of_rank
from pokerodds.cards.spaces import COMBOS, space_of
from pokerodds.rules.games import Game, count_cards
from pokerodds.rules.shape import Category, Ranking

from .kinds import BIG_HANDS, Level, completed_by_rank, levels_by_ranks, made_with, weakest_of

PAIRS = ("overpair", "top_pair", "middle_pair", "weak_pair")
DRAWS = ("combined", "flush_draw", "open_ended", "gutshot")
_FEATURES = ("top_kicker", "overcards", "nut_flush_draw", "backdoor_flush_draw", "nuts")
# The most board cards with which each class can occur.
_LAST_STREET = dict.fromkeys([*DRAWS, "nut_flush_draw", "wrap"], 4) | {"backdoor_flush_draw": 3}
_WRAP_OUTS = 9
_COMBOS_OF = attrgetter("combos")


@cache
def made_classes(ranking: Ranking) -> tuple[str, ...]:
    """Strongest first, and then `board_plays`, which is outside that order."""
    names = {category: (name,) for category, name in BIG_HANDS.items()}
    named = {**names, Category.THREE_OF_A_KIND: ("set", "trips")}
    best_first = (name for category in ranking.order[::-1] for name in named.get(category, ()))
    return (*dict.fromkeys(best_first), "two_pair", *PAIRS, "no_pair", "board_plays")


def feature_classes(game: Game) -> tuple[str, ...]:
    return (*_FEATURES, "wrap") if game.two_play else _FEATURES


class Classes:
    """The hands in each class on one board. Each group of classes is worked out when first used."""

    def __init__(self, game: Game, board: CardSet) -> None:
        game.check_board(board.bit_count())
        game.check_in_deck(board)
        if board.bit_count() < 3:
            needs = "a breakdown or a filter needs a board of 3 to 5 cards"
            raise DealError(f"{needs}, but this one has {count_cards(board.bit_count())}")
        self._game, self._board, self._space = game, board, space_of(game.hole)
        self._ranks = tuple(card.rank for card in cards_in(board))
        self._unseen, self._features = game.deck ^ board, dict[str, HandBits]()
        self._live_combos = COMBOS.holding(self._unseen, 2)
        self.live = self._space.holding(self._unseen, game.hole)

    def __call__(self, name: str) -> HandBits:
        """The class that a filter means by a name."""
        if name == EVERYTHING:
            return self.live
        if name in made_classes(self._game.high):
            return self.made[name]
        if name in DRAWS:
            return self._drawing[name]
        if name not in self._features:
            self._features[name] = self.live & getattr(self, f"_{name}")()
        return self._features[name]

    def cannot_occur(self, name: str) -> bool:
        """Whether a class is only for earlier streets."""
        return len(self._ranks) > _LAST_STREET.get(name, 5)

    @cached_property
    def made(self) -> dict[str, HandBits]:
        """A hand is in the class of its best two cards."""
        made, left = dict.fromkeys(made_classes(self._game.high), 0), self.live
        for name, levels in groupby(self._levels, key=lambda level: level.made):
            found = left & self._with_any(levels)
            made[name] |= found
            left ^= found
        return made

    @cached_property
    def draws(self) -> dict[str, HandBits]:
        """A hand is in at most one."""
        both = self._drawing["combined"]
        return {name: self._drawing[name] & ~both for name in DRAWS} | {"combined": both}

    @cached_property
    def features(self) -> dict[str, HandBits]:
        """These overlap."""
        return {name: self(name) for name in feature_classes(self._game)}

    @cached_property
    def _drawing(self) -> dict[str, HandBits]:
        """Here a combined draw is also a flush draw, and open-ended or a gutshot."""
        flush, one, two = self._flush_draws(nut=False), 0, 0
        for hands in self._straight_draws.values():
            two |= one & hands
            one |= hands
        return dict(zip(DRAWS, (flush & one, flush, two, one ^ two), strict=True))

    @cached_property
    def _levels(self) -> list[Level]:
        """Strongest first. Beside its live combos, a level can list some that the board blocks."""
        game, board, flushes = self._game, self._board, 0
        for suit, shown in self._suits():
            if shown >= 3:
                flushes = self._live_combos & self._suited(suit, 5 - shown)
        levels = levels_by_ranks(game, self._ranks)
        if flushes:
            plain = self._live_combos ^ flushes
            levels = [Level(*one[:2], one.combos & plain) for one in levels if one.combos & plain]
            for hole in combos_in(flushes):
                levels.append(Level(*made_with(game, hole, board), combo_bits([hole])))
            levels.sort(reverse=True)
        return levels

    def _with_any(self, levels: Iterable[Level]) -> HandBits:
        return self._space.with_any(reduce(or_, map(_COMBOS_OF, levels), 0))

    def _short_of(self, category: Category) -> HandBits:
        """The hands that can still draw to a category."""
        if len(self._ranks) == 5:
            return 0
        least = weakest_of(self._game.high, category)
        return self.live & ~self._with_any(one for one in self._levels if one.strength >= least)

    def _suits(self) -> list[tuple[CardSet, int]]:
        """Each suit's cards, and how many of them are on the board."""
        suits = [ALL_RANKS << 16 * suit for suit in range(4)]
        return [(suit, (suit & self._board).bit_count()) for suit in suits]

    def _suited(self, suit: CardSet, count: int) -> HandBits:
        """The combos that add so many cards of a suit. In Omaha both must be of it."""
        return COMBOS.holding(suit, 2 if self._game.two_play else count)

    def _adding_to(self, suit: CardSet, shown: int, total: int) -> HandBits:
        """The hands that bring a suit to exactly so many cards, with at least one of their own."""
        count = total - shown
        if self._game.two_play:
            return self._space.holding(suit, 2) if count == 2 else 0
        return COMBOS.holding(suit, count) & ~COMBOS.holding(suit, count + 1) if count > 0 else 0

    def _flush_draws(self, nut: bool) -> HandBits:
        found = 0
        for suit, shown in self._suits():
            if hands := self._adding_to(suit, shown, 4):
                highest = 1 << (suit & self._unseen).bit_length() - 1
                found |= hands & self._space.holding(highest) if nut else hands
        return found and found & self._short_of(Category.FLUSH)

    @cached_property
    def _straight_draws(self) -> dict[int, HandBits]:
        """By rank: the hands to which it would bring a straight."""
        drawing = self._short_of(Category.STRAIGHT)
        completed = completed_by_rank(self._game, frozenset(self._ranks)) if drawing else {}
        return {rank: drawing & self._space.with_any(combos) for rank, combos in completed.items()}

    def _top_kicker(self) -> HandBits:
        best = max(set(range(13)).difference(self._ranks))
        return self.made["top_pair"] & self._space.holding(of_rank(best))

    def _overcards(self) -> HandBits:
        above = sum(map(of_rank, range(self._ranks[0] + 1, 13)))
        return self.made["no_pair"] & self._space.holding(above, 2)

    def _nut_flush_draw(self) -> HandBits:
        return self._flush_draws(nut=True)

    def _backdoor_flush_draw(self) -> HandBits:
        suits = self._suits() if len(self._ranks) == 3 else []
        return reduce(or_, [self._adding_to(suit, shown, 3) for suit, shown in suits], 0)

    def _nuts(self) -> HandBits:
        """A better combo does not count if the hand holds one of its cards."""
        nuts, unbeaten = 0, self.live
        for _, equal in groupby(self._levels, key=lambda level: level.strength):
            levels = list(equal)
            nuts |= unbeaten & self._with_any(levels)
            for combo in combos_in(self._live_combos & sum(level.combos for level in levels)):
                unbeaten &= self._space.holding(combo)
                if not unbeaten:
                    return nuts
        return nuts

    def _wrap(self) -> HandBits:
        """Item k of `reach` has the hands with k outs or more. Their own cards are no outs."""
        reach = [self.live] + [0] * _WRAP_OUTS
        for rank, hands in self._straight_draws.items():
            cards = of_rank(rank) & self._unseen
            before = list(reach)
            for outs in range(1, cards.bit_count() + 1):
                have = hands & ~self._space.holding(cards, cards.bit_count() - outs + 1)
                for total in range(1, _WRAP_OUTS + 1):
                    reach[total] |= have & before[max(0, total - outs)]
        return reach[_WRAP_OUTS]
