"""Reading a store: one whole version of it, whatever a writer is doing."""

import contextlib
import glob
import os
from collections.abc import Iterator
from pathlib import Path

import duckdb

from befell.errors import InputError, StoreError
from befell.store.database import (
    add_attachments,
    add_empty_table,
    add_tables,
    add_views,
    open_database,
)
from befell.store.files import is_intact
from befell.store.manifest import load_manifest
from befell.store.shard import Shard

StorePath = str | os.PathLike[str]


class Snapshot:
    """The version that was published when this was made."""

    def __init__(self, store: StorePath) -> None:
        self.root = Path(store).expanduser().resolve()
        self.manifest = load_manifest(self.root)
        self.version = self.manifest.published

    @property
    def shards(self) -> list[Shard]:
        """Its shards."""
        return [Shard(self.root, name, outputs) for name, outputs in self.version.shards.items()]

    def connect(self) -> duckdb.DuckDBPyConnection:
        """A database of the stored tables and public views, which can reach no other file."""
        files = self.version.files()
        paths = [self.root / file.path for _, file in files]
        for path, (_, file) in zip(paths, files, strict=True):
            if not path.is_file() or path.stat().st_size != file.size:
                raise self.damage(path)
        db = open_database()
        try:
            for table, columns in self.version.blank.items():
                add_empty_table(db, table, columns)
            add_tables(db, self.root, files)
            paths += add_attachments(db, self.root)
            add_views(db)
        except duckdb.Error as error:
            raise self.damage(error) from error
        db.execute("SET allowed_paths = ?", [[form for p in paths for form in _spellings(p)]])
        db.execute("SET enable_external_access = false; SET lock_configuration = true")
        return db

    @contextlib.contextmanager
    def querying(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """`connect`, for a user's query. A failure is put down to damage, or else to the query."""
        with self.connect() as db:
            try:
                yield db
            except duckdb.Error as error:
                if damaged := self.damaged():
                    raise self.damage(", ".join(damaged)) from error
                raise InputError(str(error)) from error

    def damaged(self) -> list[str]:
        """The files that are not as they were written. This reads them all."""
        return [file.path for _, file in self.version.files() if not is_intact(self.root, file)]

    def damage(self, what: object) -> StoreError:
        """The error for a file that is missing or can't be read."""
        return StoreError(
            f"The store is damaged: {what}. `befell run --store {self.root}` rebuilds it."
        )


def _spellings(path: Path) -> set[str]:
    return {str(path), glob.escape(str(path))}
