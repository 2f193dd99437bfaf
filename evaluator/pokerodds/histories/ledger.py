"""The account of one hand, in which every format records events. settlement.py balances it."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from pokerodds.base.errors import quote
from pokerodds.cards.card import Card
from pokerodds.hands.showdown import MAX_SHOWDOWN_HANDS
from pokerodds.rules.games import Game

from .hand import DOWN_CARDS, Action, Kind, Status, UnreadableHand, streets_of

DealtCards: TypeAlias = tuple[Card, ...]
ZERO, UNKNOWN_STACK = Decimal(0), Decimal("Infinity")
UNKNOWN_NUMBER = 999  # of a seat


class Heading(NamedTuple):
    """What a hand's history says before its seats."""

    id: str
    site: str
    game: Game
    time: datetime | None
    unit: str
    big_blind: Decimal  # 0 if the stakes are not printed
    identity: str = ""  # the same in every copy of a hand, for a format whose ids are not unique
    tournament: str | None = None
    is_first_table: bool = False
    is_no_limit: bool = True


@dataclass(slots=True, eq=False)
class Account:
    """One player's chips and cards."""

    name: str
    stack: Decimal
    behind: Decimal  # what is left of the stack
    number: int  # of the seat, which rises clockwise
    status: Status = "out"
    ante: Decimal = ZERO
    dead: Decimal = ZERO  # the ante, and blinds that are no bet
    bets: Decimal = ZERO  # on all streets
    street_bet: Decimal = ZERO
    won: Decimal = ZERO
    wins: int = 0  # the lines that `won` is the sum of, apart from a summary's
    won_outside_pots: Decimal = ZERO  # from cash-outs, insurance and bonuses
    cards: DealtCards = ()
    cashed_out: bool = False
    hidden: int = 0  # the down cards that a stud hand began with, while they are not known
    acted_on: int = -1  # the street of the last decision
    player_id: str = ""
    position: str | None = None
    bounty: Decimal | None = None


