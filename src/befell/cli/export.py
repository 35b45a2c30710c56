"""`befell export`."""

from typing import Annotated

import typer

import befell
from befell.cli.options import Output, Overwrite, Store
from befell.cli.output import note

UNITS = {".graphml": "edges"} | dict.fromkeys((".tml", ".xml", ".zip"), "articles")


def export(
    table: Annotated[
        str, typer.Argument(metavar="TABLE", help="A view, such as events, or a SELECT statement.")
    ],
    store: Store,
    output: Output,
    overwrite: Overwrite = False,
) -> None:
    """Write a view as .csv, .xlsx, .parquet or .jsonl.

    `schemas` and `relgraph` can also be .graphml. With .tml, .xml or .zip, the articles that the
    rows are from are written as TimeML.
    """
    count = befell.export(table, store, output, overwrite=overwrite)
    note(f"Wrote {output}, with {count:,} {UNITS.get(output.suffix.lower(), 'rows')}.")
