import re

import pytest

import pokerodds as po
from support import reference

EQUILAB = """[Userdefined]
User-defined ranges
.Cash
..Open
...BU {100:22+}
...#1 pick {100:AA}
..3bet
...BU {100:QQ+,50:AKs}
...Empty {}
.Twice {100:KK}
.Twice {100:QQ}
"""


@pytest.mark.parametrize(
    ("name", "means"),
    [
        ("Cash/Open/BU", "22+"),
        ("3bet/bu", "QQ+,AKs:0.5"),
        ("#1 pick", "AA"),
        ("Empty", "none"),
        ("Twice (2)", "QQ"),
    ],
)
def test_a_range_goes_by_its_name_or_its_path(read, name, means):
    assert read(EQUILAB, name) == po.Range(means)


@pytest.mark.parametrize(
    "content",
    [
        "AA\n1.0;2100.0\nAKs\n0.5;-31.5\n72o\n0.0;-40.0",
        "AA\n1;2100\n\nAKs\n0,5;-31,5\n",
        "AA\n1.0;1\n(AK)\n5.0E-1;2\n",
        "AA,1.0,2100.0\nAKs,0.5,-31.5\n",
        'Hand,Weight,EV\n"AA","1","2,100.0"\n"AKs","0.5",""\n,,\n',
        "combo;weight;ev\nAA;1;2100\nAKs;0,5;-3,1\n",
        "AA\t1\nAKs\t0.5\n",
        "#Range0#AA,\nAKs:0.5\n",
        "#Type#NoLimit\n#Range0#AA,AKs:0.5\n#Pot#40\n",
        "# set_range_oop QQ\nset_range_ip AA,AKs:0.5\n",
    ],
    ids=range(10),
)
def test_a_file_with_one_range_needs_no_name(read, content):
    assert read(content) == po.Range("AA,AKs:0.5")


@pytest.mark.parametrize("content", ["AA,22\nKK,33\n", "AA\n22\nKK\n33\n", "AA, 1010\nKK, 22\n"])
def test_pairs_are_not_taken_for_weights(read, content):
    assert read(content) == po.Range(content)


@pytest.mark.parametrize(
    ("content", "name", "says"),
    [
        (
            EQUILAB,
            None,
            "holds 6 ranges; choose with name=: 'Cash/Open/BU', '#1",
        ),
        (EQUILAB, "BU", "2 ranges named 'BU'"),
        (EQUILAB, "CO", "no range named 'CO'"),
        ("#Range0#AA\n#Range1#KK\n", None, "'Range0' or 'Range1'"),
        ("AA,KK", "BU", "one range and no names"),
        ("AA\n1.0;2\nKK\n1.0;2\nQQ\n", None, "line 5"),
        ("AA,1.0,2\nKK,50,2\n", None, "line 2"),
        ("AA,ZZ", None, "saved': 'ZZ' is not a hand"),
    ],
    ids=range(8),
)
def test_a_doubtful_file_is_refused(read, content, name, says):
    with pytest.raises(po.RangeError, match=re.escape(says).replace("saved'", ".*")):
        read(content, name)


def test_every_range_of_a_real_equilab_file_opens_by_its_name(read):
    content, folders, opened = reference("ranges-equilab.ini"), {}, 0
    names = re.findall(r"^(\.+)([^{\n]*?) *(\{.*)?$", content, re.MULTILINE)
    for dots, name, hands in names:
        folders[len(dots)] = name
        if hands:
            repeats = sum(other == name for _, other, other_hands in names if other_hands) > 1
            path = "/".join(folders[depth] for depth in range(1, len(dots) + 1))
            assert read(content, path if repeats else name) == po.Range(hands)
            opened += 1
    assert opened == 79
