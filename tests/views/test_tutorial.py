"""The tutorial notebook runs, and shows what its text says."""

import re

import pytest

from support import ROOT

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def read_tutorial():
    return nbformat.read(ROOT / "examples" / "tutorial.ipynb", as_version=4)


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    for needed in ("ipykernel", "matplotlib", "pandas"):
        pytest.importorskip(needed)
    folder = {"metadata": {"path": str(tmp_path_factory.mktemp("tutorial"))}}
    client = nbclient.NotebookClient(read_tutorial(), timeout=120, resources=folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("MPLBACKEND", raising=False)  # the kernel then draws in the notebook
        return code_cells(client.execute())


def output_of(cells, code):
    (cell,) = (cell for cell in cells if code in cell.source)
    (output,) = cell.outputs
    return output


def test_the_tutorial_is_stored_without_outputs():
    notebook = read_tutorial()
    nbformat.validate(notebook)
    assert not any(cell.outputs or cell.execution_count for cell in code_cells(notebook))


def test_no_cell_warns(cells):
    assert [out.text for cell in cells for out in cell.outputs if out.get("name") == "stderr"] == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("po.best_hand(", "one pair, kings, A-9-7 kickers"),
        ("po.odds(", "Against 2 random hands"),
        ("po.chart(", "AA 85.2"),  # the well-known figure for aces
        ("chart.to_rows()", "1 AA 0.852037"),
        ("po.Range(", "92 combos"),  # 6 pairs of 6, 11 suited hands of 4, and 12 of AQo
        ("po.breakdown(", "set 3 4.0%"),  # three 99, of 75 combos
        ("after_flop = ", "Board K♦ 9♥ 4♥"),
        ("streets = ", "river 0.200"),  # it beats KcQc, KcJc and KcTc, of 15 combos
        ("po.pot_odds(", "-29.80: folding is better"),  # 0.2 * 401 - 110
    ],
)
def test_results_show_as_html(cells, code, words):
    html = output_of(cells, code).data["text/html"]
    assert words in " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_a_fraction_prints_as_a_percentage(cells):
    shown = re.fullmatch(r"(.*)% is (\d+)/(\d+)\n", output_of(cells, "print(").text)
    assert float(shown[1]) == round(100 * int(shown[2]) / int(shown[3]), 1)


@pytest.mark.parametrize("code", ["po.odds_table(", "po.outs("])
def test_each_plot_shows_as_one_picture(cells, code):
    assert "image/png" in output_of(cells, code).data
