"""Any input gives a result or a PokerError. Seeded and quick here; `make fuzz` tries far more."""

import io
import os
import re
from contextlib import redirect_stderr, suppress
from functools import partial

import msgpack
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pokerodds as po
from pokerodds.cli.main import run
from pokerodds.core.ranking import plain_cards
from pokerodds.rules.games import GAMES
from pokerodds.tables import tablefile
from support import NAMES, SAMPLES, SESSION

EXAMPLES = int(os.environ.get("POKERODDS_FUZZ", 0))
fuzz = settings(
    max_examples=EXAMPLES or 150,
    derandomize=not EXAMPLES,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def unless_refused(error, function, *arguments):
    """What one call gives, or None if it raises that error. Nothing else may hide behind it."""
    try:
        return function(*arguments)
    except error:
        return None


def soup(*pieces):
    """Text that is mostly made of meaningful pieces, which gets far deeper than random text."""
    piece = st.sampled_from([part for words in pieces for part in words])
    return st.lists(st.one_of(piece, piece, piece, st.characters()), max_size=12).map("".join)


CARD_TEXT = soup(NAMES, "AKT2hs ,[]♥\ufe0f", ["10", "ace of ", "clubs", "DK", "|", "-", "/"])
RANGE_TEXT = soup(
    ["Kx+", "AxKy", "99o", "QJ-98s", "5.9%", "any two", "# "],
    "AA AKs 76s+ 22 A5s-A2s AhKh Ax A* random 15% 5%-10% #Range0# AA** JT98ds AsKsQdJd".split(),  # noqa: SIM905
    ":0.5 :50% @25 [50] [/50] 0.5( 75: 1e-9 1e999 :0 10 ² ٣".split(),  # noqa: SIM905
    ",,, ;:+-–!(){}[]%.*xso0159\n",
)
CARDS = st.lists(st.integers(0, 51), max_size=7, unique=True)
ARRAYS = st.sampled_from([np.array(3), np.array([1, 2]), np.zeros((2, 2)), np.array(["x"])])
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.binary(max_size=8)
    | CARD_TEXT
    | ARRAYS,
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(CARD_TEXT, inner, max_size=2),
    max_leaves=8,
)


@fuzz
@given(CARD_TEXT | JUNK | CARDS)
def test_the_compiled_and_the_python_reader_of_cards_agree(cards):
    try:
        parsed = po.parse_cards(cards)
    except po.CardError:
        with pytest.raises(po.PokerError):
            po.evaluate(cards)
    else:
        assert plain_cards(cards) in (None, bytes(parsed))
        for plain in ("".join(map(str, parsed)), " ".join(map(str, parsed)).upper(), list(parsed)):
            assert plain_cards(plain) == bytes(parsed)


@fuzz
@given(RANGE_TEXT, st.sampled_from(["holdem", "shortdeck"]))
def test_a_range_is_refused_or_prints_back(text, game):
    try:
        hands = po.Range(text, game)
    except po.RangeError:
        return
    assert po.Range(str(hands), game) == hands
    assert all(0 < weight <= 1 for weight in hands.values())


@fuzz
@given(
    soup(
        ["AA", "KK", "Ah", "xxyy", "RROO", "JT98-", "T8+", "[A-Q]", "$ds", "$W", "15%", "ppt:"],
        ["@50", ":0.5", "AA**", "JT98ss"],
        ",,::!(){}[]*-+xh5 ",
    )
)
def test_an_omaha_range_is_refused_or_prints_back(text):
    try:
        hands = po.Range(text, "omaha")
    except po.RangeError:
        return
    assert po.Range(str(hands), "omaha") == hands


@fuzz
@given(soup(["tp", "set", "fd", "nuts", "gutshot", "two pair", "board_plays"], ",,&!+() /:"))
def test_a_filter_is_refused_or_splits_the_range(text):
    hands = po.Range("random").keep("all", FLOP)
    try:
        kept = hands.keep(text, FLOP)
    except po.RangeError:
        return
    assert hands - kept == hands.keep(f"!({text.strip().rstrip(',')})", FLOP)


@fuzz
@given(soup(["2p+", "air", "missed_draw", "QJs", "A5s-A2s", "AhKh", ":0.3", ":50%"], ",,&!+():1"))
def test_a_filter_with_shares_and_hands_is_refused_or_keeps_a_part(text):
    hands = po.Range("22+,A2s+:0.5,QJs")
    if kept := unless_refused(po.RangeError, hands.keep, text, FLOP + "3c"):
        assert all(weight <= hands[hand] for hand, weight in kept.items())


