"""Decides whose hands a review is of, site by site, and asks where the files do not say."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from pokerodds.base.errors import Hint, PokerError, listing, quote
from pokerodds.base.jobs import Runner
from pokerodds.base.limits import first_items
from pokerodds.histories.formats.ignition import IGNITION
from pokerodds.histories.hand import PlayedHand, PlayedSeat, Skipped
from pokerodds.histories.reading import Histories
from pokerodds.histories.sources import Paths

Names: TypeAlias = str | Iterable[str] | None
Result = TypeVar("Result")
ResultsOf: TypeAlias = Callable[[PlayedHand, Sequence[PlayedSeat]], Iterable[Result]]  # by seat

ME = "[ME]"  # whoever saved an Ignition hand, where each player is named by position
_MAX_NAMES, _NAMES_LISTED = 100, 8


class Players(NamedTuple):
    """The players of one copy of a hand who may turn out to be the one to review."""

    site: str
    names: tuple[str, ...]
    hero: str | None  # who saved this copy
    hero_id: str  # if the site has one that outlasts a name
    is_hero_unknown: bool
    others: tuple[str, ...]  # all who were dealt in, if names were given and none is theirs

    def has_any(self, names: Iterable[str]) -> bool:
        return any(name in self.names for name in names)


_shared_players = lru_cache(maxsize=64)(Players)  # as hand after hand has the same


class Candidates(NamedTuple, Generic[Result]):
    """What is kept of one copy of a hand until it is known whose hands these are."""

    players: Players
    id: str
    results: tuple[Result, ...]  # for each of their names


class PlayersHands(NamedTuple, Generic[Result]):
    """A result for each hand that one player was dealt into."""

    results: list[Result]
    names: dict[str, str]  # by site; the first, if there are several
    skipped: tuple[Skipped, ...]
    repeated: int
    absent: int


def read_players_hands(
    paths: Paths, player: Names, results_of: ResultsOf[Result], runner: Runner
) -> PlayersHands[Result]:
    """Reads the files, settles whose hands they are, and keeps that player's result of each."""
    names = read_names(player)
    histories = Histories(paths, partial(candidates, results_of, names), runner)
    hands = histories.copies_by_hand()
    if not hands:
        reasons = "".join([f"\n  {skipped}" for skipped in histories.skipped[:5]])
        raise PokerError(
            f"no hand could be read{':' if reasons else ', as there are none'}{reasons}"
        )
    by_site = players_by_site([copy.players for copies in hands for copy in copies], names)
    chosen = (players_result(copies, by_site[copies[0].players.site]) for copies in hands)
    results = [result for _, result in filter(None, chosen)]
    return PlayersHands(
        results=results,
        names={site: site_names[0] for site, site_names in by_site.items()},
        skipped=tuple(histories.skipped),
        repeated=histories.repeated,
        absent=len(hands) - len(results),
    )


def read_names(player: Names) -> tuple[str, ...]:
    """The screen names that a `player` argument gives."""
    if player is None:
        return ()
    names = [player] if isinstance(player, str) else first_items(player, _MAX_NAMES + 1)
    if names is None or len(names) > _MAX_NAMES or not all(isinstance(n, str) for n in names):
        wanted = f"a screen name, or a list of up to {_MAX_NAMES}"
        raise PokerError(f"player must be {wanted}, not {quote(player)}")
    return tuple(dict.fromkeys(names))


def hero_name(hand: PlayedHand) -> str | None:
    """The name that whoever saved a hand goes by from one hand to the next."""
    if hand.hero is None or not hand.seat(hand.hero):
        return None
    return ME if hand.site == IGNITION.name else hand.hero


def seats_named(hand: PlayedHand, names: Iterable[str]) -> dict[str, PlayedSeat]:
    """The seat of each of those players who was dealt in."""
    hero = hero_name(hand)
    seats = {name: hand.seat(hand.hero or "" if name == hero else name) for name in names}
    return {name: seat for name, seat in seats.items() if seat}


def candidates(
    results_of: ResultsOf[Result], names: Sequence[str], hand: PlayedHand
) -> Candidates[Result]:
    """The results of the seats that are named or saved the hand, or of all if there is none."""
    hero = hero_name(hand)
    seats = seats_named(hand, [*names, hero] if hero else names)
    seats = seats or {seat.name: seat for seat in hand.seats if seat.status != "out"}
    others = []
    if names and seats.keys().isdisjoint(names):
        others = [seat.name for seat in hand.seats if seat.status != "out"]
        others = [hero if hero and name == hand.hero else name for name in others]
    hero_id = seats[hero].player_id if hero else ""
    players = _shared_players(
        hand.site, tuple(seats), hero, hero_id, hand.is_hero_unknown, tuple(others)
    )
    return Candidates(players, hand.id, tuple(results_of(hand, list(seats.values()))))


