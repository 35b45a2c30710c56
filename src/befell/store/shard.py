"""A few hundred or thousand documents, with what is kept of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from befell.records.documents import Document
from befell.store.manifest import File, Outputs, files_of


@dataclass(frozen=True, slots=True)
class Shard:
    """Small enough to send to a worker: it names its files and holds none of their data."""

    root: Path
    name: str
    outputs: Outputs

    @property
    def files(self) -> dict[str, File]:
        """Each table's file."""
        return dict(files_of(self.outputs))

    def table(self, name: str, columns: list[str] | None = None) -> pa.Table:
        """One of its tables."""
        with pq.ParquetFile(self.root / self.files[name].path) as file:
            return file.read(columns, use_threads=False)

    def documents(self) -> Iterator[tuple[int, Document]]:
        """Its documents with their keys. The user's ids are in the catalogue, not here."""
        for row in self.table("texts").to_pylist():
            yield row["key"], Document(str(row["key"]), row["text"], row["date"], row["title"])