class Ledger:
    """The chips and cards of one hand, with a method for each event that a history can have.

    Amounts are the chips added, except in `pay_to` and `straddle_to`.
    """

    def __init__(self, heading: Heading) -> None:
        self.heading = heading
        self.accounts: dict[str, Account] = {}
        self.actions: list[Action] = []
        self.hero: Account | None = None  # if the site says who it is
        self.saw_cards: set[Account] = set()  # whose hole cards are printed as they are dealt
        self.is_hero_unknown = False  # although the file's owner was dealt in
        self.streets = list(streets_of(heading.game))
        self.street = 0
        self.board_cards: list[list[DealtCards]] = [[], [], []]  # the flops, turns and rivers
        self.high_bet = self.big_blind = self.largest_ante = self.unreported_money = ZERO
        self.dead_money = ZERO  # the antes, the dead blinds, and what the site adds
        self.small_blind_posted = ZERO
        self.small_blind_seat: Account | None = None  # the first to post each, as a newcomer
        self.big_blind_seat: Account | None = None  # can post another
        self.min_preflop_call = ZERO  # before the flop, if the big blind is all in for less
        self.returned: dict[Account, Decimal] = {}  # as an uncalled bet
        self.total: Decimal | None = None  # these two are None unless printed
        self.fees: Decimal | None = None
        self.wins_include_uncalled = False  # the site's habit, for when the sums allow both
        self.ends_in_wins = False  # so that it may have been cut between two of them
        self.antes_are_dead = False  # even for a player who could not pay a whole one

    def seat(self, name: str, stack: Decimal, number: int) -> Account:
        if name in self.accounts:
            raise UnreadableHand(f"two seats have the name {quote(name)}")
        if len(self.accounts) == MAX_SHOWDOWN_HANDS:
            raise UnreadableHand(f"it has more than {MAX_SHOWDOWN_HANDS} seats")
        account = self.accounts[name] = Account(name, stack, stack, number)
        return account

    # Forced bets

    def ante(self, seat: Account, amount: Decimal) -> None:
        seat.ante += amount
        seat.dead += amount
        self.dead_money += amount
        self.largest_ante = max(self.largest_ante, seat.ante)
        self._record(seat, "ante", amount)

    def dead_blind(self, seat: Account, amount: Decimal) -> None:
        seat.dead += amount
        self.dead_money += amount
        self._record(seat, "dead", amount)

    def blind(self, seat: Account, amount: Decimal) -> None:
        self._bet(seat, "blind", amount)

    def small_blind(self, seat: Account, amount: Decimal) -> None:
        """Posts a small blind. A second one in a hand is a missed blind, and so is dead."""
        if self.small_blind_posted:
            self.dead_blind(seat, amount)
        else:
            self.blind(seat, amount)
            self.small_blind_posted, self.small_blind_seat = amount, seat

    def post_big_blind(self, seat: Account, amount: Decimal) -> None:
        self.big_blind_seat = self.big_blind_seat or seat
        self.post_full_bet(seat, amount)

    def post_full_bet(self, seat: Account, amount: Decimal) -> None:
        """Posts a big blind, or the button's blind in a game that has no other.

        If it is all in, the stakes or the small blind give its full size.
        """
        self.blind(seat, amount)
        if seat.behind:
            self.big_blind = self.big_blind or amount
        elif not self.big_blind:
            self.min_preflop_call = self.heading.big_blind or max(
                amount, 2 * self.small_blind_posted
            )

    def missed_blinds(self, seat: Account, amount: Decimal) -> None:
        """Posts missed blinds, of which a whole big blind is live and the rest is dead."""
        big = self.big_blind or self.heading.big_blind or self.high_bet
        live = big if amount >= big else ZERO
        if amount > live:
            self.dead_blind(seat, amount - live)
        if live:
            self.blind(seat, live)

    def straddle_to(self, seat: Account, total: Decimal) -> None:
        if total != seat.street_bet:
            self.blind(seat, total - seat.street_bet)

    def add_house_money(self, amount: Decimal) -> None:
        self.dead_money += amount

    def add_unreported_money(self, amount: Decimal) -> None:
        """Notes a gift from the site that is in the printed pot, but in nobody's win."""
        self.unreported_money += amount

    # Decisions

    def fold(self, seat: Account, shown: DealtCards = ()) -> None:
        if seat.status != "folded":
            self._record(seat, "fold", ZERO)
            seat.status = "folded"
        if shown:
            self.show(seat, shown)

    def check(self, seat: Account) -> None:
        self._take_turn(seat)
        self._record(seat, "check", ZERO)

    def pay(self, seat: Account, amount: Decimal) -> None:
        """Records a call, a bet or a raise. The chips decide which, whatever the site calls it."""
        self._take_turn(seat)
        total = seat.street_bet + amount
        is_call = total <= self.high_bet or (not self.street and total <= self.min_preflop_call)
        self._bet(seat, "call" if is_call else "raise" if self.high_bet else "bet", amount)

    def pay_to(self, seat: Account, total: Decimal) -> None:
        self.pay(seat, total - seat.street_bet)

    def _take_turn(self, seat: Account) -> None:
        # Some files mark no streets. A player who has acted and owes nothing must be on the next.
        if seat.acted_on == self.street and seat.street_bet == self.high_bet:
            self.start_street(self.street + 1)
        seat.acted_on = self.street

    def _bet(self, seat: Account, kind: Kind, amount: Decimal) -> None:
        self._record(seat, kind, amount)
        seat.bets += amount
        seat.street_bet += amount
        if seat.street_bet > self.high_bet:
            self.high_bet = seat.street_bet

    def _record(self, seat: Account, kind: Kind, amount: Decimal) -> None:
        """Takes the chips from the player's stack, and adds the action to the hand."""
        if seat.status == "folded":
            raise UnreadableHand(f"{quote(seat.name)} acts after folding")
        if amount:
            if not ZERO < amount <= seat.behind:
                raise UnreadableHand(f"{quote(seat.name)} adds {amount} with {seat.behind} behind")
            seat.behind -= amount
        seat.status = "in"
        self.actions.append(Action(self.streets[self.street], seat.name, kind, amount))

    # Streets and cards

    def start_street(self, street: int) -> None:
        """Starts the betting on a street, counted from 0, unless it has begun."""
        if street >= len(self.streets):
            raise UnreadableHand("the betting goes on after the last street")
        if street > self.street:
            self.check_bets_are_matched()
            self.street, self.high_bet = street, ZERO
            for seat in self.accounts.values():
                seat.street_bet = ZERO

    def check_bets_are_matched(self) -> None:
        for seat in self.accounts.values():
            if seat.status == "in" and seat.street_bet < self.high_bet and seat.behind:
                raise UnreadableHand(
                    f"{quote(seat.name)} neither calls nor folds to {self.high_bet}"
                )

    def flop(self, cards: DealtCards) -> None:
        """Deals a flop. A street that comes again is another board's."""
        self._deal_board(1, cards[-3:])

    def turn(self, cards: DealtCards) -> None:
        if len(cards) == 4:
            self.fill_in_board(cards[:-1])
        self._deal_board(2, cards[-1:])

    def river(self, cards: DealtCards) -> None:
        """Deals a river, or in stud starts seventh street."""
        if self.heading.game.has_board:
            if len(cards) == 5:
                self.fill_in_board(cards[:-1])
            self._deal_board(3, cards[-1:])
            return
        self.start_street(len(self.streets) - 1)
        for seat in self.accounts.values():  # stud shares a last card when the deck runs out
            if seat.cards and seat.status != "folded" and not seat.hidden:
                self.show(seat, cards)

    def deal_next_street(self, cards: DealtCards) -> None:
        """Deals the next street, for a format that names none. After a river, a board starts."""
        flops, turns, rivers = self.board_cards
        if len(cards) == 3:
            self.flop(cards)
        elif len(cards) != 1:
            raise UnreadableHand(f"{len(cards)} cards are dealt to the board at once")
        elif len(turns) < len(flops) or len(rivers) > len(turns):
            self.turn(cards)
        else:
            self.river(cards)

    def fill_in_board(self, cards: DealtCards) -> None:
        """Takes a board that is printed again, for any street that had no line."""
        for earlier, new in zip(self.board_cards, (cards[:3], cards[3:4], cards[4:5]), strict=True):
            if new and not earlier:
                earlier.append(new)

    def _deal_board(self, street: int, cards: DealtCards) -> None:
        self.start_street(street)
        self.board_cards[street - 1].append(cards)

    def deal(self, seat: Account, cards: DealtCards) -> None:
        """Records the cards that the file's owner sees dealt to a seat.

        In stud, they are either a new card or all the seat's cards that can be seen.
        """
        if self.heading.game.has_board:
            if len(cards) > 1:  # one card is a draw for the button
                seat.cards = cards
                self.saw_cards.add(seat)
            return
        if not seat.cards and len(cards) > DOWN_CARDS:
            seat.hidden = 0
            self.saw_cards.add(seat)
        elif not seat.cards:
            seat.hidden = DOWN_CARDS
        seat.cards += tuple([card for card in cards if card not in seat.cards])
        self.start_street(seat.hidden + len(seat.cards) - DOWN_CARDS - 1)

    def show(self, seat: Account, cards: DealtCards) -> None:
        """Adds shown cards to what is known of a hand.

        A stud hand whose down cards are unknown must be shown whole, as the order of its cards
        matters.
        """
        known = seat.cards
        if not seat.hidden:
            seat.cards += tuple([card for card in cards if card not in known])
        elif cards[DOWN_CARDS : DOWN_CARDS + len(known)] == known:
            seat.cards, seat.hidden = cards, 0

    # The end

    def return_uncalled(self, seat: Account, amount: Decimal) -> None:
        self.returned[seat] = self.returned.get(seat, ZERO) + amount

    def collect(self, seat: Account, amount: Decimal) -> None:
        seat.won += amount
        seat.wins += 1

    def collect_from_summary(self, seat: Account, amount: Decimal) -> None:
        """Takes a win from the summary of one board, unless earlier lines gave the seat's wins."""
        if not seat.wins:
            seat.won += amount

    def receive_bonus(self, seat: Account, amount: Decimal) -> None:
        """Takes a jackpot or a side bet, which is no part of the pot and no cash-out."""
        seat.won_outside_pots += amount

    def pay_bonus(self, seat: Account, amount: Decimal) -> None:
        seat.won_outside_pots -= amount

    def receive_cashout(self, seat: Account, amount: Decimal) -> None:
        """Takes a cash-out or an insurance payout, which comes from the site and not the pot."""
        seat.won_outside_pots += amount
        seat.cashed_out = True

    def pay_for_cashout(self, seat: Account, amount: Decimal) -> None:
        """Takes what a player pays the site for a cash-out or for insurance."""
        self.receive_cashout(seat, -amount)

    def record_pot_and_fees(self, total: Decimal | None, *fees: Decimal | None) -> None:
        """Records the pot as printed, and all the fees that were taken from it."""
        self.total = total and total - self.unreported_money
        self.fees = sum(filter(None, fees), ZERO)

    def record_pot(self, total: Decimal) -> None:
        """Records the pot where no fees are printed. They are then what the winners do not get."""
        self.total = total
