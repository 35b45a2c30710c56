"""What a page shows, as a file."""

import tempfile
from typing import BinaryIO

from duckdb import DuckDBPyConnection

from befell.store.database import literal
from befell.web.edition import Edition
from befell.web.pages.listings import LISTINGS, Selection
from befell.web.queries import NotFoundError, Query, whole_number
from befell.writers.selection import select_view, view_names
from befell.writers.tables import WRITERS


def download(edition: Edition, view: str, suffix: str, query: Query) -> BinaryIO:
    """A temporary file. It is whole before it is sent, so a failure never leaves a short one."""
    with edition.cursor() as db:
        if suffix not in WRITERS or view not in view_names(db):
            raise NotFoundError(f"There is no {view}{suffix} to download.")
        rows = select_view(db, view, where=_condition(edition, db, view, query))
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
        try:
            WRITERS[suffix](rows, file)
        except BaseException:
            file.close()
            raise
    return file


def _condition(edition: Edition, db: DuckDBPyConnection, view: str, query: Query) -> str:
    if view == "events" and "article" in query:
        return f"key = {whole_number(query, 'article')}"
    if view in LISTINGS:
        selection = Selection(edition, view, query)
        db.execute(f"CREATE TEMP TABLE shown AS SELECT id {selection.source}", selection.values)
        return "id IN (FROM shown)"
    if view == "instances" and "schema" in query:
        return f"schema = {literal(query['schema'])} AND key IN (SELECT key FROM originals)"
    if view == "rejected" and "reason" in query:
        return f"reason = {literal(query['reason'])}"
    return "true"
