"""Printing results: JSON Lines for programs, tables for people."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from befell.records.documents import Json
from befell.writers.json_lines import to_json

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(value: object) -> Text:
    """A value as inert text: an article can hold neither Rich markup nor terminal escapes."""
    if isinstance(value, float):
        value = f"{value:.4g}" if abs(value) < 1000 else f"{value:.2f}"
    elif isinstance(value, list):
        value = ", ".join(map(str, value))
    return Text("" if value is None else CONTROL.sub(" ", str(value)))


def print_json(rows: Iterable[Json]) -> None:
    """Print one object a line, as the rows arrive."""
    for row in rows:
        sys.stdout.write(to_json(row) + "\n")


def print_rows(rows: Iterable[Json], as_json: bool, columns: Sequence[str] = ()) -> None:
    """Print JSON Lines, or a table of the named columns (all of them by default)."""
    if as_json:
        print_json(rows)
        return
    rows = list(rows)
    if not rows:
        note("No rows.")
        return
    columns = columns or list(rows[0])
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in columns:
        table.add_column(plain(name), overflow="fold")
    for row in rows:
        table.add_row(*(plain(row.get(name)) for name in columns))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def note(message: str) -> None:
    """Tell the user something on standard error."""
    Console(stderr=True, soft_wrap=True).print(plain(message))


def counted(number: int, noun: str) -> str:
    """A number with a regular noun: "1 article", "2,000 articles"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
