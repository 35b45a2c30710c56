"""`befell schemas`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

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
    console = Console(soft_wrap=True)
    for rank, row in enumerate(rows, 1):
        origin = ", from the bundled library" * (row["source"] == "library")
        heading = plain(f"{rank}. {row['name']}")
        heading.stylize("bold")
        console.print(heading, plain(f"({row['documents']:,} articles{origin}; id {row['id']})"))
        for line in _lines(row):
            console.print(plain(f"   {line}".rstrip()))
        console.print()


def _lines(row: Json) -> Iterator[str]:
    yield f"Keywords: {', '.join(row['keywords'])}"
    roles = {name: f"{name}:{actor['role']}" for name, actor in row["actors"].items()}
    tuples = sorted(row["tuples"], key=lambda each: each["order"])
    first = max(len(roles[each["arg1"]]) for each in tuples)
    second = max(len(each["relation"]) for each in tuples)
    for each in tuples:
        yield f"  {roles[each['arg1']]:{first}}  {each['relation']:{second}}  {roles[each['arg2']]}"
    for name, actor in row["actors"].items():
        types = [f"<{each}>" for each in actor["types"]]
        yield f"{name}: {', '.join([*types, *actor['instances']])}"
    for each in row["examples"][:1]:
        yield f'"{" ".join(each["text"].split())}"'
