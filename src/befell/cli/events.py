"""`befell events`."""

from typing import Annotated

import typer

import befell
from befell.cli.options import EventType, Store
from befell.cli.output import AsJson, note, print_json, print_rows
from befell.records.documents import Json

TABLE_ROWS = 50


def events(
    store: Store,
    *,
    kind: EventType = None,
    status: Annotated[
        str | None, typer.Option(help="happened, denied, planned, possible or generic.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", help=f"How many: {TABLE_ROWS}, or all with --json.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List who did what to whom, when and where: a row an event, the newest article first."""
    if as_json:
        print_json(befell.events.stream(store, type=kind, status=status, top=top))
        return
    rows = befell.events(store, type=kind, status=status, top=TABLE_ROWS if top is None else top)
    print_rows(map(_for_people, rows), as_json)
    if top is None and len(rows) == TABLE_ROWS:
        note(f"These are the first {TABLE_ROWS}. Give --top N for more, or --json for all.")


def _for_people(row: Json) -> Json:
    """An event in a few cells. Any status but "happened" is in capitals, and stands first."""
    written = [each["name"] for each in row["arguments"] if each["role"] == "Time"]
    return {
        "status": row["status"] if row["status"] == "happened" else row["status"].upper(),
        "event": f"{row['type']} ({row['trigger']})",
        "who": "; ".join(
            f"{each['role']}: {_wording(each)}"
            for each in row["arguments"]
            if each["role"] not in ("Time", "Place")
        ),
        "when": row["time"] if row["earliest"] else written,
        "where": row["place"],
        "says who": row["speaker"],
        "document": row["document"],
    }


def _wording(argument: Json) -> str:
    """The text's own words, then the name found for them, which is less sure."""
    text, name = " ".join(argument["text"].split()), argument["name"]
    if name.lower() in text.lower() or text.lower() in name.lower().split():
        return str(name)
    return f"{text} [{name}]"
