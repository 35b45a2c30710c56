"""`befell export`."""

from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.output import note
from befell.cli.store import Store

UNITS = {".graphml": "edges"} | dict.fromkeys((".tml", ".xml", ".zip"), "articles")
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", "--force", help="Replace the file if it exists.")
]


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
