"""The entry point: the commands, and what each kind of failure looks like."""

import errno
import gc
import io
import math
import os
import re
import signal
import sys
import time
import warnings
from importlib import import_module
from typing import Annotated

import typer

import pokerodds as po
from pokerodds.base.command_lines import command_line_argument
from pokerodds.base.errors import error_message, printable

from .render.screen import note

BAD_INPUT, INTERRUPTED, TERMINATED, FAILED = 2, 130, 143, 1
_CLEAN_UP_SECONDS = 2

COMMANDS = {  # in the order of the help: each one's module and function
    "ui": ("ui", "ui"),
    "odds": ("odds", "odds"),
    "equity": ("equity", "equity"),
    "rank": ("showdown", "rank"),
    "compare": ("showdown", "compare"),
    "outs": ("outs", "outs"),
    "range": ("ranges", "show_range"),
    "review": ("review", "review"),
    "grade": ("review", "grade"),
    "icm": ("tournament", "icm"),
    "shove": ("tournament", "shove"),
    "chart": ("chart", "chart"),
    "freq": ("freq", "freq"),
    "batch": ("batch", "batch"),
    "tables": ("tables", "tables"),
    "export": ("tables", "export"),
}


def build_app(first_word: str = "") -> typer.Typer:
    """The Typer app. Given a command's name, it loads only that one, which starts much sooner."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    settings = {"help_option_names": ["--help", "-h"]}
    app.callback(invoke_without_command=True, context_settings=settings)(pokerodds)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        module, function = COMMANDS[name]
        app.command(name)(getattr(import_module(f".commands.{module}", __package__), function))
    return app


def pokerodds(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Exact poker odds, equity and hand ranks.

    \b
    Examples:
      pokerodds ui
      pokerodds odds AhKh --board Kd9h4h --opponents 3
      pokerodds equity AhKh QQ+,AKs
      pokerodds outs AhKh QsQc --board Qh7h2c
      pokerodds odds --help
    """
    if version:
        print(f"pokerodds {po.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: list[str]) -> int:
    """Runs a command line, and returns its exit status."""
    if sys.stdout is None:
        return _fail("standard output is closed", FAILED)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = lambda message, *_, **__: note(f"note: {message}")
            _refuse_misleading_options(arguments)
            arguments = _with_default_share(arguments)
            app = build_app(*arguments[:1])
            status = app(arguments, prog_name="pokerodds", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except (po.TableError, ImportError, MemoryError) as error:
        return _fail(str(error) or "out of memory", FAILED)
    except po.PokerError as error:
        return _fail(error_message(error, command_line_argument), BAD_INPUT)
    except OSError as error:
        if _is_closed_pipe(error):
            return FAILED
        where = f"{printable(str(error.filename))}: " if error.filename else ""
        wrong_path = isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
        return _fail(f"{where}{error.strerror or error}", BAD_INPUT if wrong_path else FAILED)
    except Exception as error:
        # A usage error. Its class is click's or typer's, depending on typer's version.
        if not hasattr(error, "format_message"):
            raise
        context = getattr(error, "ctx", None)
        hint = f"\nTry '{context.command_path} --help'." if context else ""
        return _fail(error.format_message() + hint, BAD_INPUT)
    return status if isinstance(status, int) else 0


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    _stop_cleanly_on_signals()
    gc.freeze()
    status = run(sys.argv[1:])
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:  # or Python would fail again at exit, with a traceback
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # spares the exit a collection of everything that was imported
    sys.exit(status)


def _stop_cleanly_on_signals() -> None:
    """Makes SIGTERM end workers and delete drafts as Ctrl-C does, undisturbed by a second press."""
    last_stop = -math.inf

    def stop(number: int, _: object) -> None:
        nonlocal last_stop
        if time.monotonic() - last_stop > _CLEAN_UP_SECONDS:
            last_stop = time.monotonic()
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(TERMINATED)

    for number in signal.SIGINT, signal.SIGTERM:
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is for a job in the background
            signal.signal(number, stop)


def _with_default_share(arguments: list[str]) -> list[str]:
    """Gives a lone --progressive its value, since the parser cannot make a value optional."""
    filled = list(arguments)
    for place, (word, following) in enumerate(zip(arguments, [*arguments[1:], ""], strict=False)):
        if word == "--progressive" and not re.fullmatch(r"-?[\d.]+%?|0,\d+", following):
            filled[place] = "--progressive=0.5"
    return filled


def _refuse_misleading_options(arguments: list[str]) -> None:
    """Refuses the mistakes in card options that the parser would handle badly.

    Of two boards it would keep the last, and for --flop it would suggest --flops.
    """
    for word in arguments:
        if (name := word.partition("=")[0]) in ("--flop", "--turn", "--river", "--community"):
            raise po.PokerError(f"there is no {name}; give --board, with all the board's cards")
    if arguments[:1] == ["batch"]:  # where --board names columns, and can be repeated
        return
    for names in (("--board", "-b"), ("--second-board",), ("--dead", "-d")):
        if sum(word.startswith(names) for word in arguments) > 1:
            raise po.PokerError(f"give {names[0]} once, with all its cards together, as in 2c7d9h")


def _is_closed_pipe(error: OSError) -> bool:
    """Whether an error is from a closed pipe, which Windows reports as an invalid argument."""
    windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return windows or isinstance(error, BrokenPipeError)


def _fail(message: str, status: int) -> int:
    note(f"error: {message}")
    return status
