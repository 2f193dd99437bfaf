"""An example of every kind of result, and a reader for their HTML."""

from functools import cache
from html.parser import HTMLParser

import pokerodds as po
from pokerodds.hands.showdown import compare
from support import SESSION, TOURNAMENT

FLOP = "Kd9h4h"
PLAYERS = ["AsKs", "QQ+,AQs:0.5"]

PLOTTABLE = {
    "odds table": lambda: po.odds_table("AsKs", FLOP, opponents=[1, 2]),
    "chart": po.chart,
    "frequencies": lambda: po.frequencies(5),
    "dealt frequencies": lambda: po.frequencies(7, hands=1000, seed=1),
    "outs": lambda: po.outs(PLAYERS, FLOP),
    "grid": lambda: po.grid(["TT+,AK", "99+"], FLOP),
    "player grid": lambda: result("grid").players[0],
    "range": lambda: po.Range("22+,AQs:0.5"),
    "empty range": lambda: po.Range("22").keep("flush", FLOP),
    "short-deck range": lambda: po.Range("TT+", game="shortdeck"),
    "omaha range": lambda: po.Range("AA$ds", game="omaha"),
    "flop report": lambda: po.flop_report("TT+,AK", "trips"),
    "flop report against": lambda: po.flop_report("TT+,AK", "trips", against="99+"),
    "equity": lambda: po.equity(PLAYERS, FLOP, categories=True, combos=True),
    "sampled equity": lambda: po.equity(PLAYERS, method="sample", samples=1000, seed=1),
    "split equity": lambda: po.equity(["As2s3dKd", "QhQc4h5c"], "7s8d2c", game="omaha8"),
    "all in": lambda: po.all_in(
        ["AsKs", "QsQd", "8h7h"], [25, 100, 60], FLOP, pot=15, categories=True
    ),
    "two boards": lambda: po.equity([*PLAYERS, "AcKc"], FLOP, second_board="Qd8h3c"),
    "outcomes": lambda: po.all_in(["AsKs", "QsQd", "8h7h"], [25, 100, 60], FLOP, outcomes=True),
    "breakdown": lambda: po.breakdown("15%", FLOP, dead="AsKs"),
    "omaha breakdown": lambda: po.breakdown(result("omaha range"), FLOP),
    "filtered equity": lambda: po.equity(["AsAd", "15% / flop: top_pair+,fd"], "Th9h4c"),
    "study": lambda: po.study("20%,76s:0.5 / flop: pair+", FLOP, dead="2c"),
    "study against": lambda: po.study("40%", "Ks8d3c", ["QQ+", "20% / flop: pair+"]),
    "study of flops": lambda: po.study("TT+,AK", against="99+", flops="trips"),
    "omaha study": lambda: po.study("AAKK", "Js8s3d2c", "QQJJ", game="omaha"),
    "push or fold": lambda: po.push_fold([8, 10, 12], ante=0.1, prizes=[65, 35], fixed={0: "40%"}),
    "all in for prizes": lambda: po.all_in(
        ["AJo", "40%"], [9, 24], pot=2, prizes=[5, 3], others=[7]
    ),
    "review": lambda: po.review(SESSION),
    "leaks": lambda: result("review").by("position"),
    "leaks by hand": lambda: result("review").by("hand"),
}
TABULAR = PLOTTABLE | {
    "odds": lambda: po.odds("AsKs", FLOP, opponents=2, categories=True),
    "pot odds": lambda: po.pot_odds(0.3, pot=150, call=50),
    "flop row": lambda: result("flop report against").rows[0],
    "flops": lambda: po.flops("monotone"),
    "pots": lambda: po.side_pots([25, 100, 60], pot=15),
    "icm": lambda: po.icm([5000, 3000, 2000], [50, 30, 20]),
    "grades": lambda: po.grade(TOURNAMENT, depth=3),
    "replay": lambda: po.replay(result("played hand"), "25% / flop: pair+,fd"),
}
RESULTS = TABULAR | {
    "hand": lambda: po.best_hand("AsKc", FLOP),
    "hand with a low": lambda: po.best_hand("As2s3dKd", "7s8d4cKhQh", game="omaha8"),
    "comparison": lambda: compare(["Ah2hKsKd", "As3sQdQc"], "4c5d8hKcTs", "omaha8"),
    "player equity": lambda: result("equity").players[1],
    "hand equity": lambda: result("player grid").hands["AA"],
    "standing": lambda: result("equity").standing,
    "matchups": lambda: result("standing").blockers["As"],
    "pot equity": lambda: result("all in").pots[0],
    "prize odds": lambda: result("all in for prizes").prize_odds,
    "played hand": lambda: list(po.read_histories(SESSION))[3],
    "totals": lambda: result("review").totals["USD"],
    "player chips": lambda: result("all in").players[0],
}


@cache
def result(kind):
    return RESULTS[kind]()


class Page(HTMLParser):
    """Reads HTML, and fails on a tag that is out of place or could run or fetch anything."""

    def __init__(self, html):
        super().__init__()
        self.open_tags, self.texts = [], []
        self.feed(html)
        self.close()
        assert self.open_tags == []
        self.text = " ".join(" ".join(self.texts).split())

    def handle_starttag(self, tag, attrs):
        assert tag in {"div", "span", "table", "tr", "td", "b", "br"}
        assert all(name == "style" and "url(" not in value for name, value in attrs)
        if parent := {"tr": "table", "td": "tr"}.get(tag):
            assert self.open_tags[-1] == parent
        if tag != "br":
            self.open_tags.append(tag)

    def handle_endtag(self, tag):
        assert self.open_tags.pop() == tag

    def handle_data(self, data):
        self.texts.append(data)
