"""The file that a user asks for."""

import os
from collections.abc import Collection
from pathlib import Path

from befell.errors import InputError


def check_target(output: str | os.PathLike[str], suffixes: Collection[str], *, force: bool) -> Path:
    """The path, if it has one of the extensions and writing there replaces nothing unasked."""
    path = Path(output).expanduser()
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Can't tell what to write to {path}. End it in {', '.join(suffixes)}.")
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} exists. Name another file, or give --force to replace it.")
    return path
