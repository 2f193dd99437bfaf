"""The games. Each is a row of data that the same engine plays."""

from typing import NamedTuple

from pokerodds.base.errors import CardError, DealError, Hint, PokerError, quote
from pokerodds.base.limits import flag
from pokerodds.cards.card import BITS, FULL_DECK, CardSet, cards_in
from pokerodds.cards.notation import RANKS

from .shape import DEUCE7, HIGH, LOW8, RAZZ, SHORT, SHORT_TRIPS, Ranking

_DECKS = [FULL_DECK - sum(BITS[: 4 * lowest]) for lowest in range(13)]


class Game(NamedTuple):
    """The rules of one game: how many cards are dealt, and how hands are ranked."""

    name: str
    hole: int  # cards at showdown
    board: int
    high: Ranking  # in lowball, the only ranking
    low: Ranking | None = None  # takes half the pot, if a hand qualifies
    two_play: bool = False  # exactly two hole cards play, with three from the board

    @property
    def deck(self) -> CardSet:
        return _DECKS[self.high.lowest_rank]

    @property
    def has_board(self) -> bool:
        return self.board > 0

    @property
    def splits_pot(self) -> bool:
        return self.low is not None

    @property
    def has_combos(self) -> bool:
        """Whether a hand is one of the 1,326 combos, as grids, shorthand and sweeps need."""
        return self.hole == 2

    @property
    def has_ranges(self) -> bool:
        """Whether a player can be a range. Without a board, players are their cards so far."""
        return self.has_board

    @property
    def has_hand_order(self) -> bool:
        """Whether a table orders its starting hands, so that "15%" means something."""
        return self.high == HIGH and self.has_board and self.hole <= 4

    @property
    def ignores_suits(self) -> bool:
        return self.high.ace_to_five

    @property
    def hand_sizes(self) -> range:
        """How many cards, hole and board together, `frequencies` can make a hand from."""
        full = self.hole + self.board
        return range(full if self.two_play else 5, full + 1)

    def with_hand_size(self, cards: int) -> "Game":
        """The game for a high hand of so many cards, dealt as a board of five and the rest.

        That changes no hand's chance, and lets the boards be counted in classes.
        """
        return self._replace(hole=cards - 5, board=5, low=None)

    def ranking(self, low: bool) -> Ranking:
        """The ranking of the high hand, or with `low`, of a split game's low half."""
        if not flag("low", low):
            return self.high
        if self.low is None:
            raise PokerError(f"{self.name} does not split the pot, so it has no low half")
        return self.low

    def hint(self, cards: int) -> Hint | None:
        """The game to give instead, if a hand of the wrong size fits another."""
        others = [game.name for game in GAMES.values() if game.has_board and game.hole == cards]
        if not others or not self.has_board or cards == self.hole:
            return None
        return Hint("game", (others[0],), f"for {cards} hole cards")

    def check_enough(self, players: int, dead: CardSet, second_board: int = 0) -> None:
        """Raises a DealError if the deck has too few cards for the players and the board.

        `second_board` is how many cards a second board will have that the first does not.
        """
        needed = players * self.hole + self.board + second_board
        left = (self.deck ^ dead).bit_count()
        if needed > left:
            raise DealError(
                f"too many players: {players} need {needed} cards in {self.name}"
                f"{' on two boards' if second_board else ''}, "
                f"but the deck has {left}{' without the dead cards' if dead else ''}"
            )

    def check_has_combos(self, what: str, error: type[PokerError] = DealError) -> None:
        """Raises the error unless hands have two cards. `what` starts the message: "grids are"."""
        if not self.has_combos:
            raise error(f"{what} for two-card games, not {self.name}")

    def check_in_deck(self, cards: CardSet) -> None:
        if outside := cards & ~self.deck:
            lowest = RANKS[self.high.lowest_rank]
            card = cards_in(outside)[0]
            raise CardError(f"{card} is not in the {self.name} deck, which starts at {lowest}")

    def check_board(self, size: int) -> None:
        if size > self.board:
            allowed = f"at most {self.board}" if self.board else "no board"
            raise DealError(f"the board has {count_cards(size)}, but {self.name} has {allowed}")

    def check_showdown(self, hole: int, board: int, who: str = "the hand") -> None:
        self.check_board(board)
        if fault := self.showdown_fault(hole, board, who):
            raise fault

    def showdown_fault(self, hole: int, board: int, who: str = "the hand") -> DealError | None:
        """The error for so many hole and board cards, or None if they make a hand to rank."""
        if board or self.two_play:
            if hole != self.hole:
                deals = f"{self.name} deals {self.hole}"
                return DealError(f"{who} has {count_cards(hole)}, but {deals}", self.hint(hole))
            if board < 3:
                return DealError(f"the board has {count_cards(board)}; ranking a hand needs 3 to 5")
        elif not 5 <= hole <= self.hole + self.board:
            sizes = "5 to 7" if self.hole + self.board > 5 else "5"
            sizes += ", or a board" if self.board and hole == self.hole else ""
            fault = f"{who} has {count_cards(hole)}; ranking it needs {sizes}"
            return DealError(fault, self.hint(hole))
        return None


GAMES = {
    game.name: game
    for game in (
        Game("holdem", 2, 5, HIGH),
        Game("shortdeck", 2, 5, SHORT),
        Game("shortdeck-trips", 2, 5, SHORT_TRIPS),
        Game("omaha", 4, 5, HIGH, two_play=True),
        Game("omaha5", 5, 5, HIGH, two_play=True),
        Game("omaha6", 6, 5, HIGH, two_play=True),
        Game("omaha8", 4, 5, HIGH, LOW8, two_play=True),
        Game("omaha5-8", 5, 5, HIGH, LOW8, two_play=True),
        Game("stud", 7, 0, HIGH),
        Game("stud8", 7, 0, HIGH, LOW8),
        Game("razz", 7, 0, RAZZ),
        Game("draw", 5, 0, HIGH),
        Game("deuce7", 5, 0, DEUCE7),
    )
}
HOLDEM = GAMES["holdem"]

_ALIASES = {
    "holdem": "nlhe nlh lhe texas texasholdem",
    "shortdeck": "6+ 6plus sixplus",
    "omaha": "plo plo4 omaha4",
    "omaha5": "plo5",
    "omaha6": "plo6",
    "omaha8": "plo8 o8 omahahilo",
    "omaha5-8": "plo58 bigo",
    "stud": "stud7 7stud",
    "stud8": "studhilo",
    "draw": "5draw 5carddraw",
    "deuce7": "27 deucetoseven",
}
_SPELLINGS = {
    spelling: game
    for name, game in GAMES.items()
    for spelling in (name, name.replace("-", ""), *_ALIASES.get(name, "").split())
}


def find_game(name: str) -> Game:
    """The game with this name or alias. Case, spaces and punctuation do not matter."""
    if isinstance(name, str) and (game := _SPELLINGS.get(name) or _SPELLINGS.get(_letters(name))):
        return game
    raise PokerError(f"{quote(name)} is not a known game; choose from {', '.join(GAMES)}")


def _letters(name: str) -> str:
    return "".join([letter for letter in name[:100].lower() if letter.isalnum() or letter == "+"])


def count_cards(count: int) -> str:
    """A number of cards in words, such as "1 card" or "3 cards"."""
    return "1 card" if count == 1 else f"{count} cards"
