"""The bundled Rel-grams, which `scripts/build_relgrams.py` makes from a store."""

import glob
import tempfile
from pathlib import Path

from duckdb import DuckDBPyConnection

from befell.bundled import DATA
from befell.store.database import literal, open_database

FILES = {table: DATA / "library" / f"relgram_{table}.parquet" for table in ("tuples", "bigrams")}


def open_library() -> DuckDBPyConnection:
    """A database that has the library's Rel-grams where a store has its own."""
    db = open_database(Path(tempfile.gettempdir(), "befell-library"))
    for table, path in FILES.items():
        pattern = literal(glob.escape(str(path)))
        db.execute(f"CREATE VIEW stored.{table} AS FROM read_parquet({pattern})")
    return db
