"""pokerodds rank, and pokerodds compare"""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument

import pokerodds as po
from pokerodds.base.display import Record
from pokerodds.base.errors import listing
from pokerodds.cards.notation import RANKS
from pokerodds.rules.games import find_game
from pokerodds.tables.rankings import top_strength
from pokerodds.views.blocks import Block, Column, Facts, Table, label_column, spot_facts
from pokerodds.views.words import Line, bold, card_line, line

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
    low = line(f"{hand.low}: ", card_line(hand.low.cards)) if hand.low else "none"
    rows: dict[str, str | Line | None] = {
        "Hand": bold(hand.name),
        "Best five": card_line(hand.cards),
        "Shape": " ".join(f"({RANKS[rank]}, {count})" for rank, count in hand.shape),
        "Strength": f"{hand.strength:,} of {top_strength(rules.high.name):,}{kev}",
        "Low": low if rules.low else None,
    }
    screen.show(Facts(rows))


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
    blocks: list[Block] = [
        *_half(
            "Hand" if low is None else "High",
            hands,
            best,
            high,
            "the high half" if low else "the pot",
        )
    ]
    if low:
        blocks += _half("Low", hands, [hand.low for hand in best], low, "the low half")
    elif low is not None:
        blocks.append(line("Nobody has a low, so the high hand takes all."))
    screen.show(spot_facts(rules.name, board, ""), *blocks)


def _half(
    heading: str,
    players: list[str],
    hands: "Sequence[po.Hand | None]",
    won: tuple[int, ...],
    prize: str,
) -> list[Block]:
    rows: list[Record] = [
        {
            "seat": seat + 1,
            "player": text,
            "five": hand.cards if hand else (),
            "name": (bold if seat in won else line)(hand.name if hand else "no low"),
        }
        for seat, (text, hand) in enumerate(zip(players, hands, strict=True))
    ]
    numbers = listing([str(seat + 1) for seat in won])
    verdict = (
        f"Player {numbers} wins {prize}" if len(won) == 1 else f"Players {numbers} split {prize}"
    )
    ranked = sorted(filter(None, hands), reverse=True)
    margin = f": {_margin(ranked[0], ranked[len(won)])}" if len(ranked) > len(won) else ""
    cards = [
        label_column("player", "Player", card_line),
        label_column("five", "Best five", card_line),
    ]
    table = Table(
        [Column("seat", style="faint"), *cards, label_column("name", heading, line)], rows
    )
    return [table, line(bold(verdict), f"{margin}.")]


def _margin(winner: "po.Hand", loser: "po.Hand") -> str:
    if winner.category != loser.category:
        return f"{winner.category.label} beats {loser.category.label}"
    pairs = zip(winner.shape, loser.shape, strict=True)
    (own, count), (other, _) = next(pair for pair in pairs if pair[0] != pair[1])
    if count > 1:
        return f"{RANKS[own] * count} beats {RANKS[other] * count}"
    place = "the kicker" if winner.shape[0][1] > 1 else "the first card that differs"
    return f"{RANKS[own]} beats {RANKS[other]} on {place}"
