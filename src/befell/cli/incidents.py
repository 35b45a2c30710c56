"""`befell incidents` and `befell link`."""

from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import Store, with_read_options
from befell.cli.output import AsJson, note, print_json, print_rows
from befell.readers.options import ReadOptions
from befell.records.documents import Json

TABLE_ROWS = 30
Name = Annotated[str | None, typer.Option(metavar="NAME", help="Whole words, in any case.")]
Day = Annotated[str | None, typer.Option(metavar="DATE", help="A day, month or year: 2024-03.")]


def incidents(
    store: Store,
    *,
    kind: Annotated[
        str | None, typer.Option("--type", metavar="TYPE", help="Such as Life.Die, die or life.")
    ] = None,
    participant: Name = None,
    place: Name = None,
    since: Day = None,
    until: Day = None,
    min_reports: Annotated[int, typer.Option(metavar="N", help="The fewest articles.")] = 1,
    top: Annotated[
        int | None, typer.Option(metavar="N", help=f"How many: {TABLE_ROWS}, or all with --json.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List what happened: a row an incident, however many articles report it."""
    cut = top is None and not as_json
    rows = befell.incidents.stream(
        store,
        type=kind,
        participant=participant,
        place=place,
        since=since,
        until=until,
        min_reports=min_reports,
        top=TABLE_ROWS if cut else top,
    )
    if as_json:
        print_json(rows)
        return
    shown = list(map(_for_people, rows))
    print_rows(shown, as_json)
    if cut and len(shown) == TABLE_ROWS:
        note(f"These are the {TABLE_ROWS} with most sources. Give --top N or --json for more.")


@with_read_options
def link(
    labels: Annotated[
        list[Path],
        typer.Argument(
            metavar="LABELS...",
            help="JSON Lines with `text`, and `events` that each have a `trigger`.",
        ),
    ],
    *,
    options: ReadOptions,
) -> None:
    """Cluster given event mentions across documents, and print the input with `cluster` filled."""
    print_json(befell.link.stream(labels, **options))


def _for_people(row: Json) -> Json:
    """An incident in a few cells. With no date of its own, it happened by its first report."""
    where = dict.fromkeys(filter(None, (row["place"], row["region"], row["country"])))
    return {
        "type": row["type"],
        "when": row["time"] or (row["reported"] and f"by {row['reported']}"),
        "where": list(where),
        "who": "; ".join(f"{each['role']}: {each['name']}" for each in row["participants"]),
        "reports": row["reports"],
        "sources": row["sources"],
        "sentence": " ".join(row["sentence_text"].split()),
    }
