"""Results in a notebook: their HTML, reprs, rows and plots."""

import pickle
from fractions import Fraction

import pytest

import pokerodds as po
from pokerodds.base.results import Plottable, Shown, Tabular, view_of
from pokerodds.views.heat import SCALE
from pokerodds.views.studies import study
from results import FLOP, PLAYERS, PLOTTABLE, RESULTS, TABULAR, Page, result
from support import python

# Only some hands are all in, some decisions have a price, and some groups had a chance to c-bet.
WITH_GAPS = "review", "replay", "leaks", "leaks by hand"


def column(kind, name):
    return [row[name] for row in result(kind).to_rows()]


@pytest.fixture
def pyplot():
    pytest.importorskip("matplotlib").use("agg")
    module = pytest.importorskip("matplotlib.pyplot")
    yield module
    module.close("all")


def test_the_examples_here_cover_every_kind_of_result():
    def descendants(base):
        return {one for child in base.__subclasses__() for one in {child, *descendants(child)}}

    assert study.StudyView  # importing that module defined every kind
    for base, kinds in ((Shown, RESULTS), (Tabular, TABULAR), (Plottable, PLOTTABLE)):
        assert {type(result(kind)) for kind in kinds} == descendants(base) - {Tabular, Plottable}


@pytest.mark.parametrize("kind", RESULTS)
def test_html_is_well_formed_and_has_no_script(kind):
    words = Page(result(kind)._repr_html_()).text.split()
    assert len(words) > 3
    assert not {"None", "nan", "nan%"} & set(words)


@pytest.mark.parametrize("kind", RESULTS)
def test_a_repr_is_a_few_lines(kind):
    lines = repr(result(kind)).splitlines()
    assert sum(len(line) // 100 + 1 for line in lines) <= 5


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("hand", "K♦"),
        ("chart", "AA 85.2"),  # the well-known figure for aces
        ("frequencies", "1,098,240"),  # five-card hands with one pair
        ("range", "AQs 50%"),
        ("pot odds", "Equity needed 25.00%"),  # 50 / (150 + 50)
        ("all in", "main 90"),  # 3 * 25 + 15
        ("flops", "and 226 more"),  # 60 are shown, of the 286 ways to choose three ranks
    ],
)
def test_html_shows_the_figures(kind, words):
    assert words in Page(result(kind)._repr_html_()).text


@pytest.mark.parametrize("ask", [po.equity, po.outs, po.grid])
def test_a_users_text_is_escaped(ask):
    page = Page(ask(["AA # <i>&lt;", "QQ"], FLOP)._repr_html_())
    assert "<i>&lt;" in page.text


def test_dollar_signs_are_not_left_to_be_typeset_as_mathematics():
    found = po.equity(["AA$ds,KK$ds", "QsQdJsJd"], "2c7h9s3d", game="omaha")
    assert [text for text in Page(found._repr_html_()).texts if "$" in text] == ["$", "$"]


@pytest.mark.parametrize("kind", TABULAR)
def test_rows_are_flat_dicts_with_the_same_keys(kind):
    rows = result(kind).to_rows()
    assert type(rows) is list
    assert bool(rows) == (kind != "empty range")
    kinds = {str, int, float} | ({bool, type(None)} if kind in WITH_GAPS else set())
    for row in rows:
        assert (type(row), list(row)) == (dict, list(rows[0]))
        assert {type(value) for value in row.values()} <= kinds


@pytest.mark.parametrize("kind", TABULAR)
def test_pandas_takes_the_rows(kind):
    rows = result(kind).to_rows()
    frame = pytest.importorskip("pandas").DataFrame(rows)
    if kind in WITH_GAPS:
        frame = frame.astype(object).where(frame.notna(), None)
    assert frame.to_dict("records") == rows


@pytest.mark.parametrize("kind", TABULAR)
def test_polars_takes_the_rows(kind):
    rows = result(kind).to_rows()
    assert pytest.importorskip("polars").DataFrame(rows).to_dicts() == rows


