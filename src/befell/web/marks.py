"""The audit's marks on disk."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from befell.errors import StoreError
from befell.records.documents import Json
from befell.store.attachments import attach
from befell.store.database import ATTACHMENTS

TABLE = "marks"
MARKS = pa.schema(
    {"key": pa.int64(), "event": pa.string(), "correct": pa.bool_(), "type": pa.string()}
    | {"start": pa.int32(), "end": pa.int32(), "sample": pa.string()}
)


def load_marks(root: Path) -> pa.Table:
    """All of a store's marks."""
    tables = [MARKS.empty_table()]
    for path in (root / ATTACHMENTS / TABLE).glob("*.parquet"):
        with pq.ParquetFile(path) as file:
            tables.append(file.read(use_threads=False))
    return pa.concat_tables(tables)


def save_mark(root: Path, mark: Json) -> None:
    """Record a verdict on an event, or forget it if `correct` is None.

    An event that was once drawn for a sample stays in it when its verdict is changed.
    """
    try:
        with FileLock(root / ATTACHMENTS / f"{TABLE}.lock"):
            marks = {each["event"]: each for each in load_marks(root).to_pylist()}
            earlier = marks.pop(mark["event"], None)
            if earlier and earlier["sample"] is not None:
                mark = mark | {"sample": earlier["sample"]}
            kept = [*marks.values(), mark] if mark["correct"] is not None else [*marks.values()]
            attach(root, TABLE, TABLE, pa.Table.from_pylist(kept, MARKS))
    except OSError as error:
        raise StoreError(f"Can't save the mark in {root}: {error.strerror}.") from error
