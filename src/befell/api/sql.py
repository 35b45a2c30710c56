"""Read-only SQL over a store."""

import duckdb

from befell.api.results import Collected
from befell.errors import InputError
from befell.store.rows import Rows, dictionaries
from befell.store.snapshot import Snapshot, StorePath
from befell.writers.selection import select_query, view_names


@Collected
def sql(query: str, store: StorePath) -> Rows:
    """The rows of one SELECT, in DuckDB's dialect, over the store's views."""
    with Snapshot(store).querying() as db:
        try:
            return (yield from dictionaries(select_query(db, query)))
        except duckdb.CatalogException as error:
            views = ", ".join(view_names(db))
            raise InputError(f"{error}\nThe views are {views}.") from error
