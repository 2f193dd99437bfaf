"""Each site's way of writing a hand, on the project's samples and on real files."""

import csv
import io
import re
from datetime import datetime
from decimal import Decimal
from itertools import pairwise

import pytest

import pokerodds as po
from pokerodds.rules.games import GAMES
from support import SAMPLES, reference_histories, text

SITES = {
    "888.txt": ("888", "USD"),
    "coinpoker.txt": ("CoinPoker", "USDT"),
    "ggpoker.txt": ("GGPoker", "USD"),
    "hands.ohh": ("Lyra Club", "USD"),
    "hands.phhs": ("PHH", "USD"),
    "ignition.txt": ("Ignition", "USD"),
    "ipoker.xml": ("iPoker", "EUR"),
    "partypoker.txt": ("partypoker", "USD"),
    "pokernow.csv": ("PokerNow", "chips"),
    "pokernow.json": ("PokerNow", "chips"),
    "pokerstars.txt": ("PokerStars", "USD"),
    "winamax.txt": ("Winamax", "EUR"),
    "wpn.txt": ("WPN", "USD"),
}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize("name", SITES)
def test_every_format_gives_the_same_two_hands(saved, name):
    hands = po.read_histories(saved(sample(name), "any name.dat"))
    all_in, fold = hands
    rake = 0 if name.startswith("pokernow") else 1
    assert hands.skipped == []
    assert (all_in.id, all_in.site, all_in.unit) == ("101", *SITES[name])
    assert (all_in.game, all_in.big_blind) == ("holdem", 1)
    assert all_in.time == datetime(2026, 3, 7, 20, 15)
    assert {text(seat.cards): (seat.stack, seat.put_in, seat.net) for seat in all_in.seats} == {
        "AhKh": (50, 50, 70 - 3 * rake),
        "8c7c": (20, 20, -20),
        "QsQd": (100, 50, -50),
    }
    assert [(pot.amount, len(pot.seats)) for pot in all_in.pots] == [(60, 3), (60, 2)]
    assert (list(map(text, all_in.boards)), all_in.fees) == (["Kd9h4s2c3d"], 3 * rake)
    assert [seat.net for seat in fold.seats] == [-3, 3 - Decimal("0.3") * rake]
    assert {text(seat.cards): seat.position for seat in all_in.seats} == {
        "AhKh": "BTN",
        "8c7c": "SB",
        "QsQd": "BB",
    }
    assert [seat.position for seat in fold.seats] == ["BB", "SB"]
    assert text(fold.seat(fold.hero).cards) == "Tc9c"
    assert [(one.street, one.kind, one.amount) for one in fold.actions] == [
        ("preflop", "blind", 0.5),
        ("preflop", "blind", 1),
        ("preflop", "raise", 2.5),
        ("preflop", "call", 2),
        ("flop", "check", 0),
        ("flop", "bet", 4),
        ("flop", "fold", 0),
    ]


@pytest.mark.parametrize("name", SITES)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-le", "\n"), ("utf-8", "\r")],
)
def test_a_file_reads_alike_however_it_was_saved(saved, name, encoding, line_end):
    again = saved(sample(name).replace("\n", line_end).encode(encoding))
    assert list(po.read_histories(again)) == list(po.read_histories(SAMPLES / name))


def test_windows_own_encoding_keeps_the_euro_and_accents(saved):
    content = sample("winamax.txt").replace("Okapi", "Okápï").encode("cp1252")
    hand, _ = po.read_histories(saved(content))
    assert (hand.unit, hand.seat("Okápï").net) == ("EUR", -50)


@pytest.mark.parametrize("name", ["pokerstars.txt", "wpn.txt", "winamax.txt", "partypoker.txt"])
def test_a_player_can_be_named_after_any_word_or_letter_of_the_hand(saved, name):
    whole = list(po.read_histories(SAMPLES / name))
    for word in sorted(
        {*re.findall(r"\w+", sample(name)), *"aetD1", "Seat 1"} - {"wren77", "Okapi"}
    ):
        hands = list(po.read_histories(saved(sample(name).replace("RiverOtter", word))))
        assert [hand.hero for hand in hands] == [word, word]
        for hand, original in zip(hands, whole, strict=True):
            assert [seat[1:] for seat in hand.seats] == [seat[1:] for seat in original.seats], word
            assert (hand.boards, hand.fees) == (original.boards, original.fees), word


