"""`befell related`."""

from typing import Annotated

import typer

import befell
from befell.cli.options import LibraryStore
from befell.cli.output import AsJson, print_rows

ARGUMENT = "A word, a type such as '<person>', or '*'."


def related(
    arg1: Annotated[str, typer.Argument(metavar="ARG1", help=ARGUMENT)],
    relation: Annotated[
        str, typer.Argument(metavar="RELATION", help="A verb with any preposition: 'convicted of'.")
    ],
    arg2: Annotated[str, typer.Argument(metavar="ARG2", help=ARGUMENT)],
    store: LibraryStore = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many tuples to list.")] = 20,
    as_json: AsJson = False,
) -> None:
    """List the tuples likeliest to follow a given one, by the Rel-grams language model."""
    rows = befell.related(arg1, relation, arg2, store, top=top)
    print_rows(rows, as_json, ("arg1", "relation", "arg2", "probability", "count"))
