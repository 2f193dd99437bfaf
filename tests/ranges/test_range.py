import pickle
import random
import re
import warnings
from itertools import combinations

import pytest

import pokerodds as po
from pokerodds import Range
from support import NAMES, cases, reference

ROWS = cases("ranges.tsv", "\t")
PIO_ORDER = [NAMES[high] + NAMES[low] for high in range(52) for low in range(high)]
MESSAGES = {
    "": "is empty",
    "AA,XYZ,KK": "'XYZ' is not a hand",
    "AAs": "a pair cannot be suited",
    "AhAh": "the same card twice",
    "A5s-K2s": "not on one line",
    "AKs-AQo": "differ in suitedness",
    "KK:50": "write KK:0.5 or KK:50%",
    "KK:0,5": "decimal comma",
    "KK:-1": "negative weight",
    "KK:nan": "'nan' is not a weight",
    "[50]KK": "never closed",
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: ascii(row["text"]))
def test_ranges_as_people_write_them(row):
    if row["combos"] == "error":
        with pytest.raises(po.RangeError, match=re.escape(MESSAGES[row["text"]])):
            Range(row["text"])
        return
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        hands = Range(row["text"])
    assert [warning.filename for warning in caught] == ([__file__] if "warn" in row["note"] else [])
    assert (len(hands), hands.weight) == (int(row["combos"]), pytest.approx(float(row["weight"])))
    assert Range(str(hands)) == hands


