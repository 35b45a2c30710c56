"""Writing and checking a store's files. Every write goes through `writing`."""

import contextlib
import os
import secrets
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from befell.errors import StoreError
from befell.records.documents import Json
from befell.store.manifest import File

DATA = "data"
PARTIAL = ".partial"
ROW_GROUP = 1 << 17
OFFSETS = ("start", "end", "position", "sentence")  # how the names of such columns end


@contextlib.contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole, and on the disk, or not at all."""
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}{PARTIAL}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise StoreError(
            f"Couldn't write {path}: {error.strerror or error}. Nothing finished is lost: mend "
            "the cause, then give the same command again."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def write_table(root: Path, name: str, table: pa.Table | pa.RecordBatchReader) -> File:
    """Save a table under a fresh name."""
    path = f"{DATA}/{name}/{secrets.token_hex(8)}.parquet"
    rows = 0
    with (
        writing(root / path) as file,
        pq.ParquetWriter(file, table.schema, **_encoding(table.schema)) as writer,
    ):
        for part in [table] if isinstance(table, pa.Table) else table:
            writer.write(part, ROW_GROUP)
            rows += part.num_rows
    return File(path, rows, (root / path).stat().st_size, _checksum(root / path))


def is_intact(root: Path, file: File) -> bool:
    """Whether a file is as it was written."""
    try:
        return _checksum(root / file.path) == file.checksum
    except FileNotFoundError:
        return False


def _encoding(schema: pa.Schema) -> Json:
    """Offsets pack best split into bytes, and nearly all else as dictionaries."""
    sink = pa.BufferOutputStream()
    pq.write_metadata(schema, sink)
    leaves = pq.read_metadata(pa.BufferReader(sink.getvalue())).schema
    offsets = [
        leaf.path
        for leaf in leaves
        if leaf.physical_type == "INT32" and leaf.name.endswith(OFFSETS)
    ]
    return {
        "compression": "zstd",
        "compression_level": 3,
        "column_encoding": dict.fromkeys(offsets, "BYTE_STREAM_SPLIT"),
        "use_dictionary": [leaf.path for leaf in leaves if leaf.path not in offsets],
    }


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
