import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import pokerodds as po
from pokerodds.base.jobs import Runner
from pokerodds.cards.card import card_set
from pokerodds.cards.combos import STARTING_HANDS, StartingHand
from pokerodds.cards.suits import ALL_ISOMORPHIC, relabelled
from pokerodds.rules.shape import HIGH
from pokerodds.tables import tablefile
from pokerodds.tables.omaha_order import EQUITY_SCALE, ORDERED_GAMES, order_fields
from pokerodds.tables.preflop import matchup_wins, odds_fields
from support import ROOT, python, text
from tablegen import omaha, preflop, rankings

ACES = StartingHand(12, 12, False)


def test_a_build_mends_missing_and_damaged_tables_with_the_same_bytes(tmp_path):
    (tmp_path / "holdem.msgpack").write_bytes(b"damaged")
    build = "-m", "tablegen", "rankings", "--folder", tmp_path
    options = {"cwd": ROOT, "env": {"POKERODDS_DATA": str(tmp_path)}}
    check = python(*build, "--check", **options)
    assert (check.returncode, "differs from a fresh build" in check.stderr) == (1, True)
    assert python(*build, **options).returncode == 0
    built = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(built) == 6
    assert built == {name: (ROOT / "data" / name).read_bytes() for name in built}


def test_a_build_checks_what_it_made(monkeypatch):
    flush_table = rankings._flush_table
    monkeypatch.setattr(rankings, "_flush_table", lambda *a: flush_table(*a).clip(0, 7461))
    with pytest.raises(rankings.BuildError, match="disagrees with the rules"):
        rankings.build(HIGH)


def committed_row(hand):
    tables = odds_fields() | {"wins": matchup_wins()}
    return {f: tables[f][hand.row * size :][:size] for f, size in preflop._ROW_SIZES.items()}


def test_a_preflop_build_resumes_on_any_executor_and_equals_the_committed_tables(tmp_path):
    for hand in STARTING_HANDS:
        saved = tablefile.pack(str(hand), committed_row(hand))
        (tmp_path / f"{hand}.msgpack").write_bytes(saved[:-9] if hand == ACES else saved)
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        built = preflop.build(tmp_path, Runner(executor=executor))
    for name, fields in built.items():
        assert tablefile.pack(name, fields) == (ROOT / "data" / f"{name}.msgpack").read_bytes()


@pytest.mark.parametrize("hole", ["Jh9h", "Kd4s"])
def test_a_sample_of_the_odds_table_equals_counting(hole):
    """Past nine opponents the table is not used."""
    assert po.odds_table(hole, "", range(1, 11))[:9] == po.odds_table(hole)


def test_a_sample_of_the_match_ups_equals_enumerating():
    rng = random.Random(1)
    for _ in range(200):
        cards = rng.sample(range(52), 4)
        players = [text(cards[:2]), text(cards[2:])]
        table, computed = (po.equity(players, categories=wanted) for wanted in (False, True))
        assert [(p.win, p.tie) for p in table.players] == [(p.win, p.tie) for p in computed.players]


def test_an_omaha_build_resumes_and_equals_the_committed_order(tmp_path):
    fields, size = order_fields(), 2 * omaha.PART
    for number, name in list(enumerate(omaha._NAMES))[:-1]:
        part = {game: fields[game][number * size :][:size] for game in ORDERED_GAMES}
        (tmp_path / f"{name}.msgpack").write_bytes(tablefile.pack(name, part))
    ((name, built),) = omaha.build(tmp_path, Runner()).items()
    assert tablefile.pack(name, built) == (ROOT / "data" / f"{name}.msgpack").read_bytes()


@pytest.mark.parametrize("game", ORDERED_GAMES)
def test_the_omaha_order_gives_a_random_hand_a_quarter(game):
    hands = omaha.class_hands()
    sizes = [len(set(relabelled(card_set(hand), ALL_ISOMORPHIC))) for hand in hands.tolist()]
    equities = np.frombuffer(order_fields()[game], "<u2") / EQUITY_SCALE
    assert np.average(equities, weights=sizes) == pytest.approx(0.25, abs=3e-5)
