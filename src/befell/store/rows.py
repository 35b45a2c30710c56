"""A query's rows, streamed. A failure after the first rows is a `duckdb.Error` like any other."""

from collections.abc import Generator, Iterator
from typing import Any

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyRelation

from befell.records.documents import Json

BATCH = 2048
Rows = Generator[Json, None, list[str]]  # ends by giving the columns, in case there was no row


def batches(reader: pa.RecordBatchReader) -> Iterator[pa.RecordBatch]:
    """The batches of a query's Arrow reader."""
    try:
        yield from reader
    except OSError as error:  # how Arrow passes on a query's failure, as if the disk were at fault
        raise duckdb.Error(str(error)) from error


def tuples(rows: DuckDBPyRelation) -> Iterator[tuple[Any, ...]]:
    """Each row's values, in the columns' order."""
    for batch in batches(rows.to_arrow_reader(BATCH)):
        try:
            columns = [column.to_pylist() for column in batch.columns]
        except (OverflowError, ValueError) as error:  # such as a date after the year 9999
            message = f"Can't read a value of the result ({error}). Cast it to VARCHAR."
            raise duckdb.Error(message) from error
        yield from zip(*columns, strict=True)


def dictionaries(rows: DuckDBPyRelation) -> Rows:
    """Each row, by its columns' names."""
    names = rows.columns
    for row in tuples(rows):
        yield dict(zip(names, row, strict=True))
    return names
