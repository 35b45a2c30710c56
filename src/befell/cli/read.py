"""`befell read`."""

import befell
from befell.cli.options import InputPaths, with_read_options
from befell.cli.output import print_json
from befell.readers.options import ReadOptions


@with_read_options
def read(inputs: InputPaths, *, options: ReadOptions) -> None:
    """Print every article found, as it was understood, as JSON Lines."""
    print_json(befell.read.stream(inputs, **options))
