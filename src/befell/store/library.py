"""The bundled Rel-grams, which `scripts/build_relgrams.py` makes from a store."""

from duckdb import DuckDBPyConnection

from befell.bundled import DATA
from befell.store.database import open_database, scan

FILES = {table: DATA / "library" / f"relgram_{table}.parquet" for table in ("tuples", "bigrams")}


def open_library() -> DuckDBPyConnection:
    """A database that has the library's Rel-grams where a store has its own."""
    db = open_database()
    for table, path in FILES.items():
        db.execute(f"CREATE VIEW stored.{table} AS {scan([path])}")
    return db
