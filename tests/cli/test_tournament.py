import pytest

import pokerodds as po


@pytest.mark.parametrize(
    ("words", "stacks"),
    [
        (["500,300,200"], [500, 300, 200]),
        (["10,100"], [10, 100]),
        (["5,000", "1,500", "900"], [5000, 1500, 900]),
        (["5,000,", "1,500"], [5000, 1500]),
        (["5k/2.5k"], [5000, 2500]),
        (["12,5; 7,5"], [12.5, 7.5]),
        (["10bb,25bb"], [10, 25]),
        (["30,25x3"], [30, 25, 25, 25]),
        (["35bb x 2", "4bb"], [35, 35, 4]),
    ],
)
def test_stacks_are_read_as_players_type_them(cli, words, stacks):
    found = cli("icm --json --prizes 65%,35%", *words).json
    assert ([one["stack"] for one in found["players"]], found["prizes"]) == (stacks, [65, 35])


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("icm 1,500,2,500 --prizes 1", "1/500/2/500 for 4 amounts or 1500/2500 for 2"),
        ("icm 10,000,200,000 --prizes 1", "as in 10000/200000"),
        ("icm 10,25 12,8 --prizes 1", "10/25/12/8 for 4 amounts or 10.25/12.8 for 2"),
        ("icm 12,500,8,200,950 --prizes 1", "12/500/8/200/950 for 5 amounts or 12500/8200/950"),
        ("icm 12.500 8.000 950 --prizes 1", "write 12500 or 12.5"),
        ("icm 5 3 --prizes 1.000,500", "write 1000 or 1"),
        ("odds AhKh --pot 1.500 --call 500", "write 1500 or 1.5"),
        ("shove 10 12 --blinds 400/800", "for 10 big blinds, write 10bb"),
        ("shove 10 12 --blinds 1bb/2bb", "the big blind is 1bb"),
        ("equity AA KK --bets 1,2", "needs --stacks"),
        ("shove 9,9 --prizes 1 --others 1,500", "in --others"),
        ("icm 5,3 --prizes 20,30", "first place down"),
        ("shove 10bb,$20", "different units"),
        ("shove 9,9 --blinds 1/2/3", "the small and the big"),
        ("shove 9,9 --fix 40%", "takes SB=40%"),
        ("shove 9,9 --fix BB=40%", "a call names the shover and then the caller"),
        ("shove 9,9,9 --fix BB,BTN=40%", "in this order: BTN, SB, BB"),
        ("shove 9,9,9 --bounties 5,5", "a bounty for each of the 3 seats"),
        ("shove 9,9 --progressive", "needs --bounties"),
        ("shove 9,9 --bounties 5x2 --progressive 50", "such as 0.5 or 50%"),
        ("shove 9,9 --open SB=2.2", "as in CO=2.2:25%"),
        ("shove 9,9 --open SB=12:25%", "SB cannot raise to 12, as it has 9"),
        ("shove 9,9,9 --open SB=2:25% --seat BTN", "BTN folded before the raise"),
        ("icm 5x0 3 --prizes 1", "each at least once"),
        ("icm 5x99999999 --prizes 1", "1 to 10,000 amounts"),
        ("icm @nowhere.txt --prizes 1", "nowhere.txt"),
        ("shove 9,9 --fix SB=AA --fix 1=KK", "two ranges"),
        ("shove 9,9 --seat BTN", "SB or BB, or a number from 1 to 2"),
        ("equity AA KK --prizes 2,1", "needs --stacks"),
    ],
)
def test_unclear_input_is_named(cli, line, says):
    status, out, err = cli(line)
    assert (status, out, says in err) == (2, "", True), err


@pytest.mark.parametrize(
    "content",
    ["1,500\n900\n900\n", "1500,900x2", "\ufeff1500\r\n\r\n900 x 2\r\n", "1500 900\n900"],
)
def test_a_list_can_be_a_file(cli, saved, content):
    found = cli("icm --json --prizes 2,1", f"@{saved(content, 'stacks.txt')}").json
    assert [one["stack"] for one in found["players"]] == [1500, 900, 900]


