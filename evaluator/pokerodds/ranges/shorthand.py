"""What the items of a two-card range mean: pairs, runs, wildcards, combos and percentages."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain, product

from pokerodds.base.errors import CardError, Hint, RangeError, quote, warn
from pokerodds.base.limits import MAX_RANGE_TEXT
from pokerodds.cards.card import BITS, CardSet, HandBits, card_set, cards_in
from pokerodds.cards.combos import combo_bits, combo_names, combos_in, combos_of, of_rank
from pokerodds.cards.notation import RANKS, SUITS, rules_out_cards
from pokerodds.rules.games import Game
from pokerodds.rules.shape import ACE

from .cursor import BadItem
from .layers import overlay_items
from .percentages import top_hands
from .scanner import Item, Scanner
from .weights import Layers, Weights

_RANK = "(10|[2-9TJQKA])"
_HAND = f"{_RANK}{_RANK}([SO]?)"
# Items are matched in upper case.
_RUN = re.compile(f"{_HAND}(?:([+-])| *- *{_HAND})?").fullmatch  # AKs, QQ+, 99- or A5s-A2s
_WILD = re.compile(rf"{_RANK}([X*])([SO]?)(\+?)").fullmatch  # Kx, K*s or Qxo+
_WILD_SUITED = re.compile(r"(10|[2-9TJQKAX*])([CDHS])([X*])([CDHS]?)").fullmatch  # Khxh or Kh*
_CARDS = re.compile(rf"{_RANK}([CDHS]?)(?:{_RANK}([CDHS]?))?").fullmatch  # AhKh or AhK
# AAKK, AhKh** or AA$ds.
_OMAHA_HAND = re.compile(r"(?:(?:10|[2-9TJQKA*X])[CDHSWYZ]?){4,6}|\w*+\$").match
_SUIT_VARIABLES = re.compile(f"{_RANK}([WXYZ]){_RANK}([WXYZ])")  # AxKx or AxKy
# 15% or 10%-25%.
_PERCENT = re.compile(r"(?:(\d++\.?\d*+)%? *- *)?(\d++\.?\d*+|\.\d++)%", re.ASCII).fullmatch
_SIZE_LABEL = re.compile(r"(\d{1,3}\.\d{1,9})%", re.ASCII).fullmatch  # 12.52%
# Anything that cannot be in a list of weights such as "1 0.5 1e-3".
_NOT_ONLY_NUMBERS = re.compile(r"[^\d\s,;.eE\ufeff-]|[eE][^-]|\d-").search
_EVERYTHING = {"RANDOM", "ANY", "ALL", "*", "**", "XX"}
_RANK_OF = {name: rank for rank, name in enumerate(RANKS)} | {"10": RANKS.index("T")}

_MOST_REMEMBERED = 2048  # items: however many ranges a program reads, it uses few different ones

_Hand = tuple[int, int, str]  # the higher rank, the lower, and "S", "O" or "" for both


def parse_shorthand(text: str, game: Game) -> Weights:
    """The weight of each combo in a two-card range. A later item overrides an earlier one."""
    if len(text) > MAX_RANGE_TEXT and (hint := _omaha_hint(text[:40].strip(), game)):
        raise RangeError(f"{quote(text)} is not a two-card range", hint)
    scanner = Scanner(text)
    if weights := _weight_list(scanner, game):
        return Weights.of_hands(2, combo_names(), weights)
    if hand := _one_hand(text, game):
        return Weights.of_hands(2, [hand], [1.0])
    return Weights.of_layers(2, _read_layers(scanner, game))


def _read_layers(scanner: Scanner, game: Game) -> Layers:
    """The combos at each weight. A first or last item that only states the size is skipped."""
    items, known = list[Item](), dict[str, HandBits]()

    def hands_of(item: Item) -> HandBits:
        if item.text not in known:
            try:
                known[item.text], warning = _read_item(item.text.upper(), game)
            except BadItem as reason:
                raise scanner.error(item.text, item.start, str(reason), reason.hint) from None
            if warning:
                warn(warning)
        return known[item.text]

    for item in scanner.items():
        if not _SIZE_LABEL(item.text):
            hands_of(item)  # now, so that an error is about the first fault
        items.append(item)
    if all(item.removes for item in items):  # !KK is every other hand
        items.insert(0, Item("random", items[0].group_weight, 0))
    for label, rest in ((items[0], items[1:]), (items[-1], items[:-1])):
        if rest and label.weight == 1 and (size := _SIZE_LABEL(label.text)):
            layers = overlay_items(rest, hands_of)
            if _is_size_of(layers, size[1], game):
                warn(f"{label.text} is the size of the rest, so it is skipped as a label")
                return layers
    return overlay_items(items, hands_of)


def _is_size_of(layers: Layers, percent: str, game: Game) -> bool:
    """Whether a percentage is the size of the range, by combos or by weight.

    It may have been rounded or cut off at its last decimal.
    """
    combos = sum(hands.bit_count() for hands in layers.values())
    weight = sum(weight * hands.bit_count() for weight, hands in layers.items())
    step = 10.0 ** -len(percent.partition(".")[2])
    sizes = (100 * size / len(_all_combos(game)) for size in (combos, weight))
    return any(-step / 2 <= size - float(percent) < step for size in sizes)


def _one_hand(text: str, game: Game) -> CardSet:
    """The cards of text that is one hand in any form, such as "[Ah Kh]", or else 0."""
    try:
        cards = card_set(text) if len(text) < 48 and not rules_out_cards(text) else 0
    except CardError:
        return 0
    return cards if cards.bit_count() == 2 and not cards & ~game.deck else 0


def _weight_list(scanner: Scanner, game: Game) -> list[float] | None:
    """The weights of PioSOLVER's bare list of 1,326 numbers, or None for other text."""
    if _NOT_ONLY_NUMBERS(scanner.text):
        return None
    words = list(re.finditer(r"[^\s,;]+", scanner.text))
    if len(words) < 100:  # so few numbers are hands, like "22 33 76"
        return None
    if len(words) != len(combo_names()):
        comma = ", and a decimal point, not a comma" if re.search(r"\d,\d+\s", scanner.text) else ""
        raise RangeError(f"the list has {len(words):,} weights, but needs 1,326{comma}")
    weights = []
    for (combo, name), word in zip(combo_names().items(), words, strict=True):
        weights.append(scanner.bare_weight(word[0], word.start()))
        if weights[-1] and combo & ~game.deck:
            raise scanner.error(word[0], word.start(), f"weighs {name}, which {game.name} lacks")
    return weights


