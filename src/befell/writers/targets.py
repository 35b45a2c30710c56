"""The file that a user asks for."""

import os
from collections.abc import Collection
from pathlib import Path

from befell.errors import InputError


def check_target(
    output: str | os.PathLike[str], suffixes: Collection[str] = (), *, overwrite: bool
) -> Path:
    """The path, if writing there replaces nothing unasked and it ends in one of any `suffixes`."""
    path = Path(output).expanduser()
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path's, it never raises)
        raise InputError(f"{path} is a folder. Name a file.")
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"Can't tell what to write to {path}. End it in {', '.join(suffixes)}.")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists. Name another file, or give --overwrite.")
    return path
