"""Plays a `PushFold`'s ranges on shuffled decks, with dealing, paying and ICM of its own.

Stacks are whole chips. Besides the hand that it is dealt, a seat is tried with many spare hands
from the cards that nobody got. Each goes all in and folds, which shows what the seat could gain.
"""

from collections import defaultdict
from functools import cache

import numpy as np

import naive
import pokerodds as po

FOLDED = -1  # in place of a seat's standing at the showdown
SPARE_GAPS = 1, 2, 3  # between the two cards of a spare hand, among those that are left


def _hand_of_cards():
    """For two cards, the number of their starting hand."""
    high, low = np.indices((52, 52)) // 4
    is_suited = np.equal(*np.indices((52, 52)) % 4)
    high, low = np.maximum(high, low), np.minimum(high, low)
    return np.where(is_suited, 13 * high + low, 13 * low + high)


HAND_OF_CARDS = _hand_of_cards()


def by_hand(hands):
    chances = np.zeros(169)
    for combo, weight in hands.items():
        chances[HAND_OF_CARDS[tuple(po.parse_cards(combo))]] = weight
    return chances


@cache
def prize_money(stacks, prizes):
    """ICM for stacks above 0: one of them takes the first prize, and the rest play on."""
    money = np.zeros(len(stacks))
    if len(prizes) <= 1:
        return np.array(stacks) / sum(stacks) * sum(prizes)
    for first, stack in enumerate(stacks):
        rest = prize_money(stacks[:first] + stacks[first + 1 :], prizes[1 : len(stacks)])
        money += stack / sum(stacks) * np.insert(rest, first, prizes[0])
    return money