def test_a_stack_that_is_no_amount_is_refused(saved):
    hands = po.read_histories(saved(sample("pokerstars.txt").replace("($20 in", "(1.5k in")))
    assert [hand.id for hand in hands] == ["102"]
    assert [skipped.reason for skipped in hands.skipped] == ["the stack '1.5k' cannot be read"]


# A PHH hand is whole without its last fields, so a cut there cannot be seen.
@pytest.mark.parametrize("name", [name for name in SITES if "phh" not in name])
def test_a_file_that_is_cut_anywhere_gives_no_wrong_money(saved, name):
    def money(path):
        return {(one.id, *[seat.net for seat in one.seats]) for one in po.read_histories(path)}

    whole, content = money(SAMPLES / name), sample(name)
    for end in [*range(0, len(content), 7), *range(-40, 0)]:
        assert money(saved(content[:end])) <= whole, content[end - 30 : end]


@pytest.mark.parametrize(
    ("small", "big", "amount"),
    [("{} $", "1 192,48 $", "1192.48"), ("${}", "$1,192.48", "1192.48"), ("{}€", "1.192€", "1192")],
)
def test_amounts_are_read_in_the_players_locale(saved, small, big, amount):
    content = sample("888.txt").replace("( $100 )", f"( {big} )")
    hand, _ = po.read_histories(saved(content.replace("[$3]", f"[{small.format(3)}]")))
    assert (hand.seat("Okapi").stack, hand.seat("RiverOtter").net) == (Decimal(amount), 67)


@pytest.mark.parametrize(
    ("line", "nets"),
    [
        ("Okapi: Receives Cashout ($40)", [67, -20, -10]),
        ("RiverOtter: Pays Cashout Risk ($70.5)", [-3.5, -20, -50]),
    ],
)
def test_ggpokers_cash_outs_count_in_the_net(saved, line, nets):
    content = sample("ggpoker.txt").replace("*** SHOWDOWN", f"{line}\n*** SHOWDOWN", 1)
    assert [seat.net for seat in next(po.read_histories(saved(content))).seats] == nets


def test_house_money_joins_the_main_pot(saved):
    content = sample("ggpoker.txt").replace("wren77: p", "Cash Drop to Pot : total $10\nwren77: p")
    content = content.replace("$58.5 from", "$68.5 from", 1).replace("pot $120", "pot $130")
    hand = next(po.read_histories(saved(content)))
    assert ([pot.amount for pot in hand.pots], hand.seat("RiverOtter").net) == ([70, 60], 77)


@pytest.mark.parametrize(
    ("change", "separator"),
    [
        (lambda rows: [rows[0], *reversed(rows[1:])], ","),
        (lambda rows: [["Friday's game"], [], *rows], ";"),
        (lambda rows: [["", *reversed(row)] for row in rows], "\t"),
        (
            lambda rows: [["Entry ", " At", "Order"], *[[f"{a}\xa0", b] for a, b, _ in rows[1:]]],
            ",",
        ),
        (lambda rows: [[*rows[0], "Remarks"], *[[*row, "x"] for row in rows[1:]]], ","),
    ],
    ids=["sorted", "titled", "moved", "padded", "annotated"],
)
def test_a_pokernow_log_that_a_spreadsheet_saved_reads_alike(saved, change, separator):
    rows, written = list(csv.reader(sample("pokernow.csv").splitlines())), io.StringIO()
    csv.writer(written, delimiter=separator).writerows(change(rows))
    again = saved(written.getvalue())
    assert list(po.read_histories(again)) == list(po.read_histories(SAMPLES / "pokernow.csv"))