@pytest.mark.parametrize(
    ("text", "expanded"),
    [
        ("QQ+", "AA,KK,QQ"),
        ("44-", "44,33,22"),
        ("KTs+", "KQs,KJs,KTs"),
        ("A4o-", "A4o,A3o,A2o"),
        ("J9s-75s", "J9s,T8s,97s,86s,75s"),
        ("4x", "43,42"),
        ("AKs", "AsKs,AhKh,AdKd,AcKc"),
        ("AhK", "AhKs,AhKh,AhKd,AhKc"),
        ("[Ah Kh]", "AhKh"),
        ("Ah, Kh", "AhKh"),
        ("1010", "TT"),
        ("Qxs+", "A2s+,K2s+,Q2s+"),
        ("Kxo+", "A2o+,K2o+"),
        ("AxKx,QxTy,9x9y", "AKs,QTo,99"),
        ("AxJx+", "AJs+"),
        ("99o+", "99+"),
        ("QJ-98s", "QJs-98s"),
        ("A5o-A2", "A5o-A2o"),
        ("Any Two Cards:0.5,AA", "random:0.5,AA"),
        ("AA # not KK\nQQ#  or JJ\n#\n## heading\nTT", "AA,QQ,TT"),
        ("ace of hearts, king of hearts", "AhKh"),
        ("22 33\n76", "22,33,76s,76o"),
        ("\ufeffAA\r\nKK\r\n", "AA,KK"),
        ('"AA,KK"', "AA,KK"),
        ("AA:1,22,33:0.5", "AA,22,33:0.5"),
        ("AA:0,55:0.5", "55:0.5"),
        ("{100:AA,72:22,33},KK", "AA,KK,22:0.72,33:0.72"),
        ("50:AA,KK,25:44", "AA:0.5,KK:0.5,44:0.25"),
        ("[50]AA,0.5(KK,QQ:50%)[/50]", "AA:0.5,KK:0.25,QQ:0.125"),
        ("AA:1e-3", "AA:0.001"),
        ("50:99,88", "99:0.5,88:0.5"),
        ("AKs 55 76s\n75", "AKs,55,76s,75"),
        ({"AA": 1, "AKs": 0.5, (50, 46): 1}, "AA,AKs:0.5,AhKh"),
    ],
    ids=ascii,
)
def test_shorthand_means_these_hands(text, expanded):
    assert Range(text) == Range(expanded)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("KK:0,55", "decimal comma"),
        ("KK:12,5%", "decimal comma"),
        ("22,5%", "decimal comma"),
        ("55:75", "write 55:0.75 or 55:75%"),
        ("AA@0.5", "could be a share or a percentage"),
        ("AA@150", "above 100%"),
        ("QQ+, AKs 50%", "write AKs:50%"),
        ("AKs 75, AQs 25", "write AKs:75%"),
        ("AA\t55\nKK\t100", "could be a weight"),
        ("AA 0.5", "write AA:0.5"),
        ("AA:", "is not a weight"),
        ("AA:0.5:0.5", "does not belong"),
        ("AA:1e-13", "less than the limit"),
        ("[50]AA[/25]", "opened at 50"),
        ("AA)", "closes nothing"),
        ("(AA)", "needs a weight"),
        ("!AA:0.5", "takes no weight"),
        ("#Range0#AA,#Range1#KK", "second range"),
        ("AA,Kh", "is one card"),
        ("AKd", "second card alone; write AKs, AKo or KdA"),
        ("AA-AKs", "not on one line"),
        ("2x", "holds no hand"),
        ("120%", "more than all hands"),
        ("0.1%", "too narrow"),
        ("1 " * 1325, "1,325 weights, but needs 1,326"),
        ("0.5(" * 21 + "AA" + ")" * 21, "the limit is 20"),
        ("AA," * 40_000, "the limit is 100,000"),
        (None, "is not a range"),
        ({"AhKhQh": 1}, "is not a hand"),
        ({"AhKh": 2}, "from 0 to 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_doubtful_text_is_refused(text, says):
    with pytest.raises(po.RangeError, match=re.escape(says)):
        Range(text)


def test_an_error_points_at_its_culprit():
    with pytest.raises(po.RangeError) as caught:
        Range("22+," * 20 + "AQz," + "A2s+," * 20)
    _, excerpt, pointer = str(caught.value).splitlines()
    assert excerpt[pointer.index("^") :][: pointer.count("^")] == "AQz"


def test_pios_list_of_weights():
    assert PIO_ORDER[:4] == ["2d2c", "2h2c", "2h2d", "2s2c"]
    weights = [random.Random(combo).choice([0, 1, 0.25, 1e-05]) for combo in PIO_ORDER]
    expected = {combo: w for combo, w in zip(PIO_ORDER, weights, strict=True) if w}
    assert dict(Range(" ".join(map(str, weights)) + "\n")) == expected


def test_percentages_take_the_best_hands_against_three():
    top, equity = Range("15%"), {combo: po.odds(combo, "", 3).equity for combo in PIO_ORDER}
    assert abs(len(top) - 0.15 * 1326) <= 6
    assert min(equity[combo] for combo in top) > max(equity[c] for c in equity if c not in top)
    assert Range("5%-10%") == Range("5-10%") == Range("10%") - Range("5%")
    assert len(Range("100%")) == 1326


def test_set_operations_follow_the_weights():
    one, other = Range("AA,KK:0.7,QQ:0.2"), Range("KK:0.4,QQ,JJ")
    assert one | other == Range("AA,KK:0.7,QQ,JJ")
    assert one & other == Range("KK:0.4,QQ:0.2")
    assert one - other == Range("AA,KK:0.3")
    assert one - "AA" - one == Range(str(one - one)) == Range({})


def test_a_range_is_an_immutable_mapping():
    hands = Range("AKs:0.5")
    assert list(hands) == ["AsKs", "AhKh", "AdKd", "AcKc"]
    assert (hands["Kh Ah"], hands.get("AhKd"), [50, 46] in hands) == (0.5, None, True)
    assert {hands: 1}[pickle.loads(pickle.dumps(hands))] == 1
    assert ("AKs" in hands, "AK" in hands, str(hands - hands)) == (True, False, "none")
    assert repr(hands) == "Range('AKs:0.5')"


@pytest.mark.parametrize(
    "shortest",
    [
        "random",
        "22+",
        "QQ+,AK",
        "99-66,22",
        "AJ+,KTs+,A5o-A2o",
        "A2s+,ATo+",
        "JTs-76s,54s",
        "AA,AhKh:0.5",
    ],
)
def test_a_range_prints_in_shortest_form(shortest):
    assert str(Range(dict(Range(shortest)))) == shortest


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
def test_any_range_prints_and_parses_back(game):
    rng, ranks = random.Random(1), "AKQJT98765432"[: 13 if game == "holdem" else 9]
    hands = [r + r for r in ranks] + [a + b + s for a, b in combinations(ranks, 2) for s in "so"]
    for _ in range(150):
        weights = [1, 1, 1, 0.5, rng.random()][: rng.randint(1, 5)]
        items = rng.sample(hands, rng.randint(1, len(hands)))
        items += rng.sample(list(Range("random", game)), rng.choice([0, 0, 5]))
        original = Range(",".join(f"{item}:{rng.choice(weights)}" for item in items), game)
        assert Range(str(original), game) == original


def test_short_deck_ranges_use_36_cards():
    sizes = [
        len(Range(text, "shortdeck")) for text in ("random", "66+", "A6s+", "88-", "Ah*", "Ax")
    ]
    assert sizes == [630, 54, 32, 18, 35, 128]
    for text in ("55", "22+", "A5s+", "Ah2h", "15%"):
        with pytest.raises(po.RangeError, match="shortdeck"):
            Range(text, "shortdeck")


def test_pokerstoves_ranges_parse_and_print_no_longer():
    for line in reference("ranges-pokerstove.txt").splitlines():
        assert Range(str(Range(line))) == Range(line)
        assert len(str(Range(line))) <= len(line.replace(" ", ""))


def test_equilabs_weights_last_until_the_next():
    texts = re.findall(r"\{.*\}", reference("ranges-equilab.ini"))
    assert len(texts) == 79
    for text in texts:
        expected = {}
        for item in text[1:-1].split(","):
            if ":" in item:
                percent, item = item.split(":")
            expected |= dict.fromkeys(Range(item), int(percent) / 100)
        assert dict(Range(text)) == expected


def test_a_range_by_combo_equals_its_shorthand():
    assert Range(reference("range-by-combo.txt")) == Range(reference("range-by-combo-compact.txt"))


@pytest.mark.parametrize(
    ("text", "means", "says"),
    [
        ("QJs+", "AKs-QJs", "as QJs alone"),
        ("5.9%, 22+", "22+", "label"),
        ("22+, 5.88%", "22+", "label"),
        ("0.3%, AKs", "AKs", "label"),
        ("2.9%, 22+:0.5", "22+:0.5", "label"),
        ("AA@100,KK@100,22+@10", "22+:0.1", "whole weight of 'AA' and 'KK'"),
        ("AK,AKs:0.5,AKo:0.25", "AKs:0.5,AKo:0.25", "whole weight of 'AK'"),
        ("!KK,QQ+", "QQ+", "whole weight of '!KK'"),
        ("AA,QQ+!A*", "KK,QQ", "'!A*' removes"),
        ("AA, JJ+ !A*!J*, 22", "KK,QQ,22", "'!A*' removes"),
    ],
)
def test_text_that_other_tools_read_otherwise_warns(text, means, says):
    for _ in range(2):  # the second time, its items are remembered
        with pytest.warns(po.RangeWarning, match=re.escape(says)):
            assert Range(text) == Range(means)


@pytest.mark.parametrize(
    "text",
    ["7.5%,22+", "AA,QQ+", "KK,QQ+!A*", "AA,QQ+,!A*", "KK QQ !A*", "AA,KK,!KK", "AA,QQ+!A*,AA"],
)
def test_text_that_every_tool_reads_alike_does_not_warn(text):
    with warnings.catch_warnings(action="error"):
        assert Range(text)


def test_whatever_is_in_a_range_has_a_weight():
    hands = Range("AA,AKs:0.5,AhKh")
    assert (hands["AA"], hands["AKs"], hands.get("AK"), hands.get("none")) == (1, 0.625, None, None)
    assert [key in hands for key in ("AA", "AKs", "AK", "none")] == [True, True, False, False]