def players_by_site(copies: Collection[Players], names: Sequence[str]) -> dict[str, list[str]]:
    """The player's names on each site: those given if they played there, or else the hero's."""
    for name in names:
        if not any(name in copy.names for copy in copies):
            seen = Counter(other for copy in copies for other in copy.others or copy.names)
            alike = Counter(
                {
                    other: count
                    for other, count in seen.items()
                    if _normalize_name(other) == _normalize_name(name)
                }
            )
            raise _which_player_error(alike or seen, f"{quote(name)} played in none of these hands")
    by_site = defaultdict[str, list[Players]](list)
    for copy in copies:
        by_site[copy.site].append(copy)
    return {site: _players_on(site, site_copies, names) for site, site_copies in by_site.items()}


def _players_on(site: str, copies: list[Players], names: Sequence[str]) -> list[str]:
    """The player's names on one site, or else an error that asks which they are."""
    heroes = _heroes(copies)
    players = [name for name in names if any(name in copy.names for copy in copies)]
    if players:
        renamed = [hero for hero in heroes if not hero.keys().isdisjoint(players)]
        players = list(dict.fromkeys([*players, *[name for hero in renamed for name in hero]]))
    elif len(heroes) > 1:
        hands = Counter({hero.most_common(1)[0][0]: hero.total() for hero in heroes})
        raise _which_player_error(hands, f"several players saved these {site} hands", names)
    elif heroes:
        players = [name for name, _ in heroes[0].most_common()]
    else:
        fault = f"these {site} files do not say who saved them"
        raise _which_player_error(_hands_by_player(copies), fault, names)
    without_player = [copy for copy in copies if not copy.has_any(players)]
    unclaimed = [copy for copy in without_player if copy.is_hero_unknown]
    if unclaimed and not _played_against_a_hero(copies, players):
        fault = f"a {site} log does not say who saved it, and has hands without {quote(players[0])}"
        settled = dict.fromkeys([*names, *players])
        raise _which_player_error(_hands_by_player(unclaimed), fault, settled)
    return players


def _heroes(copies: list[Players]) -> list[Counter[str]]:
    """Each person who saved hands, as a count of hands by screen name. One id is one person."""
    people: list[Counter[str]] = []
    names_of_id = defaultdict[str, Counter[str]](Counter)
    for copy in copies:
        if copy.hero:
            names_of_id[copy.hero_id or copy.hero][copy.hero] += 1
    for names in names_of_id.values():
        same = [person for person in people if person.keys() & names.keys()]
        people = [person for person in people if person not in same] + [sum(same, names)]
    return people


def _played_against_a_hero(copies: list[Players], players: list[str]) -> bool:
    """Whether the player was an opponent of someone who saved hands, and so did not save them."""
    saved_by_others = (copy for copy in copies if copy.hero and copy.hero not in players)
    return any(copy.has_any(players) for copy in saved_by_others)


def _hands_by_player(copies: list[Players]) -> Counter[str]:
    return Counter(name for copy in copies for name in copy.names)


def players_result(
    copies: Sequence[Candidates[Result]], players: Sequence[str]
) -> tuple[str, Result] | None:
    """The player's name and result in one hand, from the copy that they saved if there is one."""
    matches = [
        (name, result, name == copy.players.hero)
        for copy in copies
        for name, result in zip(copy.players.names, copy.results, strict=True)
        if name in players
    ]
    if len(matches) > 1:
        hand = f"{copies[0].players.site} hand {quote(copies[0].id)}"
        names = [quote(name) for name in players if any(name == match[0] for match in matches)]
        if len(names) > 1:
            raise PokerError(f"{listing(names)} both played {hand}, so they are not one player")
        matches = [match for match in matches if match[2]] or matches[:1]
        if len(matches) > 1:
            raise PokerError(
                f"two players saved {hand} as {names[0]}; give only one player's files"
            )
    return matches[0][:2] if matches else None


def _normalize_name(name: str) -> str:
    """A screen name without its id, brackets or case, to find a near match."""
    return name.partition(" @ ")[0].strip(" []").casefold()


def _which_player_error(
    hands: Counter[str], fault: str, settled: Collection[str] = ()
) -> PokerError:
    """An error that asks who the player is, and lists the likeliest names.

    The `settled` names must be given again with the one that is chosen.
    """
    likely = dict(hands.most_common(_NAMES_LISTED))
    counts = tuple(
        f"{count:,} hand" if count == 1 else f"{count:,} hands" for count in likely.values()
    )
    return PokerError(fault, Hint("player", tuple(likely), notes=counts, settled=tuple(settled)))
