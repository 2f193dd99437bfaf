"""The views of equity, of an all-in, and of the next card."""

from collections.abc import Mapping, Sequence

from pokerodds.analysis.all_in import AllIn
from pokerodds.analysis.equity import Equity, HandEquity
from pokerodds.analysis.outs import CardsByCategory, Outs
from pokerodds.base.display import Record
from pokerodds.cards.card import Cards, parse_cards
from pokerodds.rules.games import find_game

from .blocks import (
    BarColumn,
    Block,
    Column,
    Facts,
    Table,
    Together,
    label_column,
    method_line,
    percent_column,
)
from .chances import category_tables
from .heat import HeatGrid, around, card_grid, equity_heat
from .pictures import Picture
from .words import (
    Line,
    amount,
    bold,
    card_line,
    line,
    percent,
    player_line,
    plural,
    signed,
    spot_title,
)


def equity_table(result: Equity, players: Sequence[str]) -> Table:
    split = result.players[0].low is not None
    parts = ("high", "low", "scoop") if split else ("win", "tie")
    keys = ("equity", "win", "tie", *(parts if split else ()), "stderr")
    rows: list[Record] = [
        {"seat": number, "player": text} | {key: getattr(one, key) for key in keys}
        for number, (text, one) in enumerate(zip(players, result.players, strict=True), 1)
    ]
    shares = [percent_column("equity", style="bold"), *map(percent_column, parts)]
    return Table([*_who(), *shares, BarColumn("equity", 40 - 10 * len(parts))], rows)


def _who() -> list[Column]:
    return [Column("seat", style="faint"), label_column("player", "Player", player_line)]


def equity_details(result: Equity) -> list[Block]:
    """The categories and the combos, where they were asked for."""
    numbered = {f"Player {number}": one for number, one in enumerate(result.players, 1)}
    blocks: list[Block] = [
        *category_tables({name: one.categories for name, one in numbered.items()}, result.game)
    ]
    for name, one in numbered.items():
        if one.combos is not None and len(one.combos) > 1:
            rows = sorted(hand_rows(one.combos), key=lambda row: -row["equity"])
            shares = [
                *map(percent_column, ("equity", "win", "tie")),
                percent_column("chance", "Held"),
            ]
            blocks.append(Table([label_column("hand", name, card_line), *shares], rows))
    return blocks


def hand_rows(hands: Mapping[str, HandEquity]) -> list[Record]:
    return [{"hand": name, **vars(one)} for name, one in hands.items()]


def equity_method(result: Equity) -> Line:
    return method_line(result, max(one.stderr for one in result.players))


def chips_table(result: AllIn, players: Sequence[str]) -> Table:
    rows: list[Record] = [
        {"seat": number, "player": text, "stack": one.chips - one.ev, **vars(one)}
        for number, (text, one) in enumerate(zip(players, result.players, strict=True), 1)
    ]
    chips = [
        Column("stack", "Stack", amount),
        Column("chips", "Expects", "{:,.2f}".format),
        Column("ev", "Gain", signed, style="bold"),
    ]
    errors = [] if result.exact else [Column("stderr", "Error", "{:,.2f}".format)]
    return Table([*_who(), *chips, *errors], rows)


def pots_table(result: AllIn) -> Table:
    rows = list[Record]()
    for number, pot in enumerate(result.pots):
        name = "unmatched" if len(pot.seats) == 1 else f"side {number}" if number else "main"
        for at, (seat, equity) in enumerate(zip(pot.seats, pot.equities, strict=True)):
            heading = {"pot": "" if at else name, "amount": "" if at else amount(pot.amount)}
            rows.append(
                {**heading, "seat": seat + 1, "equity": equity, "chips": equity * pot.amount}
            )
    columns = [label_column("pot", "Pot"), Column("amount", "Chips"), Column("seat", "Player")]
    return Table(
        [
            *columns,
            percent_column("equity"),
            Column("chips", "Takes", "{:,.2f}".format),
            BarColumn("equity", 20),
        ],
        rows,
    )


def outs_grid(result: Outs, board: Cards) -> HeatGrid:
    colour = around(result.equity)
    values = {card: equity_heat(equity, colour(equity)) for card, equity in result.equities.items()}
    street = {3: "turn", 4: "river"}.get(len(parse_cards(board)), "next")
    return card_grid(
        values,
        ("worse than now", "better than now"),
        f"Equity in % after each {street} card.",
        result.game,
    )


def outs_picture(result: Outs, players: Sequence[str], board: Cards) -> Picture:
    grid = outs_grid(result, board)
    return Picture(
        spot_title(players, board), f"{grid.caption} It is {percent(result.equity)} now.", grid
    )


def outs_blocks(result: Outs, board: Cards, unseen: int) -> list[Block]:
    def listed(
        groups: CardsByCategory | None, noun: str, effect: str, otherwise: str = ""
    ) -> Block:
        count = sum(map(len, (groups or {}).values()))
        if not groups:
            return bold(otherwise) if otherwise else None
        high = ", for the high hand" if find_game(result.game).splits_pot else ""
        heading = line(
            bold(plural(count, noun)),
            f" of {unseen}{' cards' * (noun != 'card')} "
            f"({percent(count / unseen, 1)}){effect}{high}",
        )
        return Together(
            [
                heading,
                Facts({category.label: card_line(cards) for category, cards in groups.items()}),
            ]
        )

    ahead = result.standing == "ahead" and result.threats is not None
    no_outs = "No outs: no one card puts you ahead." * (result.standing in ("behind", "tied"))
    return [
        line(
            "Equity now: ",
            bold(percent(result.equity)),
            f", and {result.standing}" if result.standing else "",
        ),
        outs_grid(result, board),
        listed(result.outs, "out", "", no_outs),
        listed(result.ties, "card", " would only tie"),
        listed(
            result.threats, "card", " would put you behind", "No one card puts you behind." * ahead
        ),
        method_line(result, max(result.stderrs.values())),
    ]


def outs_rows(result: Outs) -> list[Record]:
    groups = {"out": result.outs, "tie": result.ties, "threat": result.threats}
    effects = {
        card: effect
        for effect, own in groups.items()
        for cards in (own or {}).values()
        for card in cards
    }
    return [
        {
            "card": str(card),
            "equity": equity,
            "stderr": result.stderrs[card],
            "chance": result.chances[card],
            "effect": effects.get(card, ""),
        }
        for card, equity in result.equities.items()
    ]
