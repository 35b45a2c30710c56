"""`befell schemas`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

import befell
from befell.cli.output import AsJson, note, plain, print_json
from befell.records.documents import Json

SHOWN = 20


def schemas(
    store: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A store; the bundled library by default.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", help=f"How many: {SHOWN}, or all as JSON.")
    ] = None,
    schema: Annotated[
        str | None, typer.Option(metavar="ID", help="Only the one with this id, name or rank.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save that one as a template."),
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the kinds of event in a corpus, each with its relations and actors."""
    rows = befell.schemas(store, top=top, schema=schema, output=output, overwrite=overwrite)
    if as_json:
        print_json(rows)
    else:
        print_schemas(rows[: top or SHOWN])
        if not top and len(rows) > SHOWN:
            note(f"These are the first {SHOWN} of {len(rows)}. To see more, use --top.")
    if output is not None:
        note(f"Saved {output}. Edit it as you like, and give it to `befell fill`.")


def print_schemas(rows: Iterable[Json]) -> None:
    """Print each schema's relations in their usual order, then its actors and an example."""
    console = Console(width=None if sys.stdout.isatty() else 200)
    for rank, row in enumerate(rows, 1):
        origin = ", from the bundled library" * (row["source"] == "library")
        heading = plain(f"{rank}. {row['name']}")
        heading.stylize("bold")
        console.print(heading, f"({row['documents']:,} articles{origin}; id {row['id']})")
        parts = [plain(row["keywords"]), _relations(row), _actors(row)]
        parts += [plain(f'"{" ".join(each["text"].split())}"') for each in row["examples"][:1]]
        for part in parts:
            console.print(Padding(part, (0, 0, 1, 3), expand=False))


def _relations(row: Json) -> Table:
    roles = {name: f"{name}:{actor['role']}" for name, actor in row["actors"].items()}
    table = Table.grid(padding=(0, 2))
    for each in sorted(row["tuples"], key=lambda each: each["order"]):
        table.add_row(*map(plain, (roles[each["arg1"]], each["relation"], roles[each["arg2"]])))
    return table


def _actors(row: Json) -> Table:
    table = Table.grid(padding=(0, 2))
    for name, actor in row["actors"].items():
        types = [f"<{each}>" for each in actor["types"]]
        table.add_row(*map(plain, (name, [*types, *actor["instances"]])))
    return table