@fuzz
@given(
    st.lists(
        RANGE_TEXT | CARDS | st.sampled_from(["AA", "QQ+", "random", "Ah"]), min_size=2, max_size=4
    ),
    st.just([]) | CARDS,
    st.just([]) | CARDS,
    st.sampled_from([game for game in GAMES if "5" not in game and "6" not in game])
    | st.just("holdem"),
)
def test_any_spot_is_refused_or_shares_out_one_pot(players, board, dead, game):
    try:
        result = po.equity(players, board, dead, game, samples=200, categories=True)
    except po.PokerError:
        return
    assert sum(player.equity for player in result.players) == pytest.approx(1)


FLOP, HANDS = "2c7d9hJs", ["AhKh", "QsQc"]
CALLS = [
    (po.Card, ["Ah"], {}),
    (po.Deck, [1, "holdem"], {}),
    (po.Range, ["AA", "holdem"], {}),
    (po.best_hand, ["AhKh", FLOP, "holdem"], {}),
    (po.winners, [HANDS, FLOP, "holdem"], {"low": False}),
    (po.odds, ["AhKh", FLOP, 2, ""], {"threads": 1, "progress": None, "executor": None}),
    (po.odds_table, ["AhKh", FLOP, [1, 2]], {"categories": False}),
    (po.equity, [HANDS, FLOP, "", "holdem"], {"method": "auto", "seed": 1, "stderr": None}),
    (po.equity, [HANDS, FLOP], {"categories": False, "combos": False}),
    (po.outs, [HANDS, FLOP], {}),
    (po.grid, [HANDS, FLOP], {}),
    (po.breakdown, ["AA", FLOP, "", None], {}),
    (po.chart, [1], {}),
    (po.pot_odds, [0.5, 100, 50], {}),
    (po.frequencies, [5], {"seed": None, "game": "holdem"}),
    (po.category_of, [1, "holdem"], {}),
    (po.category_many, [[1]], {}),
    (po.evaluate_many, [[[0, 1]], [[2, 3, 4]]], {"out": None}),
    (po.odds_many, [[[0, 1]], [[2, 3, 4]], 1], {}),
    (po.parse_many, [HANDS], {}),
    (po.format_many, [[[0, 1]]], {}),
    (po.deal_many, [3, 7], {"seed": 1, "dead": ""}),
    (po.Range("AA").keep, ["tp+", FLOP], {}),
    (po.Range("AA").__mul__, [0.5], {}),
    (po.Range.from_array, [np.ones(1326), "holdem"], {}),
    (po.flops, ["trips", "holdem"], {}),
    (po.flop_report, ["AA", ["2c7d9h"], "", "KK", None], {}),
    (po.side_pots, [[1, 2], (), 0], {}),
    (po.payouts, [HANDS, FLOP + "3c", [1, 2], 0, "holdem"], {}),
    (po.all_in, [HANDS, [1, 2], FLOP, "", 0, "holdem"], {}),
    (po.all_in, [HANDS, [1, 2], FLOP], {"second_board": FLOP, "outcomes": True}),
    (po.payouts, [HANDS, FLOP + "3c", [1, 2]], {"second_board": FLOP + "4d"}),
    (partial(po.review, SESSION), [None], {"threads": 1, "progress": None, "executor": None}),
    (po.replay, [next(po.read_histories(SESSION)), "AA", None], {}),
    (po.icm, [[3, 2, 1], [5, 3]], {}),
    (po.all_in, [HANDS, [1, 2], FLOP], {"prizes": [5, 3], "others": [4]}),
    (po.push_fold, [[2, 3], (0.5, 1), 0, 0, [5, 3], [4], {0: "AA"}, [1, 1], 0.5, None, 0, 1], {}),
    (po.push_fold, [[5, 3]], {"opened": {0: (2, "AA")}}),
    (po.combo_equities, ["AA", FLOP, "", None], {}),
    (po.combo_outcomes, [np.ones(1326), FLOP], {}),
    (po.equity_moments, [FLOP, None], {}),
    (po.equity_histograms, [FLOP, 5, "AA"], {}),
    (po.HandIndex, [[2, 3]], {}),
    (po.HandIndex([2]).index, [[[0, 1]]], {}),
    (po.HandIndex([2]).cards, [[3]], {}),
    (po.equity_many, [[np.array([[40, 41]]), "AA"], FLOP, "holdem"], {}),
]


