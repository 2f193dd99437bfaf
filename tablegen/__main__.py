"""The command that builds the tables: python -m tablegen [rankings | preflop | omaha-order]"""

import sys
from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from pokerodds import PokerError
from pokerodds.base.jobs import Runner
from pokerodds.io.writing import replacing
from pokerodds.rules.shape import RANKINGS
from pokerodds.tables import tablefile

from . import omaha, preflop, rankings

ROOT = Path(__file__).resolve().parent.parent

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, help="Builds the tables.")
console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)

Folder = Annotated[Path, typer.Option(help="Where the tables go.")]
Work = Annotated[Path, typer.Option(help="Keeps the finished parts.")]
Threads = Annotated[int | None, typer.Option(help="Default: all cores.")]
Dask = Annotated[str | None, typer.Option(help="Address of a Dask scheduler to use.")]


@app.command("rankings")
def build_rankings(
    folder: Folder = ROOT / "data",
    check: Annotated[bool, typer.Option(help="Compare with the files; write nothing.")] = False,
) -> None:
    """The lookup table of each ranking, from all five-card hands."""
    with _progress_bar() as bar:
        for ranking in bar.track(RANKINGS.values(), description="Ranking all hands"):
            _write_or_check(folder, ranking.name, rankings.build(ranking), check)


@app.command("preflop")
def build_preflop(
    folder: Folder = ROOT / "data",
    work: Work = ROOT / "build" / "preflop",
    threads: Threads = None,
    dask: Dask = None,
) -> None:
    """The two preflop tables. If stopped, it goes on from the last finished hand."""
    _long_build(preflop, "Counting 169 starting hands", folder, work, threads, dask)


@app.command("omaha-order")
def build_omaha_order(
    folder: Folder = ROOT / "data",
    work: Work = ROOT / "build" / "omaha",
    threads: Threads = None,
    dask: Dask = None,
) -> None:
    """The order of Omaha hands. If stopped, it goes on from the last finished part."""
    _long_build(omaha, "Sampling 16,432 classes", folder, work, threads, dask)


def _long_build(
    builder: ModuleType,
    description: str,
    folder: Path,
    work: Path,
    threads: int | None,
    dask: str | None,
) -> None:
    """Runs a builder that can resume, with a progress bar, and writes its tables."""
    with ExitStack() as stack:
        executor = _dask_executor(dask, stack) if dask else None
        bar = stack.enter_context(_progress_bar())
        task = bar.add_task(description)
        runner = Runner(
            threads, lambda done, total: bar.update(task, completed=done, total=total), executor
        )
        for name, fields in builder.build(work, runner).items():
            _write_or_check(folder, name, fields, check=False)
    builder.clear(work)


def _dask_executor(address: str, stack: ExitStack) -> Executor:
    from importlib import import_module

    client = stack.enter_context(import_module("distributed").Client(address))
    executor: Executor = client.get_executor(pure=False)
    return executor


def _progress_bar() -> Progress:
    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def _write_or_check(folder: Path, name: str, fields: dict[str, bytes], check: bool) -> None:
    path, data = folder / (name + tablefile.SUFFIX), tablefile.pack(name, fields)
    if not check:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(data)
    elif not path.is_file() or path.read_bytes() != data:
        raise rankings.BuildError(f"{path} differs from a fresh build; run `make tables`")
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    console.print(f"{'checked' if check else 'wrote'} {shown}, {len(data):,} bytes")


if __name__ == "__main__":
    try:
        app()
    except (rankings.BuildError, PokerError, OSError) as error:
        sys.exit(f"tablegen: {error}")
