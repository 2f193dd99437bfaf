"""What each player can expect to take from an all-in with unequal stacks."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pokerodds.base.errors import PokerError
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import flag
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Plottable, Shown
from pokerodds.cards.card import Cards
from pokerodds.engine.planner import Effort, MethodName, read_effort, solve
from pokerodds.engine.pot_winners import PotWinners, pot_winners_of
from pokerodds.engine.spot import Wanted
from pokerodds.engine.tally import Tally
from pokerodds.hands.pots import Pot, cut_pots, read_chips
from pokerodds.tournament.payoffs import IcmPayoff, read_bounties, read_payoff

from .entrants import Player
from .equity import Equity, equity_of
from .lineup import Lineup, read_lineup
from .outcomes import Outcome, outcomes_of
from .pot_odds import PotOdds, first_players_call
from .prize_odds import PrizeOdds, PrizeOutcomes, prize_odds


@public
@dataclass(frozen=True)
class PotEquity(Shown):
    """One pot of an all-in, and each eligible player's equity in it."""

    _view = "analysis.all_in.PotEquityView"

    amount: float
    seats: tuple[int, ...]  # the players who can win it, from 0
    equities: tuple[float, ...]  # of those players, in the same order
    stderrs: tuple[float, ...]


@public
@dataclass(frozen=True)
class PlayerChips(Shown):
    """One player's expected chips from an all-in, and in a tournament the prize money."""

    _view = "analysis.all_in.PlayerChipsView"

    chips: float  # expected to be taken from all the pots
    ev: float  # that, less the stack; with bets, less all that lies above the first player's bet
    stderr: float  # in chips; 0 if exact
    prize: float | None = None  # the prize money expected in a tournament
    prize_stderr: float | None = None


@public
@dataclass(frozen=True, repr=False)
class AllIn(Plottable):
    """The pots of an all-in, and what each player can expect to take from them."""

    _view = "analysis.all_in.AllInView"

    pots: tuple[PotEquity, ...]  # the main pot first
    players: tuple[PlayerChips, ...]
    showdown: Equity  # between all the players, as `equity` gives it
    game: str
    exact: bool
    samples: int | None
    seed: int | None
    outcomes: tuple[Outcome, ...] | None = None  # the likeliest first
    prize_odds: PrizeOdds | None = None
    question: Question = question_field()
    bets: tuple[float, ...] | None = None  # these three are None unless bets were given
    stacks: tuple[float, ...] | None = None  # behind those bets
    pot_odds: PotOdds | None = None  # of the first player's call, in chips, if there is one

    def __repr__(self) -> str:
        pots = ", ".join(f"{float(pot.amount):g}" for pot in self.pots)
        chips = ", ".join(f"{player.chips:.2f}" for player in self.players)
        return f"<AllIn for pots of {pots}: expected chips {chips}, exact={self.exact}>"