@pytest.mark.parametrize(
    "declaration",
    [
        '<!DOCTYPE session [<!ENTITY name "RiverOtter">]>',
        '<!DOCTYPE session [<!ENTITY name SYSTEM "name.txt">]>',
    ],
)
def test_xml_that_declares_an_entity_is_refused(saved, declaration):
    content = sample("ipoker.xml").replace("RiverOtter", "&name;")
    hands = po.read_histories(saved(content.replace("<session", f"{declaration}\n<session")))
    assert list(hands) == []
    assert ["entit" in skipped.reason for skipped in hands.skipped] == [True]


def test_xmls_own_escapes_are_read(saved):
    hand, _ = po.read_histories(saved(sample("ipoker.xml").replace("Okapi", "R&amp;B &#233;")))
    assert hand.seat("R&B é").net == -50


def test_an_old_ipoker_win_includes_the_uncalled_bet(saved):
    content = sample("ipoker.xml").replace("24.1.0.1", "13.4").replace("€5.70", "€9.70")
    content = content.replace('win="€0" bet="€100"', 'win="€50" bet="€100"')
    assert list(po.read_histories(saved(content))) == list(
        po.read_histories(SAMPLES / "ipoker.xml")
    )


def test_a_pokernow_payment_of_an_unknown_kind_is_not_passed_over(saved):
    bounty = '{"payload": {"type": 99, "seat": 3, "value": 200}}, {"payload": {"type": 11'
    hands = po.read_histories(
        saved(sample("pokernow.json").replace('{"payload": {"type": 11', bounty))
    )
    assert [hand.id for hand in hands] == ["101"]
    assert "unknown type 99" in hands.skipped[0].reason


@pytest.mark.parametrize("name", ["extra.spaces", "silent.post.both", "Mac.Format"])
def test_real_partypoker_files_with_odd_lines_are_read(name):
    hands = po.read_histories(reference_histories("partypoker").glob(f"*{name}*"))
    assert list(hands)
    assert hands.skipped == []


SITES_OF_98 = "pokerstars", "ggpoker"
OTHER_SITES = "winamax", "wpn", "888", "partypoker", "ignition", "pokernow", "ohh"
NOT_OURS = "of another game", "cancelled", "cut short", "holds no hands", "no heading"


@pytest.mark.parametrize("site", [*SITES_OF_98, *OTHER_SITES, "ipoker", "coinpoker"])
def test_nearly_all_real_hands_are_read(site):
    hands = po.read_histories(reference_histories(site))
    read = len(list(hands)) + hands.repeated
    failed = [one for one in hands.skipped if not any(why in one.reason for why in NOT_OURS)]
    assert read / (read + len(failed)) >= (0.98 if site in SITES_OF_98 else 0.95)


def test_in_real_pokernow_logs_a_stack_and_its_net_make_the_next_stack():
    checked = 0
    for log in reference_histories("pokernow").glob("*.csv"):
        lines = log.read_text("utf-8").splitlines()
        for one, after in pairwise(po.read_histories(log)):
            first, last = (
                next(at for at, line in enumerate(lines) if f"starting hand #{hand.id} " in line)
                for hand in (after, one)
            )
            between = [
                line for line in lines[first:last] if "stack" in line.partition("Player stacks")[0]
            ]
            for seat in one.seats:
                if (later := after.seat(seat.name)) and not any(
                    f"{seat.name} @" in line for line in between
                ):
                    assert seat.stack + seat.net == later.stack, (log.name, one.id, seat.name)
                    checked += 1
    assert checked > 1500


@pytest.mark.parametrize(
    "site", ["ggpoker-session", "ignition", "ipoker", "pokernow", "pokerstars"]
)
def test_in_real_showdowns_the_best_hand_that_was_read_is_paid(site):
    checked = 0
    for hand in po.read_histories(reference_histories(site)):
        left = [seat for seat in hand.seats if seat.status == "in"]
        is_known = all(len(seat.cards) == GAMES[hand.game].hole for seat in left)
        if len(left) > 1 and is_known and not any(seat.cashed_out for seat in left):
            for board in hand.boards or [""]:
                best = po.winners([seat.cards for seat in left], board, hand.game)
                assert all(left[at].won for at in best), hand.id
                checked += 1
    assert checked > 30
