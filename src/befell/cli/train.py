"""`befell train`."""

from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import Overwrite, with_read_options
from befell.cli.output import AsJson, note, print_json, print_rows
from befell.readers.options import ReadOptions


@with_read_options
def train(
    labels: Annotated[
        list[Path],
        typer.Argument(metavar="LABELS...", help="JSON Lines in the shape that `extract` prints."),
    ],
    *,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to save the model.")
    ],
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    options: ReadOptions,
) -> None:
    """Train an event model for your own types, for `--model` in `extract` and `run`."""
    report = befell.train(labels, output, overwrite=overwrite, **options)
    note(
        f"Learned {len(report['types']):,} types and {len(report['roles']):,} roles from "
        f"{report['events']:,} events in {report['documents']:,} documents, and wrote {output}."
    )
    if as_json:
        print_json([report])
    elif scores := report["held_out"]:
        note(f"Scores on {scores['documents']:,} held-out documents, in percent:")
        rows = [{"held out": name} | scores[name] for name in ("trigger", "argument")]
        print_rows(rows, as_json)
    else:
        note("There is no held-out score: that needs events in two documents or more.")