def all_in(
    players: Iterable[Player],
    stacks: Iterable[float],
    board: Cards = "",
    dead: Cards = "",
    pot: float = 0,
    game: str = "holdem",
    *,
    bets: Iterable[float] | None = None,
    second_board: Cards | None = None,
    outcomes: bool = False,
    prizes: Iterable[float] | None = None,
    others: Iterable[float] = (),
    bounties: Iterable[float] | None = None,
    progressive: float = 1,
    method: MethodName = "auto",
    samples: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    categories: bool = False,
    combos: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> AllIn:
    """Each player's expected chips when all put in their stacks, with the main and side pots.

    `pot` is already in the middle, and joins the main pot.

    With `bets`, the chips in front of each player in this round, `stacks` are the chips behind and
    `pot` is the rest of the middle. Each player is all in for both, and the first one's call is
    priced: a fold gives up the bet, and keeps the stack.

    All pots are scored from the same deals, since a short stack's cards block the others' even
    in pots that it cannot win. `outcomes` lists every way that the chips can fall, or in a sample
    every way that they did. The other arguments are those of `equity`.

    With a tournament's `prizes`, and the stacks of the `others` who are left in it, each player
    also gets a prize. The chips given are then all that they have, and the first one may fold.
    The prize includes any `bounties`, of which the share `progressive` is paid at once.
    """
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    wanted = Wanted(flag("categories", categories), combos=flag("combos", combos))
    lineup = read_lineup(players, board, dead, game, second_board)
    behind, in_front, pot = read_stacks_and_bets(stacks, bets, pot, len(lineup.entrants))
    chips = list(map(operator.add, behind, in_front))
    if bounties is not None and prizes is None:
        raise PokerError("in an all-in, bounties count toward prize money, so give prizes too")
    payoff = read_payoff(chips, prizes, others, read_bounties(bounties, progressive, len(chips)))
    wanted = wanted._replace(outcomes=flag("outcomes", outcomes) or payoff.prizes is not None)
    pots = cut_pots(chips, range(len(chips)), pot)
    tally, pot_equities, showdowns = play_for_pots(lineup, pots, wanted, effort, runner)
    at_risk = [total - min(total, in_front[0]) for total in chips]
    expected = _expected_chips(tally, pot_equities, at_risk)
    call = first_players_call(chips, in_front[0], pots)

    def play_for(pots: list[Pot]) -> list[PotWinners]:
        same_deals, quiet = effort._replace(seed=tally.seed or 0), runner.quiet()
        return play_for_pots(lineup, pots, Wanted(outcomes=True), same_deals, quiet).showdowns

    odds = None
    if isinstance(payoff, IcmPayoff):
        called = PrizeOutcomes(showdowns, pots, chips, payoff)
        odds = prize_odds(called, call, pot, play_for) if call else None
        for player, player_chips in enumerate(expected):
            prize, error = called.expected_prize(player)
            expected[player] = replace(player_chips, prize=prize, prize_stderr=error)
    return AllIn(
        pots=tuple(result for result in pot_equities if result.amount),
        players=tuple(expected),
        showdown=equity_of(tally, lineup.question),
        game=lineup.game.name,
        exact=tally.exact,
        samples=tally.samples,
        seed=tally.seed,
        outcomes=outcomes_of(showdowns, pots) if outcomes else None,
        prize_odds=odds,
        question=lineup.question,
        bets=None if bets is None else tuple(in_front),
        stacks=None if bets is None else tuple(behind),
        pot_odds=call.odds(expected[0].chips) if call and bets is not None else None,
    )


def read_stacks_and_bets(
    stacks: Iterable[float], bets: Iterable[float] | None, pot: float, players: int
) -> tuple[list[float], list[float], float]:
    """The stacks, the bets and the pot, all as one type of number. Bets are 0 if none are given."""
    behind, pot = read_chips(stacks, pot, "stack", players)
    in_front, pot = read_chips([0] * players if bets is None else bets, pot, "bet", players)
    return read_chips(behind, pot, "stack")[0], in_front, pot


class PlayedPots(NamedTuple):
    """The engine's tally of an all-in, with each pot's equities and the outcomes."""

    tally: Tally
    pots: list[PotEquity]
    showdowns: list[PotWinners]  # every way that it can go; empty unless outcomes were wanted


def play_for_pots(
    lineup: Lineup, pots: Sequence[Pot], wanted: Wanted, effort: Effort, runner: Runner
) -> PlayedPots:
    """Plays a lineup to the showdown for the given pots, of which the first has every player."""
    contested = tuple(pot for pot in pots if len(pot.seats) > 1)
    if len(contested) > 1:
        wanted = wanted._replace(pots=contested)
    tally = solve(lineup.spot(wanted), effort, runner)
    equities = [_pot_equity(tally, number, pot) for number, pot in enumerate(pots)]
    return PlayedPots(tally, equities, pot_winners_of(tally) if wanted.outcomes else [])


def _expected_chips(tally: Tally, pots: list[PotEquity], stacks: list[float]) -> list[PlayerChips]:
    """Each player's expected chips over all the pots, and the gain over `stacks`."""
    taken = [0.0] * len(stacks)
    for pot in pots:
        for player, share in zip(pot.seats, pot.equities, strict=True):
            taken[player] += pot.amount * share
    at_stake = float(sum(pot.amount for pot in pots if len(pot.seats) > 1))
    all_pots = len(tally.spot.wanted.pots)
    errors = [
        0.0 if tally.exact else at_stake * tally.stderr(tally.pot_share(all_pots, player))
        for player in range(len(stacks))
    ]
    return list(map(PlayerChips, taken, map(operator.sub, taken, stacks), errors))


def _pot_equity(tally: Tally, number: int, pot: Pot) -> PotEquity:
    """The equities in the pot with that number. A pot that nobody matched is certain."""
    if len(pot.seats) == 1:
        return PotEquity(pot.amount, pot.seats, (1.0,), (0.0,))
    cells = [tally.pot_share(number, player) for player in pot.seats]
    equities, errors = tuple(cell.equity for cell in cells), tuple(map(tally.stderr, cells))
    return PotEquity(pot.amount, pot.seats, equities, errors)
