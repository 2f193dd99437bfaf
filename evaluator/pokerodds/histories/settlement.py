"""Turns a ledger into a played hand, if its chips balance and its cards make a deal."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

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


def settle(ledger: Ledger) -> PlayedHand:
    """The played hand that a ledger records. Raises if it is incomplete or does not balance."""
    seats = list(ledger.accounts.values())
    live = live_seats(ledger)
    game, boards = check_deal(ledger, len(live))
    pots, uncalled = pots_of(ledger, live)
    big_blind = _big_blind(ledger)
    fees = _balance(ledger, pots, uncalled, big_blind)
    if fees and ledger.fees is None and ledger.ends_in_wins and len(live) > 1:
        _check_every_win_is_there(seats, game, boards, pots, fees)
    assign_positions(ledger)
    seen = [seat for seat in seats if seat.saw_cards]
    hero = ledger.hero or (seen[0] if len(seen) == 1 else None)
    return PlayedHand(
        id=ledger.heading.id,
        site=ledger.heading.site,
        game=game.name,
        time=ledger.heading.time,
        unit=ledger.heading.unit,
        big_blind=big_blind,
        hero=hero.name if hero else None,
        seats=tuple(map(_played_seat, seats, uncalled)),
        actions=tuple(ledger.actions),
        boards=boards,
        pots=pots,
        fees=fees,
        is_hero_unknown=ledger.is_hero_unknown,
        tournament=ledger.heading.tournament,
        is_first_table=ledger.heading.is_first_table,
        is_no_limit=ledger.heading.is_no_limit,
    )


def live_seats(ledger: Ledger) -> list[int]:
    """The numbers of the seats that were dealt in and have not folded."""
    seats = ledger.accounts.values()
    live = [index for index, seat in enumerate(seats) if seat.dealt_in and not seat.folded]
    if not live:
        raise UnreadableHand("nobody is left to take the pot")
    return live


def pots_of(ledger: Ledger, live: Sequence[int]) -> tuple[tuple[PlayedPot, ...], list[Decimal]]:
    """The pots, and what each seat takes back because nobody called it."""
    seats = list(ledger.accounts.values())
    bets = [seat.bets for seat in seats]
    dead = ledger.dead_money
    # An ante is dead money, unless a player is all in for a part of it, and can win only that part.
    if ledger.largest_ante and not ledger.antes_are_dead:
        antes = [seat.ante for seat in seats]
        if any(0 < seat.ante < ledger.largest_ante and not seat.folded for seat in seats):
            bets = [bet + ante for bet, ante in zip(bets, antes, strict=True)]
            dead -= sum(antes)
    uncalled = [ZERO] * len(seats)
    second, top = sorted([ZERO, *bets])[-2:]
    leader = bets.index(top)
    uncalled[leader], bets[leader] = top - second, second
    exact: Any = bets, live, dead  # Decimals do all that `Chips` need to
    pots: list[Any] = cut_pots(*exact)
    return tuple([PlayedPot(*pot) for pot in pots if pot.amount]), uncalled


def _balance(
    ledger: Ledger, pots: Sequence[PlayedPot], uncalled: list[Decimal], big_blind: Decimal
) -> Decimal:
    """Checks that the chips balance, takes any uncalled bet out of the wins, and gives the fees."""
    seats = list(ledger.accounts.values())
    pot = sum([part.amount for part in pots], ZERO)
    won = sum([seat.won for seat in seats], ZERO)
    uncalled_bet = max(uncalled)
    bettor = seats[uncalled.index(uncalled_bet)]
    for seat, due in zip(seats, uncalled, strict=True):
        if seat.returned and seat.returned != due:
            raise UnreadableHand(f"{quote(seat.name)} takes back {seat.returned}, but is due {due}")
    if (
        uncalled_bet
        and not bettor.returned
        and bettor.won >= uncalled_bet
        and _win_includes_uncalled(ledger, pot - won)
    ):
        bettor.won -= uncalled_bet
        won -= uncalled_bet
    fees = pot - won if ledger.fees is None else ledger.fees
    is_raked = ledger.heading.unit != TOURNAMENT_CHIPS
    most_fees = pot * _MOST_RAKE + big_blind if is_raked else ZERO
    plausible = ledger.fees is not None or 0 <= fees <= most_fees
    # Some sites keep what a player who cashed out would have won.
    kept = pot - fees - won
    is_kept = kept > 0 and any(seat.won_outside_pots > 0 for seat in seats)
    if not won and not is_kept and (pot or sum(seat.dealt_in for seat in seats) < 2):
        raise UnreadableHand("it is cut short, or does not say who won")
    if not plausible or (kept and not is_kept):
        taken = "" if ledger.fees is None else f" and {fees} in fees"
        raise UnreadableHand(f"the chips do not balance: {pot} went in, and {won} was won{taken}")
    if ledger.total not in (None, pot, pot - fees, pot + uncalled_bet, pot + uncalled_bet - fees):
        raise UnreadableHand(
            f"the chips do not balance: {pot} went in, but the pot is {ledger.total}"
        )
    for index, seat in enumerate(seats):
        if seat.won and seat.won > sum([part.amount for part in pots if index in part.seats]):
            raise UnreadableHand(f"{quote(seat.name)} wins {seat.won}, more than they played for")
    return fees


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
        if not seat.folded and len(seat.cards) == game.hole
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


def _played_seat(seat: Account, uncalled: Decimal) -> PlayedSeat:
    put_in = seat.ante + seat.dead + seat.bets - uncalled
    net = seat.won + seat.won_outside_pots - put_in
    status: Any = "folded" if seat.folded else "in" if seat.dealt_in else "out"
    return PlayedSeat(
        name=seat.name,
        stack=seat.stack,
        cards=seat.cards,
        put_in=put_in,
        net=net,
        won=seat.won,
        status=status,
        cashed_out=seat.cashed_out,
        hidden=seat.hidden,
        player_id=seat.player_id,
        position=seat.position,
        bounty=seat.bounty,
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
    if (
        not flops
        or (rivers and not turns)
        or any(1 < len(deals) < runs for deals in ledger.board_cards)
    ):
        raise UnreadableHand("a street is missing from its board")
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
        if len(seat.cards) > game.hole:
            raise UnreadableHand(f"{quote(seat.name)} has more cards than {game.name} deals")
        cards += seat.cards
    if game.has_board and len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise UnreadableHand(f"the {twice} is dealt twice")
    if game.high.lowest_rank and any(BITS[card] & ~game.deck for card in cards):
        raise UnreadableHand(f"it has a card that is not in the {game.name} deck")
    return game, boards