@lru_cache(_MOST_REMEMBERED)
def _read_item(item: str, game: Game) -> tuple[HandBits, str | None]:
    """An item's combos, and a warning if other tools read it otherwise."""
    if run := _RUN(item) or _RUN(_SUIT_VARIABLES.sub(_without_variables, item)):
        hands = _hands_of_run(run, game)
        return combo_bits(_expand_to_combos(hands)), _connector_warning(hands) if run[
            4
        ] == "+" else None
    return combo_bits(_other_combos(item, game)), None


def _connector_warning(upwards: list[_Hand]) -> str | None:
    """The warning for connectors with a plus, such as 76s+, which tools read differently."""
    (high, low, suits), top = upwards[0], upwards[-1][0]
    if high in (low, top):
        return None
    name, best = RANKS[high] + RANKS[low] + suits.lower(), "AK" + suits.lower()
    return f"{name}+ is read as {best}-{name}, though some tools read it as {name} alone"


def _other_combos(item: str, game: Game) -> Iterable[CardSet]:
    """The combos of any item that is not a run: a wildcard, given suits or a percentage."""
    if item in _EVERYTHING:
        return _all_combos(game)
    if item == "NONE":
        return ()
    if wild := _WILD(item):
        return _expand_to_combos(_with_any_kicker(wild, game))
    if suited := _WILD_SUITED(item):
        return _with_any_of_a_suit(suited, game)
    if (cards := _CARDS(item)) and (cards[2] or cards[4]):
        return _with_suits(cards, game)
    if percent := _PERCENT(item):
        return combos_in(top_hands(float(percent[1] or 0), float(percent[2]), game))
    if hint := _omaha_hint(item, game):
        raise BadItem("is not a hand or a range", hint)
    raise BadItem("is not a hand or a range; try AKs, QQ+, A5s-A2s or AhKh")


def _omaha_hint(text: str, game: Game) -> Hint | None:
    """A hint to name an Omaha game, if the text starts like a hand of four to six cards."""
    hand = _OMAHA_HAND(text.upper())
    return game.hint(max(4, len(re.findall(r"10|[2-9TJQKA*]", hand[0])))) if hand else None


def _with_any_of_a_suit(cards: re.Match[str], game: Game) -> Iterable[CardSet]:
    """The combos of a suited card with a wildcard.

    Khxh is the Kh with a lower heart, Kh*h the Kh with any other heart, and xhxh any two hearts.
    """
    first, suit, kicker, other_suit = cards.groups()
    deck = cards_in(game.deck)
    highs = [card for card in deck if SUITS[card.suit] == suit.lower()]
    if first not in "X*":
        highs = [card for card in highs if card.rank == _read_rank(first, game)]
    lows = [card for card in deck if SUITS[card.suit] in (other_suit.lower() or SUITS)]
    any_rank = kicker == "*" or first in "X*"
    combos = []
    for high, low in product(highs, lows):
        if high != low and (any_rank or high.rank > low.rank):
            combos.append(BITS[high] | BITS[low])
    if not combos:
        raise BadItem("holds no hand, as x is a lower kicker; for any, write * in its place")
    return combos


