"""`befell times`."""

import itertools
import sys
from typing import Annotated

import typer

import befell
from befell.cli.options import InputPaths, with_read_options
from befell.cli.output import AsJson, print_json, print_rows
from befell.readers.options import ReadOptions

COLUMNS = ("document", "text", "type", "value", "earliest", "latest", "flag")


@with_read_options
def times(
    inputs: InputPaths,
    *,
    as_json: AsJson = False,
    timeml: Annotated[bool, typer.Option("--timeml", help="Print an article as TimeML.")] = False,
    options: ReadOptions,
) -> None:
    """List the dates, times, durations and sets in articles, normalised."""
    if not timeml:
        print_rows(befell.times.stream(inputs, **options), as_json, COLUMNS)
    elif as_json:
        print_json(befell.timeml.stream(inputs, **options))
    else:
        articles = list(itertools.islice(befell.timeml.stream(inputs, **options), 2))
        if len(articles) > 1:
            raise typer.BadParameter(
                "A TimeML file holds one article, and the input has more. "
                "Add --json to print a line for each."
            )
        sys.stdout.buffer.writelines(article["timeml"].encode() for article in articles)
