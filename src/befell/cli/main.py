"""The `befell` command."""

import importlib
import io
import logging
import os
import sys
from typing import Annotated

import typer

from befell.cli.demo import demo
from befell.cli.discover import discover
from befell.cli.evaluate import evaluate
from befell.cli.events import events
from befell.cli.export import export
from befell.cli.extract import extract
from befell.cli.fill import fill
from befell.cli.incidents import incidents, link
from befell.cli.learn import learn
from befell.cli.output import note
from befell.cli.read import read
from befell.cli.related import related
from befell.cli.report import report
from befell.cli.schemas import schemas
from befell.cli.serve import serve
from befell.cli.store import info, remove, run, sql
from befell.cli.times import times
from befell.cli.train import train
from befell.errors import BefellError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(read)
app.command()(run)
app.command()(sql)
app.command()(info)
app.command()(remove)
app.command()(extract)
app.command()(events)
app.command()(train)
app.command()(fill)
app.command()(learn)
app.command()(related)
app.command()(export)
app.command()(times)
app.command()(schemas)
app.command()(incidents)
app.command()(link)
app.command()(discover)
app.command()(serve)
app.command()(report)
app.command()(evaluate)
app.command()(demo)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"befell {importlib.import_module('importlib.metadata').version('befell')}")
        raise typer.Exit


@app.callback()
def befell(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the release.")
    ] = False,
) -> None:
    """Event schemas, and who did what to whom, when and where, from English news."""


def main() -> None:
    """Run a command. A refusal is one message and exit status 1, never a traceback."""
    # befell spreads work over processes, and BLAS's idle threads would only burn time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger = logging.getLogger("befell")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    try:
        app(prog_name="befell")
    except BefellError as error:
        note(f"Error: {error}")
        sys.exit(1)
