"""pokerodds rank, and pokerodds compare"""

from collections.abc import Sequence
from typing import Annotated

from rich.console import Group, RenderableType
from rich.text import Text
from typer import Argument

import pokerodds as po
from pokerodds.base.errors import listing
from pokerodds.cards.notation import RANKS
from pokerodds.rules.games import find_game
from pokerodds.tables.rankings import top_strength

from ..render import screen
from ..render.jsonout import print_json
from . import options


def rank(
    cards: Annotated[
        list[str], Argument(metavar="CARDS", help="5 to 7 cards, or the hole cards with --board.")
    ],
    board: options.Board = "",
    game: options.Game = "holdem",
    as_json: options.Json = False,
) -> None:
    """Name a hand: its best five cards, shape and strength.

    \b
    Examples:
      pokerodds rank AhKhKd9s7h4c2d
      pokerodds rank Ah2hKsKd --board 3c5d8hKcTs --game omaha8
    """
    hand, rules = po.best_hand(" ".join(cards), board, game), find_game(game)
    if as_json:
        print_json(hand)
        return
    kev = f" (Cactus Kev's rank {hand.kev_rank:,})" if hand.kev_rank else ""
    low = Text.assemble(f"{hand.low}: ", screen.cards(hand.low.cards)) if hand.low else "none"
    rows: dict[str, screen.Cell | None] = {
        "Hand": screen.bold(hand.name),
        "Best five": screen.cards(hand.cards),
        "Shape": " ".join(f"({RANKS[rank]}, {count})" for rank, count in hand.shape),
        "Strength": f"{hand.strength:,} of {top_strength(rules.high.name):,}{kev}",
        "Low": low if rules.low else None,
    }
    screen.show(screen.facts(rows))


def compare(
    hands: Annotated[list[str], Argument(metavar="HAND", help="Each player's cards.")],
    board: options.Board = "",
    game: options.Game = "holdem",
    as_json: options.Json = False,
) -> None:
    """Who wins a showdown, and by what.

    \b
    Examples:
      pokerodds compare AhKh QsQc --board Kd9s7h4c2d
      pokerodds compare 7c5d4h3s2c 8d6c4s3h2d --game deuce7
    """
    rules = find_game(game)
    if len(hands) < 2:
        raise po.DealError("compare needs at least two hands; to name one, use `pokerodds rank`")
    high = po.winners(hands, board, game)
    low = po.winners(hands, board, game, low=True) if rules.low else None
    best = [po.best_hand(hand, board, game) for hand in hands]
    if as_json:
        print_json(game=rules.name, winners=high, low_winners=low, hands=best)
        return
    blocks = [
        _half(
            "Hand" if low is None else "High",
            hands,
            best,
            high,
            "the high half" if low else "the pot",
        )
    ]
    if low:
        blocks.append(_half("Low", hands, [hand.low for hand in best], low, "the low half"))
    elif low is not None:
        blocks.append("Nobody has a low, so the high hand takes all.")
    screen.show(screen.spot(rules.name, board, ""), *blocks)


def _half(
    heading: str,
    players: list[str],
    hands: "Sequence[po.Hand | None]",
    won: tuple[int, ...],
    prize: str,
) -> RenderableType:
    rows = [
        [
            screen.faint(str(seat + 1)),
            screen.cards(text),
            screen.cards(hand.cards) if hand else "",
            Text(hand.name if hand else "no low", "bold" if seat in won else ""),
        ]
        for seat, (text, hand) in enumerate(zip(players, hands, strict=True))
    ]
    numbers = listing([str(seat + 1) for seat in won])
    verdict = (
        f"Player {numbers} wins {prize}" if len(won) == 1 else f"Players {numbers} split {prize}"
    )
    ranked = sorted(filter(None, hands), reverse=True)
    margin = f": {_margin(ranked[0], ranked[len(won)])}" if len(ranked) > len(won) else ""
    table = screen.table(["", "Player", "Best five", heading], rows, "><<<")
    return Group(table, "", Text.assemble((verdict, "bold"), f"{margin}."))


def _margin(winner: "po.Hand", loser: "po.Hand") -> str:
    if winner.category != loser.category:
        return f"{winner.category.label} beats {loser.category.label}"
    pairs = zip(winner.shape, loser.shape, strict=True)
    (own, count), (other, _) = next(pair for pair in pairs if pair[0] != pair[1])
    if count > 1:
        return f"{RANKS[own] * count} beats {RANKS[other] * count}"
    place = "the kicker" if winner.shape[0][1] > 1 else "the first card that differs"
    return f"{RANKS[own]} beats {RANKS[other]} on {place}"