@pytest.mark.parametrize(
    ("kind", "parts", "names"),
    [
        ("odds", lambda odds: [odds], "opponents win tie lose equity"),
        ("odds table", list, "opponents win tie lose equity"),
        ("chart", lambda chart: chart.values(), "win tie equity"),
        ("pot odds", lambda odds: [odds], "pot call needed equity ev"),
        ("equity", lambda found: found.players, "win tie equity stderr"),
        ("sampled equity", lambda found: found.players, "win tie equity stderr"),
        ("split equity", lambda found: found.players, "equity high low scoop"),
        ("all in", lambda found: found.players, "chips ev stderr"),
        ("player grid", lambda grid: grid.hands.values(), "chance win tie equity"),
        ("flop report against", lambda report: report.rows, "count chance equity"),
        ("pots", list, "amount"),
    ],
)
def test_rows_have_the_results_own_figures(kind, parts, names):
    for name in names.split():
        assert column(kind, name) == [float(getattr(one, name)) for one in parts(result(kind))]


def test_rows_label_their_figures():
    def paired(kind, label, figure):
        return dict(zip(column(kind, label), column(kind, figure), strict=True))

    outs, counts = result("outs"), result("frequencies")
    assert paired("outs", "card", "equity") == {str(c): e for c, e in outs.equities.items()}
    assert paired("frequencies", "category", "count") == {c.label: n for c, n in counts.items()}
    assert paired("range", "hand", "weight") == dict(result("range"))
    assert paired("flops", "flop", "count") == dict(result("flops"))
    assert paired("all in", "player", "stack") == {"AsKs": 25, "QsQd": 100, "8h7h": 60}
    assert column("chart", "hand") == list(result("chart"))
    assert column("equity", "player") == PLAYERS


def test_rows_of_classes_have_every_class():
    hits, flop = result("breakdown"), result("flop row")
    parts = {**hits.made, **hits.draws, **hits.features}
    found = [(row["class"], row["combos"]) for row in hits.to_rows()]
    assert found == [(name, len(part)) for name, part in parts.items()]
    shares = {**flop.made, **flop.draws, **flop.features}
    assert {row["class"]: row["share"] for row in flop.to_rows()} == shares
    assert shares.items() <= result("flop report against").to_rows()[0].items()


def test_a_grids_rows_have_each_players_hands():
    found = [(row["seat"], row["hand"], row["equity"]) for row in result("grid").to_rows()]
    assert found == [
        (seat, name, hand.equity)
        for seat, player in enumerate(result("grid").players, 1)
        for name, hand in player.hands.items()
    ]


@pytest.mark.parametrize("kind", PLOTTABLE)
def test_plot_returns_the_axes_that_it_drew_on(pyplot, kind):
    axes = result(kind).plot()
    assert axes is pyplot.gca()
    assert axes.get_title("left")
    assert axes.patches or axes.lines
    axes.figure.draw_without_rendering()
    assert sum(panel.get_position().width for panel in axes.figure.axes) > 0.5


@pytest.mark.parametrize("kind", ["odds table", "outs", "frequencies", "study"])
def test_plot_draws_on_the_given_axes_alone(pyplot, kind):
    figure, (left, right) = pyplot.subplots(1, 2)
    assert result(kind).plot(right) is right
    figure.canvas.draw()
    assert (left.has_data(), right.has_data()) == (False, True)
    assert pyplot.get_fignums() == [figure.number]


def test_plots_draw_the_results_own_figures(pyplot):
    line = result("odds table").plot().lines[0]
    assert list(line.get_ydata()) == column("odds table", "equity")
    bars = result("frequencies").plot().patches
    assert [bar.get_width() for bar in bars] == column("frequencies", "share")


def panels(axes):
    """The text on each panel of a picture."""
    return [
        " ".join(
            [one.get_title("left"), *(t.get_text() for t in [*one.texts, *one.get_yticklabels()])]
        )
        for one in axes.figure.axes
    ]


