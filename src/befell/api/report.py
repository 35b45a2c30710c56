"""A store in one page, to send to someone."""

import os
from pathlib import Path

from befell.store.files import writing
from befell.store.snapshot import StorePath
from befell.web.edition import Edition
from befell.web.pages import overview
from befell.web.rendering import render
from befell.writers.targets import check_target


def report(store: StorePath, output: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
    """Write one HTML file that needs no other, and return its path.

    It quotes sentences of the articles. A file that exists is replaced only with `overwrite`.
    """
    path = check_target(output, (".html", ".htm"), overwrite=overwrite)
    edition = Edition(store)
    context = overview.report(edition) | {"name": edition.snapshot.root.name}
    with writing(path) as file:
        file.write(render("report", context, served=False).encode())
    return path
