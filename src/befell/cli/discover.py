"""`befell discover`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import Overwrite, Store
from befell.cli.output import AsJson, note, print_json, print_rows
from befell.records.documents import Json

ANSWERS = {"y": True, "yes": True, "n": False, "no": False, "q": None, "quit": None}


def discover(
    store: Store,
    seeds: Annotated[
        list[str],
        typer.Option(
            "--seed", metavar="PATTERN", help='Such as "<person> resign|quit". Repeat it.'
        ),
    ],
    review: Annotated[
        bool, typer.Option("--review", help="Ask about each new pattern; resumes where it stopped.")
    ] = False,
    restart: Annotated[
        bool, typer.Option("--restart", help="Review from the start, forgetting earlier answers.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save it as a template.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Grow seed patterns into more patterns, and find the documents that are about them."""
    reviewer = _ask if review or restart else None
    found = befell.discover(
        store, seeds, review=reviewer, restart=restart, output=output, overwrite=overwrite
    )
    if as_json:
        print_json([found])
    else:
        print_rows(found["patterns"], as_json, ("pattern", "score", "precision", "documents"))
        relevant = sum(document["relevant"] for document in found["documents"])
        note(f"{relevant:,} of {len(found['documents']):,} documents are relevant: see --json.")
    if output:
        note(f"Wrote {output}. Use it with `befell fill {output} --store {store}`.")


def _ask(pattern: Json) -> bool | None:
    """Show a pattern on standard error, and read the answer. The end of input means quit."""
    note(f"\n{pattern['pattern']}   ({pattern['documents']:,} documents)")
    for sentence in pattern["examples"]:
        note(f"  - {sentence}")
    while True:
        note("Keep it? [y]es, [n]o, or [q]uit and resume later:")
        answer = (sys.stdin.readline() or "q").strip().lower()
        if answer in ANSWERS:
            return ANSWERS[answer]