def test_pictures_show_the_answer(pyplot):
    grid, classes = panels(result("study against").plot())
    assert f"{result('study against').equity.players[0].equity:.2%} equity" in grid
    assert "mean over suits" in grid
    assert "top pair" in classes and "17.9%" in classes  # 84 of 468 combos
    classes, _ = panels(result("omaha study").plot())
    assert f"{result('omaha study').equity.players[0].equity:.2%} equity" in classes
    report = result("flop report against")
    best = max(row.equity for row in report.rows)
    _, flops = panels(report.plot())
    assert f"{report.equity:.2%}" in flops and f"{best:.1%}" in flops
    shares, chips = panels(result("all in").plot())
    assert f"{result('all in').showdown.players[2].equity:.2%}" in shares
    assert f"{result('all in').players[2].ev:+.2f}" in chips


def test_colours_are_fitted_to_the_equities_and_the_legend_has_numbers():
    outs = po.outs(["40%", "30%"], "Ts9s6d")  # all within four points of the equity now
    grid = view_of(outs).picture().drawing
    cells = {name: heat for row in grid.cells for name, heat in row if heat}
    assert (grid.legend[0].colour, grid.legend[-1].colour) == (SCALE[0], SCALE[-1])
    assert (cells["Th"].colour, cells["7s"]) == (SCALE[0], grid.legend[-1])
    ends = min(outs.equities.values()), outs.equity, max(outs.equities.values())
    assert [heat.text for heat in grid.legend[::4]] == [f"{100 * one:.1f}" for one in ends]


def test_equities_that_are_all_alike_have_one_colour():
    grid = view_of(po.outs(["AhKh", "2c2d"], "QhJhTh")).picture().drawing
    assert {heat for row in grid.cells for _, heat in row if heat} == set(grid.legend)
    assert [heat.text for heat in grid.legend] == ["100"]


def test_plot_refuses_what_is_not_axes(pyplot):
    with pytest.raises(po.PokerError, match="ax must be"):
        result("range").plot(pyplot.figure())


def test_exact_odds_format_like_floats():
    odds = po.odds("AhKh", "Kd9h4h2c7s", categories=True)
    assert isinstance(odds.win, Fraction)
    assert (f"{odds.win}", f"{odds.win:.1%}", f"{odds.win:7.3f}") == ("89/99", "89.9%", "  0.899")
    for share in (odds.equity, odds.tie, odds.lose, odds.categories["one_pair"]):
        assert f"{share:.1%}" == f"{float(share):.1%}"


def test_categories_are_looked_up_by_name():
    counts = result("frequencies")
    assert counts["full_house"] == counts[po.Category.FULL_HOUSE] == 3744  # 13 * 4 * 12 * 6
    for shares in (
        counts.shares,
        result("odds").categories,
        result("equity").players[0].categories,
    ):
        assert shares["two_pair"] == shares["two pair"] == shares[po.Category.TWO_PAIR] > 0
        with pytest.raises(KeyError):
            shares["three_pair"]


@pytest.mark.parametrize("kind", RESULTS)
def test_a_pickled_result_displays_the_same(kind):
    original = result(kind)
    copy = pickle.loads(pickle.dumps(original))
    assert copy == original
    assert (copy._repr_html_(), repr(copy)) == (original._repr_html_(), repr(original))
    assert copy.to_dict() == original.to_dict()
    if kind in TABULAR:
        assert copy.to_rows() == original.to_rows()


def test_odds_and_equity_load_neither_numpy_nor_matplotlib():
    script = """
import sys
import pokerodds as po
po.odds("AhKh", "Kd9h4h", opponents=2)
po.equity(["AhKh", "QQ+,AKs"], "Kd9h4h")
print(sorted({"numpy", "matplotlib"} & set(sys.modules)))
"""
    found = python("-c", script)
    assert found.stdout == "[]\n", found.stderr