def _without_variables(hand: re.Match[str]) -> str:
    """The usual name of a hand with suit variables: AKs for AxKx, and AKo for AxKy."""
    return hand[1] + hand[3] + ("S" if hand[2] == hand[4] else "O")


def _with_any_kicker(wild: re.Match[str], game: Game) -> list[_Hand]:
    """The starting hands of a rank with a wildcard.

    Kx has a lower kicker and K* any other card. Kx+ is Kx and Ax.
    """
    first, lowest, suits = _read_rank(wild[1], game), game.high.lowest_rank, wild[3]
    hands = []
    for rank in range(first, 13 if wild[4] else first + 1):
        for other in range(lowest, rank if wild[2] == "X" else 13):
            if other != rank or not suits:
                hands.append((max(rank, other), min(rank, other), suits))
    if not hands:
        raise BadItem(f"holds no hand, as x is a lower kicker; for any, write {wild[1]}*")
    return hands


@cache
def _all_combos(game: Game) -> tuple[CardSet, ...]:
    return tuple(combo for combo in combo_names() if not combo & ~game.deck)


def _read_rank(text: str, game: Game) -> int:
    if _RANK_OF[text] < game.high.lowest_rank:
        lowest = RANKS[game.high.lowest_rank]
        raise BadItem(f"names a {text}, but the {game.name} deck starts at {lowest}")
    return _RANK_OF[text]


def _starting_hand(first: str, second: str, suits: str, game: Game) -> _Hand:
    rank, other_rank = _read_rank(first, game), _read_rank(second, game)
    if rank == other_rank and suits == "S":
        raise BadItem(f"is a pair, and a pair cannot be suited; write {first}{second}")
    if rank == other_rank:
        return rank, other_rank, ""
    return (rank, other_rank, suits) if rank > other_rank else (other_rank, rank, suits)


def _hands_of_run(run: re.Match[str], game: Game) -> list[_Hand]:
    """The starting hands of a match of `_RUN`, from the lowest up."""
    # In QJ-98s, one suffix serves both ends.
    shared = "" if run[1] == run[2] or run[5] == run[6] else run[3] or run[7]
    high, low, suits = first = _starting_hand(run[1], run[2], run[3] or shared, game)
    lowest = game.high.lowest_rank
    if run[5]:
        return _hands_between(first, _starting_hand(run[5], run[6], run[7] or shared, game))
    if not run[4]:
        return [first]
    if high == low:
        end = ACE if run[4] == "+" else lowest
        return _hands_between(first, (end, end, suits))
    if run[4] == "-":
        return _hands_between(first, (high, lowest, suits))
    if high - low > 1 or high == ACE:
        return _hands_between(first, (high, high - 1, suits))
    return _hands_between(first, (ACE, ACE - 1, suits))


def _hands_between(end: _Hand, other_end: _Hand) -> list[_Hand]:
    """The starting hands from one end of a run to the other, as in A5s-A2s or JTs-76s."""
    (high, low, suits), (top, kicker, other_suits) = sorted((end, other_end))
    if high == top and high != low and top != kicker:
        hands = [(high, rank, suits) for rank in range(low, kicker + 1)]
    elif high - low == top - kicker:
        hands = [(high + step, low + step, suits) for step in range(top - high + 1)]
    else:
        raise BadItem(
            "has ends that are not on one line; they must share the high card (A5s-A2s) "
            "or the gap (JTs-76s, 99-66)"
        )
    if suits != other_suits:
        raise BadItem("has ends that differ in suitedness; make both s, both o or both neither")
    return hands


def _expand_to_combos(hands: list[_Hand]) -> Iterable[CardSet]:
    groups = [combos_of(high, low, True) for high, low, suits in hands if suits != "O"]
    groups += [combos_of(high, low, False) for high, low, suits in hands if suits != "S"]
    return chain.from_iterable(groups)


def _with_suits(cards: re.Match[str], game: Game) -> Iterable[CardSet]:
    """The combos of a card with another card, as in AhKh, or with any of a rank, as in AhK."""

    def choices(rank_text: str, suit: str) -> list[CardSet]:
        rank = _read_rank(rank_text, game)
        if suit:
            return [BITS[4 * rank + SUITS.index(suit.lower())]]
        return [BITS[card] for card in cards_in(of_rank(rank))]

    if not cards[3]:
        card = cards[1] + cards[2].lower()
        raise BadItem(f"is one card; join it to another, or write {card}* for any other")
    if not cards[2]:  # "AKh" is a typo as often as it is an ace with the Kh
        ranks, suited_first = cards[1] + cards[3], cards[3] + cards[4].lower() + cards[1]
        advice = f"write {ranks}s, {ranks}o or {suited_first}"
        raise BadItem(f"gives a suit to the second card alone; {advice}")
    others = choices(cards[3], cards[4])
    (first,) = choices(cards[1], cards[2])
    if others == [first]:
        raise BadItem("has the same card twice")
    return [first | other for other in others if other != first]
