"""`befell extract`."""

from typing import Annotated

import typer

import befell
from befell.cli.options import InputPaths, ModelFile, ParserName, with_read_options
from befell.cli.output import print_json
from befell.readers.options import ReadOptions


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
