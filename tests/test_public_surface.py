"""Programs keep working: nothing in public_surface.txt may go, or change its place or default."""

import dataclasses
import inspect
import re
import shutil
from pathlib import Path

import pytest
import typer

import pokerodds as po
from pokerodds.cli.main import build_app
from pokerodds.rules.games import _SPELLINGS
from support import SESSION, TOURNAMENT

RECORD = Path(__file__).with_name("public_surface.txt")
QUERIES = [
    "odds AhKh -b 2c3c4c --categories --pot 2 --call 1",
    "odds AhKh -n 1-2",
    "equity AA KK -b 2c3c4c --categories --combos --pot 2 --call 1",
    "rank Ah2hKsKd -b 3c5d8h -g omaha8",
    "compare AhKh QsQc -b 2c3c4c",
    "outs AhKh QsQc -b Qh7h2c",
    "range AA -b 2c3c4c --vs KK",
    "range AA/flop:op -b 2c3c4c",
    "range AA --flops 2c3c4c --vs KK",
    "range AAKK -g omaha -b 2c3c4c5d --vs QQJJ",
    "equity AA KK QQ -b 2c3c4c --stacks 1,2,3",
    "equity AhKh KK -b 2c3c4c5d9s --pot 2 --call 1",
    "equity AhKh KK -b 2c3c4c5d9s --second-board 2d3d4d5c9h --stacks 1,2 --outcomes",
    "equity AA KK --stacks 1,2 --prizes 2,1",
    "icm 1,2 --prizes 2,1",
    "shove 5,5",
    "chart",
    "freq --deal 9",
    "batch hands.csv",
    "tables",
    "export folder",
    "review session.txt notes.txt",
    "review session.txt --hand 2044",
    "review session.txt --by site",
    "grade tournament.txt notes.txt --depth 3",
]


def signature(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "*" if parameter.kind == parameter.KEYWORD_ONLY else place
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name}({where}: {parameter.name}{default})"


def python_names():
    for prefix, module in [
        ("", po),
        *((f"{m}.", getattr(po, m)) for m in ("jit", "reference", "treys")),
    ]:
        for name in module.__all__:
            value, name = getattr(module, name), prefix + name
            yield name
            if not inspect.isclass(value) or value in (po.Card, po.Deck, po.Range, po.HandIndex):
                yield from signature(name, value)
            if inspect.isclass(value):
                fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
                for member in {
                    *vars(value),
                    *{"to_rows", "to_dict", "plot", "question"}.intersection(dir(value)),
                    *(field.name for field in fields),
                }:
                    if not member.startswith("_"):
                        yield f"{name}.{member}"
                        method = getattr(value, member, None)
                        if callable(method) and inspect.isroutine(method):
                            yield from signature(f"{name}.{member}", method)
    yield from (f"game {alias}" for alias in _SPELLINGS)
    yield from (f"table_arrays {name}" for name in po.table_arrays())
    header = Path(po.get_include(), "pokerodds.h").read_text()
    yield from (f"C {name}" for name in re.findall(r"static inline \w+ (\w+\(.*?\))", header))


def flags():
    app = typer.main.get_command(build_app())
    for name, command in {"": app, **app.commands}.items():
        for option in command.params:
            yield from (f"pokerodds {name} {flag}" for flag in option.opts if flag.startswith("-"))


def keys(path, value):
    """Keys that are cards, hands, shares, categories, units, sites or reasons count as one."""
    for item in value if isinstance(value, list) else ():
        yield from keys(path, item)
    for key, item in value.items() if isinstance(value, dict) else ():
        is_data = (
            re.fullmatch(r"[2-9TJQKA].{1,3}|[01]\.\d+|USD|PokerStars", key)
            or path.endswith((".costs", ".left_out"))
            or key.upper() in po.Category.__members__
        )
        yield f"{path}.{'*' if is_data else key}"
        yield from keys(f"{path}.{'*' if is_data else key}", item)


def surface(cli):
    pytest.importorskip("numba")
    Path("hands.csv").write_text("hand,opponents\nAhKh,1\n")
    shutil.copy(SESSION, "session.txt")
    shutil.copy(TOURNAMENT, "tournament.txt")
    Path("notes.txt").write_text("No hands, and so skipped.")
    found = {*python_names(), *flags()}
    for query in QUERIES:
        found.update(keys(f"json {query.split()[0]}", cli(query, "--json").json))
    return found


def test_the_public_surface_is_the_recorded_one(cli):
    recorded, found = set(RECORD.read_text().splitlines()), surface(cli)
    assert sorted(recorded - found) == [], "these were promised, and must keep working"
    assert sorted(found - recorded) == [], "these are new promises: add them to the record"
