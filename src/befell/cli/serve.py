"""`befell serve`."""

from typing import Annotated

import typer

import befell
from befell.cli.options import Store


def serve(
    store: Store,
    port: Annotated[int, typer.Option(metavar="N", help="The port; 0 for any free one.")] = 8765,
) -> None:
    """Explore a store in your browser. Only this machine can reach it."""
    befell.serve(store, port=port)
