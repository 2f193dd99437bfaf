"""pokerodds tables, and pokerodds export"""

import os
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

import pokerodds as po
from pokerodds.base.errors import printable
from pokerodds.rules.shape import RANKINGS
from pokerodds.tables import tablefile
from pokerodds.tables.omaha_order import ORDER_TABLE
from pokerodds.tables.preflop import MATCHUPS_TABLE, ODDS_TABLE
from pokerodds.views.blocks import Column, Facts, Table, label_column
from pokerodds.views.words import faint

from ..render import screen
from . import options


def tables(as_json: options.Json = False) -> None:
    """Check the tables; show their folder, sizes and checksums.

    \b
    Example:
      pokerodds tables
    """
    rows: list[dict[str, Any]] = []
    for name in (*RANKINGS, ODDS_TABLE, MATCHUPS_TABLE, ORDER_TABLE):
        path = tablefile.table_path(name)
        envelope = tablefile.read_envelope(name, path)
        about = {key: envelope[key] for key in ("name", "version", "sha256")}
        rows.append(about | {"path": path, "bytes": os.path.getsize(path)})
    folder = tablefile.data_folder()
    if as_json:
        screen.print_json({"folder": folder, "tables": rows})
        return
    columns = [
        label_column("name", "Table"),
        Column("version", "Version"),
        Column("bytes", "Bytes", "{:,}".format),
        label_column("sha256", "SHA-256 of the payload", lambda digest: digest[:16] + "..."),
    ]
    screen.print_blocks(
        Facts({"Folder": printable(folder)}),
        Table(columns, rows),
        faint(f"All {len(rows)} match their checksums."),
    )


def export(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Made if it is missing.")],
    game: options.GameName = "holdem",
    as_json: options.Json = False,
) -> None:
    """Write a C header and table for programs without Python.

    \b
    Example:
      pokerodds export vendor
      cc -O2 -Ivendor bot.c vendor/pokerodds_holdem.c
    """
    files = po.export_tables(folder, game)
    if as_json:
        screen.print_json({"files": files})
    else:
        print("\n".join(map(printable, files)))
