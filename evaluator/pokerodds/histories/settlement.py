"""Turns a ledger into a played hand, if its chips balance and its cards make a deal."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from pokerodds.base.errors import quote
from pokerodds.cards.card import BITS
from pokerodds.hands.pots import cut_pots
from pokerodds.rules.games import GAMES, Game

from .awards import Awards
from .hand import (
    BOARD_STREETS,
    TOURNAMENT_CHIPS,
    PlayedHand,
    PlayedPot,
    PlayedSeat,
    UnreadableHand,
)
from .ledger import ZERO, Account, DealtCards, Ledger
from .positions import assign_positions

# Where no rake is printed it is what the winners did not get. More than this share of the pot, and
# more than a big blind for a jackpot, is taken for a missing line.
_MOST_RAKE = Decimal("0.1")


class Middle(NamedTuple):
    """The chips that were put in: the pots, and the part of a bet that nobody called."""

    pots: tuple[PlayedPot, ...]
    bettor: Account  # who bet the most
    uncalled: Decimal


def settle(ledger: Ledger) -> PlayedHand:
    """The played hand that a ledger records. Raises if it is incomplete or does not balance."""
    heading, live = ledger.heading, live_seats(ledger)
    game, boards = check_deal(ledger, len(live))
    middle, big_blind = pots_of(ledger, live), _big_blind(ledger)
    _return_uncalled(ledger, middle)
    fees = _balance(ledger, middle, big_blind)
    if ledger.ends_in_wins and fees and ledger.fees is None and len(live) > 1:
        _check_every_win_is_there(list(ledger.accounts.values()), game, boards, middle.pots, fees)
    assign_positions(ledger)
    hero = ledger.hero or (next(iter(ledger.saw_cards)) if len(ledger.saw_cards) == 1 else None)
    return PlayedHand(
        id=heading.id,
        site=heading.site,
        game=game.name,
        time=heading.time,
        unit=heading.unit,
        big_blind=big_blind,
        hero=hero.name if hero else None,
        seats=tuple([_played_seat(seat) for seat in ledger.accounts.values()]),
        actions=tuple(ledger.actions),
        boards=boards,
        pots=middle.pots,
        fees=fees,
        is_hero_unknown=ledger.is_hero_unknown,
        tournament=heading.tournament,
        is_first_table=heading.is_first_table,
        is_no_limit=heading.is_no_limit,
    )


def live_seats(ledger: Ledger) -> list[int]:
    """The numbers of the seats that were dealt in and have not folded."""
    live = [index for index, seat in enumerate(ledger.accounts.values()) if seat.status == "in"]
    if not live:
        raise UnreadableHand("nobody is left to take the pot")
    return live


def pots_of(ledger: Ledger, live: Sequence[int]) -> Middle:
    """The pots that the `live` seats play for, and the bet that nobody called."""
    seats = list(ledger.accounts.values())
    bets = [seat.bets for seat in seats]
    dead = ledger.dead_money
    # An ante is dead money, unless a player is all in for a part of it, and can win only that part.
    if ledger.largest_ante and not ledger.antes_are_dead:
        antes = [seat.ante for seat in seats]
        if any(0 < seat.ante < ledger.largest_ante for seat in seats if seat.status == "in"):
            bets = [bet + ante for bet, ante in zip(bets, antes, strict=True)]
            dead -= sum(antes)
    second, top = sorted([ZERO, *bets])[-2:]
    leader = bets.index(top)
    bets[leader] = second
    exact: Any = bets, live, dead  # Decimals do all that `Chips` need to
    cut: list[Any] = cut_pots(*exact)
    pots = tuple([PlayedPot(*pot) for pot in cut if pot.amount])
    return Middle(pots, bettor=seats[leader], uncalled=top - second)


def _return_uncalled(ledger: Ledger, middle: Middle) -> None:
    """Gives back the bet that nobody called, and checks any line that did."""
    _, bettor, uncalled = middle
    for seat, returned in ledger.returned.items():
        due = uncalled if seat is bettor else ZERO
        if returned and returned != due:
            raise UnreadableHand(f"{quote(seat.name)} takes back {returned}, but is due {due}")
    bettor.bets -= uncalled


def _balance(ledger: Ledger, middle: Middle, big_blind: Decimal) -> Decimal:
    """Checks that the chips balance, takes any uncalled bet out of the wins, and gives the fees."""
    pots, bettor, uncalled = middle
    seats = ledger.accounts.values()
    pot = sum([part.amount for part in pots], ZERO)
    won = sum([seat.won for seat in seats if seat.won], ZERO)
    if (
        uncalled
        and not ledger.returned.get(bettor)
        and bettor.won >= uncalled
        and _win_includes_uncalled(ledger, pot - won)
    ):
        bettor.won -= uncalled
        won -= uncalled
    fees = pot - won if ledger.fees is None else ledger.fees
    # Some sites keep what a player who cashed out would have won.
    kept = pot - fees - won
    is_kept = kept > ZERO and any(seat.won_outside_pots > 0 for seat in seats)
    if not won and not is_kept and (pot or sum(seat.status != "out" for seat in seats) < 2):
        raise UnreadableHand("it is cut short, or does not say who won")
    is_plausible = ledger.fees is not None or ZERO <= fees <= _most_fees(ledger, pot, big_blind)
    if not is_plausible or (kept and not is_kept):
        taken = "" if ledger.fees is None else f" and {fees} in fees"
        raise UnreadableHand(f"the chips do not balance: {pot} went in, and {won} was won{taken}")
    total = ledger.total  # which some sites print after fees, or with the uncalled bet
    if total is not None and total - pot not in (ZERO, -fees, uncalled, uncalled - fees):
        raise UnreadableHand(f"the chips do not balance: {pot} went in, but the pot is {total}")
    for index, seat in enumerate(seats):
        if seat.won and seat.won > sum([part.amount for part in pots if index in part.seats], ZERO):
            raise UnreadableHand(f"{quote(seat.name)} wins {seat.won}, more than they played for")
    return fees


def _most_fees(ledger: Ledger, pot: Decimal, big_blind: Decimal) -> Decimal:
    """The most that a site which prints no fees can have taken from a pot."""
    return ZERO if ledger.heading.unit == TOURNAMENT_CHIPS else pot * _MOST_RAKE + big_blind


def _check_every_win_is_there(
    seats: list[Account],
    game: Game,
    boards: Sequence[DealtCards],
    pots: Sequence[PlayedPot],
    rake: Decimal,
) -> None:
    """Refuses a showdown whose unprinted rake could be a win that the cards call for."""
    hands = {
        index: seat.cards
        for index, seat in enumerate(seats)
        if seat.status != "folded" and len(seat.cards) == game.hole
    }
    due = defaultdict[int, list[Decimal]](list)
    for index, share in Awards(game, hands, boards).shares(pots, whole_chips=False):
        due[index].append(share)
    for index, shares in due.items():
        seat = seats[index]
        lacks_a_win = seat.wins < len(shares) and seat.won <= sum(shares) - min(shares)
        if (
            lacks_a_win and not seat.won_outside_pots and rake >= min(shares) / 2
        ):  # a win is raked too
            raise UnreadableHand(f"it is cut short, before a win of {quote(seat.name)}")


def _win_includes_uncalled(ledger: Ledger, left_over: Decimal) -> bool:
    """Whether an uncalled bet that has no separate line was printed as part of a win."""
    if ledger.fees is None:
        return ledger.wins_include_uncalled or left_over < 0
    return left_over != ledger.fees


def _played_seat(seat: Account) -> PlayedSeat:
    put_in = seat.dead + seat.bets
    net = seat.won + seat.won_outside_pots - put_in
    return PlayedSeat(  # in order, as keywords here would slow a whole review by 3%
        seat.name,
        seat.stack,
        seat.cards,
        put_in,
        net,
        seat.won,
        seat.status,
        seat.cashed_out,
        seat.hidden,
        seat.player_id,
        seat.position,
        seat.bounty,
    )


def _big_blind(ledger: Ledger) -> Decimal:
    """The big blind as posted or printed, or else the largest forced bet."""
    if known := ledger.big_blind or ledger.heading.big_blind or ledger.min_preflop_call:
        return known
    forced = [action.amount for action in ledger.actions if action.kind in ("ante", "blind")]
    if not any(forced):
        raise UnreadableHand("it has no stakes, blinds or antes")
    return max(forced)


def _game_of(ledger: Ledger) -> Game:
    """The game that was played. Sites have one name for Omaha of four cards and of more."""
    game = ledger.heading.game
    if not game.two_play:
        return game
    hole = max(game.hole, *[len(seat.cards) for seat in ledger.accounts.values()])
    omahas = (variant for variant in GAMES.values() if variant.two_play and variant.low == game.low)
    return next((variant for variant in omahas if variant.hole == hole), game)


def _boards_of(ledger: Ledger) -> tuple[DealtCards, ...]:
    """The board of each run. A street that was dealt once belongs to every board."""
    flops, turns, rivers = ledger.board_cards
    runs = max(len(flops), len(turns), len(rivers))
    if not runs:
        return ()
    is_uneven = runs > 2 and any(1 < len(deals) < runs for deals in ledger.board_cards)
    if not flops or (rivers and not turns) or is_uneven:
        raise UnreadableHand("a street is missing from its board")
    if runs == 1:
        return (sum(flops + turns + rivers, ()),)
    streets = [deals * (runs // len(deals)) for deals in ledger.board_cards if deals]
    return tuple([sum(parts, ()) for parts in zip(*streets, strict=True)])


def check_deal(ledger: Ledger, players: int) -> tuple[Game, tuple[DealtCards, ...]]:
    """The game and the boards, if the hand was played to its end. `players` were left then."""
    ledger.check_bets_are_matched()
    game, boards = _game_of(ledger), _boards_of(ledger)
    if game.has_board:
        needed = game.board if players > 1 else BOARD_STREETS[ledger.streets[ledger.street]]
        if needed > min(map(len, boards), default=0):
            raise UnreadableHand("it is cut short, or its board is")
    elif boards:
        raise UnreadableHand(f"it has a board, which {game.name} does not")
    cards = [card for street in ledger.board_cards for deal in street for card in deal]
    for seat in ledger.accounts.values():
        if seat.cards:
            if len(seat.cards) > game.hole:
                raise UnreadableHand(f"{quote(seat.name)} has more cards than {game.name} deals")
            cards += seat.cards
    if game.has_board and len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise UnreadableHand(f"the {twice} is dealt twice")
    if game.high.lowest_rank and any(BITS[card] & ~game.deck for card in cards):
        raise UnreadableHand(f"it has a card that is not in the {game.name} deck")
    return game, boards