@settings(fuzz, max_examples=EXAMPLES or 1500)
@given(st.sampled_from(CALLS), st.integers(0, 11), JUNK)
def test_junk_in_any_argument_raises_only_a_poker_error(call, place, junk):
    function, arguments, options = call
    given = dict(enumerate(arguments)) | options
    given[list(given)[place % len(given)]] = junk
    if function is po.deal_many and isinstance(given[0], int):
        given[0] %= 1000  # a large number is a fair request, but a slow one
    positional = [given.pop(at) for at in range(len(arguments))]
    with suppress(po.PokerError):
        function(*positional, **given)


@fuzz
@given(
    st.sampled_from(
        [
            "",
            "hand\n",
            "hand,board,opponents\n",
            "x;Hand;dead\r\n",
            "hand\tboard\n",
            "c1,c2,flop,turn,\n",
            '{"hand":',
            '{"hand":"AhKh"}\n',
        ]
    ),
    soup(
        ["AhKh", "2c3c4c", "AhKhQhJhTh", "hand", "3.0", "\r\n", "Ah", "AKs", '"AhKh"}'],
        ',,;\t\n\n"=\0[]{}',
    ),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.binary(max_size=2),
    st.sampled_from(["csv", "jsonl"]),
)
def test_any_file_is_ranked_or_refused(tmp_path, header, rows, encoding, tail, suffix):
    (tmp_path / "in").write_bytes((header + rows).encode(encoding, "replace") + tail)
    with redirect_stderr(io.StringIO()) as errors:
        status = run(["batch", str(tmp_path / "in"), "-o", str(tmp_path / f"out.{suffix}")])
    assert (status, "error: " in errors.getvalue()) in [(0, False), (2, True)]


@fuzz
@given(
    soup(
        ["[Userdefined]\n", ".a\n", "..b {100:AA}\n", "#Range0#", "#Range1#", "set_range_ip "],
        ["AA", "KK\n", "23(JA)\n", "QdQc4d3c", "0.5;1\n", ",1.0,2\n", "hand,", "# ", "\r\n"],
        '.{};,\t\n"',
    ),
    st.sampled_from([None, "b", "a/b", "Range0", "ip", ""]),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_any_saved_range_is_read_or_refused(tmp_path, content, name, encoding):
    (tmp_path / "saved").write_bytes(content.encode(encoding, "replace"))
    hands = unless_refused(po.PokerError, po.Range.read, tmp_path / "saved", name)
    if hands is not None:
        assert po.Range(str(hands)) == hands


HISTORIES = [re.findall(r"\w+|\W", path.read_text("utf-8")) for path in sorted(SAMPLES.iterdir())]
PIECE = st.sampled_from(
    ["", "\n", "0", "9" * 40, "1e999", "-1", "inf", "nan", "٣", "[]", "{}", "Ah"]
)


@settings(fuzz, max_examples=EXAMPLES or 600)
@given(
    st.sampled_from(HISTORIES), st.randoms(), st.lists(st.none() | PIECE | CARD_TEXT, max_size=4)
)
def test_any_damaged_history_is_skipped_or_balances(tmp_path, words, rng, changes):
    words = list(words)
    for change in changes:  # None is another word of the same file
        at = rng.choice([at for at, word in enumerate(words) if word.isalnum() or word == "\n"])
        words[at] = rng.choice(words) if change is None else change
    (tmp_path / "hands").write_bytes("".join(words).encode(errors="replace"))
    for hand in po.read_histories(tmp_path / "hands"):
        assert sum(seat.net for seat in hand.seats) == -hand.fees
        review = unless_refused(po.PokerError, po.review, tmp_path / "hands", hand.seats[0].name)
        for result in review, unless_refused(po.PokerError, po.replay, hand, "AA"):
            assert result is None or result._repr_html_()


ENVELOPE = msgpack.unpackb(tablefile.pack("t", {"field": b"1234"}))
PACKABLE = st.none() | st.integers(0, 9) | st.text(max_size=9) | st.binary() | st.lists(st.none())


@fuzz
@given(
    st.binary(max_size=40)
    | st.dictionaries(st.sampled_from(list(ENVELOPE)), PACKABLE).map(
        lambda d: msgpack.packb(ENVELOPE | d)
    )
    | st.dictionaries(st.just("field"), PACKABLE).map(lambda fields: tablefile.pack("t", fields))
)
def test_any_table_file_is_read_or_refused(tmp_path, data):
    (tmp_path / "t").write_bytes(data)
    fields = unless_refused(po.TableError, tablefile.read, "t", {"field": 4}, str(tmp_path / "t"))
    assert fields is None or len(fields["field"]) == 4
