"""`befell fill`."""

from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import OptionalInputs, TemplateName, with_read_options
from befell.cli.output import AsJson, counted, note, print_json
from befell.readers.options import ReadOptions


@with_read_options
def fill(
    template: TemplateName,
    inputs: OptionalInputs = None,
    *,
    store: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Fill from a store, into its view `fills`.")
    ] = None,
    as_json: AsJson = False,
    options: ReadOptions,
) -> None:
    """Fill a template from each article, and print JSON Lines.

    With --store in place of INPUT, the fillers are saved there, and printed only with --json.
    """
    rows = befell.fill.stream(template, inputs or None, store=store, **options)
    if store is None or as_json:
        print_json(rows)
        return
    filled = counted(sum(bool(row["templates"]) for row in rows), "document")
    note(f'Filled it from {filled}. See `befell sql "FROM fills" --store {store}`.')
