"""Tables that users add to between runs. They lie outside the manifest, so runs leave them be."""

import hashlib
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from befell.store.database import ATTACHMENTS
from befell.store.files import writing
from befell.store.snapshot import Snapshot, StorePath


def attach(store: StorePath, table: str, name: str, rows: pa.Table) -> None:
    """Save rows as part of `stored.<table>`, in place of any saved under the same name.

    The table's columns are declared in `attached/<table>.sql`.
    """
    stem = hashlib.blake2b(name.encode(), digest_size=8).hexdigest()
    _write(Snapshot(store).root / ATTACHMENTS / table / f"{stem}.parquet", rows)


def detach(root: Path, keys: pa.Array) -> None:
    """Drop the attached rows of these documents."""
    for path in (root / ATTACHMENTS).glob("*/*.parquet"):
        with pq.ParquetFile(path) as file:
            rows = file.read()
        _write(path, rows.filter(pc.invert(pc.is_in(rows["key"], keys))))


def _write(path: Path, rows: pa.Table) -> None:
    with writing(path) as file:
        pq.write_table(rows, file, compression="zstd")