class Simulation:
    def __init__(self, game):
        self.game, self.seats = game, len(game.stacks)
        self.began = [round(stack) for stack in game.stacks]
        self.order, self.opens = list(range(self.seats)), np.ones(169)
        due = [0] * (self.seats - 2) + list(game.blinds)
        for seat, (amount, hands) in (game.opened or {}).items():
            due[seat], self.opens = amount, by_hand(hands)
            self.order = [*range(seat + 1, self.seats), seat]
        self.posts = [
            min(stack, round(bet + game.ante)) for stack, bet in zip(self.began, due, strict=True)
        ]
        self.dead = min(round(game.bb_ante), self.began[-1] - self.posts[-1])
        self.most = [*self.began[:-1], self.began[-1] - self.dead]
        self.strategy, self.can_fold = self._read_strategy()
        self.paid = cache(self.paid)

    def _read_strategy(self):
        """Each hand's chance to play, and whether it has a choice, by seat and those all in."""
        game, shape = self.game, (self.seats, 1 << self.seats)
        strategy, can_fold = np.ones((*shape, 169)), np.zeros(shape, bool)
        ranges = {(seat,): hands for seat, hands in game.shove.items()}
        ranges |= {**game.call, **game.overcall}
        for turn, seat in enumerate(self.order):
            for all_in in range(1 << self.seats):
                earlier = [other for other in self.order[:turn] if all_in >> other & 1]
                rivals = [self.most[other] for other in earlier + self.order[turn + 1 :]]
                has_choice = self.posts[seat] < min(self.most[seat], max(rivals, default=0))
                if has_choice and (*earlier, seat) in ranges and len(earlier) == all_in.bit_count():
                    strategy[seat, all_in] = by_hand(ranges[*earlier, seat])
                    can_fold[seat, all_in] = True
        return strategy, can_fold

    def paid(self, standings):
        """Each seat's value, given how each stood at the showdown."""
        game, live = self.game, [seat for seat, at in enumerate(standings) if at != FOLDED]
        bets = [(self.most if seat in live else self.posts)[seat] for seat in range(self.seats)]
        ends, last_takers = np.subtract(self.most, bets, dtype=float), {}
        for amount, rivals in cut_pots(tuple(bets), tuple(live), self.dead):
            best = max(standings[seat] for seat in rivals)
            takers = [seat for seat in rivals if standings[seat] == best]
            ends[takers] += amount / len(takers)
            last_takers |= dict.fromkeys(rivals, takers)
        cash, bounties = np.zeros(self.seats), game.bounties or [0] * self.seats
        for seat, takers in last_takers.items():
            if not ends[seat]:
                cash[takers] += game.progressive * bounties[seat] / len(takers)
        if not game.prizes:
            return ends + cash
        left = sum(bounties) + np.mean(bounties) * len(game.others) - cash.sum()
        return self._prizes(ends) + cash + left * ends / (ends.sum() + sum(game.others))

    def _prizes(self, ends):
        prizes, alive = self.game.prizes, np.flatnonzero(ends)
        money, field = np.zeros(self.seats), (*ends[alive], *self.game.others)
        money[alive] = prize_money(field, prizes[: len(field)])[: len(alive)]
        busted = sorted([self.began[seat] for seat in np.flatnonzero(ends == 0)], reverse=True)
        for seat in np.flatnonzero(ends == 0):
            first, equals = busted.index(self.began[seat]), busted.count(self.began[seat])
            money[seat] = sum(prizes[len(field) + first :][:equals]) / equals
        return money

    def _play(self, hands, dice, seats, all_in):
        """Who is all in once those seats have acted too, as a bit for each."""
        for seat in seats:
            plays = dice[:, seat] < self.strategy[seat, all_in, hands[:, seat]]
            all_in = all_in | plays << seat
        return all_in

    def _standings(self, strengths, all_in):
        """The distinct showdowns, as the hands that each seat beats, and which each deal has."""
        is_in = all_in[:, None] >> np.arange(self.seats) & 1 == 1
        beaten = (is_in[:, None, :] & (strengths[:, None, :] < strengths[:, :, None])).sum(axis=2)
        standings = np.where(is_in, beaten, FOLDED)
        numbers = (standings + 1) @ 16 ** np.arange(self.seats)
        _, examples, which = np.unique(numbers, return_index=True, return_inverse=True)
        return standings[examples].tolist(), which

    def _with_one_more(self, standings, seat, points):
        """A showdown that a seat joins, with two points for a hand beaten and one for a tie."""
        rivals = [at for at in standings if at != FOLDED]
        doubled = [at if at == FOLDED else 2 * at + rivals.count(at) for at in standings]
        doubled[seat] = points
        ladder = sorted({FOLDED, *doubled})
        return tuple(ladder.index(at) - 1 for at in doubled)

    def _gains(self, seat, deal):
        """The bits of those all in before a seat, and what each spare hand gains by playing."""
        hands, dice, strengths, spare_strengths = deal
        turn = self.order.index(seat)
        before = self._play(hands, dice, self.order[:turn], np.zeros(len(hands), int))
        if_folding = self._play(hands, dice, self.order[turn + 1 :], before)
        showdowns, which = self._standings(strengths, if_folding)
        folds = np.array([max(one) != FOLDED and self.paid(tuple(one))[seat] for one in showdowns])
        fold_values = folds[which]

        rivals = self._play(hands, dice, self.order[turn + 1 :], before | 1 << seat) ^ 1 << seat
        points = np.zeros(spare_strengths.shape, np.uint8)
        for rival in range(self.seats):
            rows = np.flatnonzero(rivals >> rival & 1)
            ours, theirs = spare_strengths[rows], strengths[rows, rival, None]
            points[rows] += (ours > theirs).view(np.uint8) + (ours >= theirs)
        showdowns, which = self._standings(strengths, rivals)
        plays = np.zeros((len(showdowns), 2 * self.seats))
        for row, showdown in zip(plays, showdowns, strict=True):
            for score in range(2 * (self.seats - showdown.count(FOLDED)) + 1):
                row[score] = self.paid(self._with_one_more(showdown, seat, score))[seat]
        return before, plays[which[:, None], points] - fold_values[:, None]

    def _deal(self, rng, count):
        """The seats' hands, dice and strengths, and the spare hands and their strengths."""
        decks = rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (count, 1)), axis=1)
        left = np.arange(5 + 2 * self.seats, 52)
        spare = [np.column_stack([left, np.roll(left, gap)]) for gap in SPARE_GAPS]
        holes = np.concatenate([np.arange(5, left[0]).reshape(-1, 2), *spare])
        sevens = decks[:, np.column_stack([holes, np.tile(np.arange(5), (len(holes), 1))])]
        strengths = po.evaluate_many(sevens.reshape(-1, 7), threads=1).reshape(count, -1)
        hands = HAND_OF_CARDS[sevens[..., 0], sevens[..., 1]]
        return np.hsplit(hands, [self.seats]), np.hsplit(strengths, [self.seats])

    def run(self, deals, seed=1, at_once=20_000):
        """Each seat's mean value, its standard error, and the most that the seat could gain.

        The best reply is chosen on the deals that measure it, so noise only adds to the gain.
        """
        rng, values, opener = np.random.default_rng(seed), [], self.order[-1]
        sums, tried = np.zeros(self.strategy.shape), defaultdict(float)
        for _ in range(deals // at_once):
            (hands, spares), (strengths, spare_strengths) = self._deal(rng, at_once)
            dice = rng.random(hands.shape)
            is_opened = rng.random(at_once) < self.opens[hands[:, opener]]
            all_in = self._play(hands, dice, self.order, np.zeros(at_once, int))
            showdowns, which = self._standings(strengths[is_opened], all_in[is_opened])
            values.append(np.array([self.paid(tuple(one)) for one in showdowns])[which])
            for seat in self.order:
                before, gains = self._gains(seat, (hands, dice, strengths, spare_strengths))
                weights = self.opens[spares] if seat == opener else is_opened[:, None]
                cells = (169 * before[:, None] + spares).ravel()
                found = np.bincount(cells, (weights * gains).ravel(), sums[seat].size)
                sums[seat] += found.reshape(sums[seat].shape)
                tried[seat] += np.broadcast_to(weights, spares.shape).sum()
        missed = (np.maximum(sums, 0) - self.strategy * sums).sum(axis=2) * self.can_fold
        values = np.concatenate(values)
        gained = [missed[seat].sum() / tried[seat] for seat in self.order]
        return values.mean(axis=0), values.std(axis=0) / len(values) ** 0.5, max(gained)


@cache
def cut_pots(bets, live, dead):
    return naive.cut_pots(bets, live, dead)
