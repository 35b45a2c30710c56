"""`befell extract`."""

from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import InputPaths, with_read_options
from befell.cli.output import print_json
from befell.readers.options import ReadOptions

ModelFile = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="An event model from `befell train`.")
]
ParserName = Annotated[
    str | None,
    typer.Option("--parser", metavar="NAME", help="Another spaCy English pipeline, run stock."),
]


@with_read_options
def extract(
    inputs: InputPaths,
    *,
    layers: Annotated[
        str | None, typer.Option(help="Some of entities,clauses,triples,times,events.")
    ] = None,
    model: ModelFile = None,
    parser: ParserName = None,
    _json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
    options: ReadOptions,
) -> None:
    """Print each article's annotations as JSON Lines, with no store."""
    print_json(befell.extract.stream(inputs, layers=layers, model=model, parser=parser, **options))