def test_a_field_bounties_and_a_raise_reach_the_solver(cli):
    field = "--prizes 300,200,25x9 --others 35bbx11 --bounties 10,20,10"
    found = cli(f"shove 9bb,14bb,22bb --blinds 1/2 --progressive {field} --open SB=2bb:25% --json")
    game = po.push_fold(
        [18, 28, 44], (1, 2), prizes=[300, 200, *[25] * 9], others=[70] * 11,
        bounties=[10, 20, 10], progressive=0.5, opened={1: (4, "25%")},
    )  # fmt: skip
    assert found.json["values"] == list(game.values)
    ranges = [str(game.shove[2]), str(game.call[2, 1])]
    assert [one["range"] for one in found.json["decisions"]] == ranges


def test_grids_are_printed_only_for_a_seat(cli):
    assert "Gain over folding" not in cli("shove 10,10").out
    assert cli("shove 10,10 --seat BB").out.count("Gain over folding") == 1


def test_big_blinds_are_those_that_were_given(cli):
    in_chips = cli("shove 8000 9600 --blinds 400/800 --ante 100 --json").json
    assert cli("shove 10bb 12bb --blinds 400/800 --ante 0.125bb --json").json == in_chips
    assert cli("shove 10bb 9,600 --blinds 400/800 --ante 100 --json").json == in_chips


def test_a_call_is_entered_as_the_table_shows_it(cli):
    """The big blind has paid an ante of 1 too, which is in the pot and not among the bets."""
    spot = "equity AQo 50% --prizes 50,30,20 --others 11.5,6"
    seen = f"{spot} --stacks 8,0 --bets 1,25 --pot 1.5"
    odds = cli(seen, "--json").json["prize_odds"]
    assert odds == (cli(spot, *["--stacks", "8,24", "--pot", "3.5", "--json"]).json["prize_odds"])
    assert "-0.02: folding is better" in " ".join(cli(seen).out.split())


def test_a_small_loss_keeps_its_sign_and_a_digit(cli):
    equity = float(po.odds("7s2h").equity)
    out = cli(f"odds 7s2h --call 10 --pot {(10 - 0.0042) / equity - 10:.6f}").out
    assert "-0.004" in out, out


def test_too_many_prizes_get_a_note(cli):
    status, _, err = cli("equity AA KK --stacks 5,5 --prizes 50,30,20")
    assert (status, "note: there are 3 prizes but 2 players" in err) == (0, True)


def test_fixed_ranges_go_by_name_or_number_and_a_seat_can_be_shown_alone(cli):
    found = cli("shove 8,9,10 --fix btn=40% --fix 2,BB=TT+ --seat BB --json").json["decisions"]
    game = po.push_fold([8, 9, 10], fixed={0: "40%", (1, 2): "TT+"})
    assert [(one["shover"], one["seat"], one["range"], one["fixed"]) for one in found] == [
        (0, 2, str(game.overcall[0, 1, 2]), False),
        (0, 2, str(game.call[0, 2]), False),
        (1, 2, "TT+", True),
    ]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("shove 10,10", "equal skill, no limps and no later hands"),
        ("shove 500,300", "better plays than shove or fold"),
        ("shove 500,300 --seat BB", "in units of 10 big blinds"),
        ("shove 9,9 --prizes 6500,3500 --others 9 --seat BB", "in units of 100 prize money"),
        ("shove 9,1 --seat BB", "BB calls SB with 100.0%, as it has nothing to add or to call"),
        ("shove 9,9,9 --seat BTN", "~ is too close to call"),
        ("shove 9,9,9", "the values' standard error is up to 0.00"),
    ],
)
def test_the_screen_states_its_limits_and_units(cli, line, says):
    assert says in cli(line).out
