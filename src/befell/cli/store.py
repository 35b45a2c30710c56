"""The commands that make, change, describe and query a store."""

import itertools
from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import ModelFile, OptionalInputs, ParserName, Store, with_read_options
from befell.cli.output import AsJson, counted, note, plain, print_json, print_rows
from befell.pipeline.settings import Method
from befell.readers.options import ReadOptions
from befell.records.documents import Json

MOST_ROWS = 1000  # in the table that `sql` shows to people
MOST_CHARACTERS = 500  # in one of its cells
WorkerCount = Annotated[
    int | None, typer.Option("--workers", metavar="N", help="Processes; one a core by default.")
]


@with_read_options
def run(
    inputs: OptionalInputs = None,
    *,
    store: Store,
    workers: WorkerCount = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")
    ] = None,
    parser: ParserName = None,
    model: ModelFile = None,
    method: Annotated[Method | None, typer.Option(help="How schemas are induced.")] = None,
    aliases: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own names for actors.")
    ] = None,
    as_json: AsJson = False,
    options: ReadOptions,
) -> None:
    """The main job: create a store from articles, or add to it.

    The store remembers --parser, --model, --method and --aliases; `default` in place of a file
    goes back to none. With no INPUT, it resumes, repairs or applies changed settings.
    """
    summary = befell.run(
        inputs or (),
        store,
        workers=workers,
        scheduler=scheduler,
        parser=parser,
        model=model,
        method=method,
        aliases=aliases,
        **options,
    )
    known = f", and passed over {summary['known']:,} seen before" * bool(summary["known"])
    note(f"Added {counted(summary['added'], 'article')}{known}.")
    describe(summary, store)
    if as_json:
        print_json([summary])


def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The documents' ids.")],
    store: Store,
    workers: WorkerCount = None,
) -> None:
    """Take documents out of a store, and out of every count."""
    summary = befell.remove(ids, store, workers=workers)
    note(f"Removed {counted(summary['removed'], 'document')}.")
    describe(summary, store)


def info(store: Store, as_json: AsJson = False) -> None:
    """Say what a store holds and how it was made, and check its files."""
    found = befell.info(store)
    listed = [{"property": name, "value": _flatten(value)} for name, value in found.items()]
    print_rows([found] if as_json else listed, as_json)
    if found["damaged"] or found["unfinished"]:
        note(f"`befell run --store {store}` repairs or finishes it.")


def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One SELECT statement.")],
    store: Store,
    as_json: AsJson = False,
) -> None:
    """Query a store with read-only SQL."""
    rows = befell.sql.stream(query, store)
    if as_json:
        print_json(rows)
        return
    shown, shortened = [], False
    for row in itertools.islice(rows, MOST_ROWS):
        cells = {name: plain(value).plain for name, value in row.items()}
        shortened |= any(len(cell) > MOST_CHARACTERS for cell in cells.values())
        shown.append({name: _shorten(cell) for name, cell in cells.items()})
    print_rows(shown, as_json)
    whole = "use --json or `befell export`"
    if shortened:
        note(f"Cells are cut at {MOST_CHARACTERS} characters. For the whole of each, {whole}.")
    if next(rows, None):
        note(f"These are the first {MOST_ROWS:,} rows. For all of them, {whole}.")


def describe(summary: Json, store: Path) -> None:
    """The closing lines of a command that changed a store."""
    found = ", ".join(
        counted(summary[f"{noun}s"], noun) for noun in ("event", "incident", "schema")
    )
    note(f"{store} holds {counted(summary['documents'], 'document')}: {found}.")
    if summary["near_copies"]:
        note(f"Near-copies, which count once in statistics: {summary['near_copies']:,}.")
    if summary["undated"]:
        note(
            f"Undated, so that relative times stay unresolved: {summary['undated']:,}. To date "
            "them, give --date-column or --date, and a new store: this one would hold them twice."
        )
    if clashes := summary["clashing_ids"]:
        note(
            f"{len(clashes):,} ids each name several different articles, and all were kept: "
            f"{', '.join(clashes[:5])}{', ...' * (len(clashes) > 5)}"
        )
    if rejected := summary["rejected"]:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in rejected.items())
        note(f'Set aside: {reasons}. See `befell sql "FROM rejected" --store {store}`.')


def _shorten(cell: str) -> str:
    return cell if len(cell) <= MOST_CHARACTERS else f"{cell[:MOST_CHARACTERS]}…"


def _flatten(value: object) -> object:
    if isinstance(value, dict):
        return [f"{name}: {item}" for name, item in value.items() if item is not None]
    return value
