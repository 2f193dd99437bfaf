import csv
import io
import random
from pathlib import Path

import pytest

import pokerodds as po
from support import text


@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("omaha8", 4)])
def test_rows_in_bulk_equal_each_row_alone_and_keep_their_errors(cli, game, size):
    rng, rows = random.Random(game), []
    villains = ["AA,KK", "random", "AA / flop: pair+", "AZ", None] if size == 2 else ["AAK", None]
    for at in range(100 * len(villains)):
        cards = rng.sample(range(28, 52), size + 5)
        villain = villains[at % len(villains)] or text(rng.sample(range(52), size))
        board = cards[size - (at % 31 == 0) :][: rng.choice([4, 5, 5])]
        rows.append([text(cards[:size]), text(board), villain, rng.choice(["", "", "AsAh"])])
    with Path("in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["hand", "board", "villain", "dead"], *rows])
    found = list(csv.DictReader(io.StringIO(cli(f"batch in.csv --game {game}").out)))
    for (hand, board, villain, dead), row in zip(rows, found, strict=True):
        try:
            hero = po.equity([hand, villain], board, dead, game).players[0]
        except po.PokerError as error:
            expected = str(error)
        else:
            expected = pytest.approx([hero.win, hero.tie, hero.equity], abs=1e-11)
        assert (row["error"] or [float(row[k]) for k in ("win", "tie", "equity")]) == expected


def test_a_mostly_mistyped_street_is_its_rows_error(cli):
    Path("in.csv").write_text("hand,flop,turn\n" + "".join(f"AhKh,Kd9h4h,2{s}\n" for s in "xyh"))
    rows = list(csv.DictReader(io.StringIO(cli("batch in.csv").out)))
    assert [row["category"] for row in rows] == ["", "", "flush"]
    assert "2x" in rows[0]["error"]


def test_of_two_villain_columns_the_filled_one_is_read(cli):
    Path("in.csv").write_text("hand,board,villain_hand,villain\nAhKh,Kd9h4h,,QQ+\n")
    assert ",0.71" in cli("batch in.csv --vs random").out


@pytest.mark.parametrize("stacks", ["$1,250", "$1,250, $400, $5"])
def test_a_comma_in_money_never_parts_two_stacks(cli, stacks):
    players = "AA KK" if stacks == "$1,250" else "AA KK QQ JJ"
    assert "a number for each player" in cli(f"equity {players} --stacks", stacks).err
