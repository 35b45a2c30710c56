"""Read-only SQL over a store."""

from collections.abc import Iterator

import duckdb

from befell.api.results import Collected
from befell.errors import InputError
from befell.records.documents import Json
from befell.store.snapshot import Snapshot, StorePath
from befell.writers.selection import select_query, view_names


@Collected
def sql(query: str, store: StorePath) -> Iterator[Json]:
    """The rows of one SELECT, in DuckDB's dialect, over the store's views."""
    snapshot = Snapshot(store)
    with snapshot.connect() as db:
        try:
            for batch in select_query(db, query).to_arrow_reader(2048):
                yield from batch.to_pylist()
        except duckdb.CatalogException as error:
            views = ", ".join(view_names(db))
            raise InputError(f"{error}\nThe views are {views}.") from error
        except duckdb.Error as error:
            if damaged := snapshot.damaged():
                raise snapshot.damage(", ".join(damaged)) from error
            raise InputError(str(error)) from error
