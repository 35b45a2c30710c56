"""Read-only SQL over a store."""

from collections.abc import Iterator

import duckdb

from befell.api.results import Collected
from befell.errors import InputError
from befell.records.documents import Json
from befell.store.database import VIEWS
from befell.store.snapshot import Snapshot, StorePath


@Collected
def sql(query: str, store: StorePath) -> Iterator[Json]:
    """The rows of one SELECT, in DuckDB's dialect, over the store's views."""
    snapshot = Snapshot(store)
    with snapshot.connect() as db:
        try:
            statements = db.extract_statements(query)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise InputError("Give one SELECT statement: a store is read-only to SQL.")
            # As a subquery, so that a repeated column name is numbered.
            for batch in db.sql(statements[0]).select("*").to_arrow_reader(2048):
                yield from batch.to_pylist()
        except duckdb.CatalogException as error:
            views = ", ".join(sorted(path.stem for path in VIEWS.glob("*.sql")))
            raise InputError(f"{error}\nThe views are {views}.") from error
        except duckdb.Error as error:
            if damaged := snapshot.damaged():
                raise snapshot.damage(", ".join(damaged)) from error
            raise InputError(str(error)) from error
