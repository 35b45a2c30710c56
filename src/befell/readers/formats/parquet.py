"""Parquet."""

from collections.abc import Iterator

import pyarrow.parquet

from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.readers.rows import BATCH_ROWS, numbered_rows, read_rows
from befell.records.documents import Document, Rejection


def read(file: File, options: ReadOptions) -> Iterator[Document | Rejection]:
    """A document for each row."""
    with file.seekable() as stream:
        table = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        batches = table.iter_batches(BATCH_ROWS, use_threads=False)
        rows = numbered_rows(row for batch in batches for row in batch.to_pylist())
        yield from read_rows(rows, options, file.name)
