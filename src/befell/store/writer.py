"""Changing a store: one writer at a time, on a draft that readers see only when it is whole."""

import contextlib
import copy
import hashlib
import importlib.metadata
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

import duckdb
import pyarrow as pa
from filelock import FileLock, Timeout

from befell.errors import InputError, StoreError
from befell.store.database import identifier
from befell.store.files import DATA, PARTIAL, writing
from befell.store.manifest import MANIFEST, Manifest, Version, load_manifest
from befell.store.shard import Shard

LOCK = "befell.lock"
KEPT = "settings"
SCRATCH = "scratch"


class Writer:
    """A locked store. Change `draft`, then `save` it to be resumed or `publish` it."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self.root = root
        self.scratch = root / SCRATCH
        self.published = manifest.published
        self.draft = manifest.draft or copy.deepcopy(manifest.published)

    @property
    def shards(self) -> list[Shard]:
        """The draft's shards."""
        return [Shard(self.root, name, outputs) for name, outputs in self.draft.shards.items()]

    def save(self) -> None:
        """Record the draft, so that a later run can go on from it."""
        self._write(Manifest(self.published, None if self.draft == self.published else self.draft))

    def publish(self, *, spare_readers: bool = True) -> None:
        """Make the draft what readers see.

        The files of the version that it replaces stay until the next write, for readers that are
        still using them, unless `spare_readers` is false.
        """
        if self.draft != self.published:
            replaced = [self.published] if spare_readers else []
            self.draft.number += 1
            self.draft.blank = {}
            self.draft.release = importlib.metadata.version("befell")
            self._write(Manifest(self.draft))
            self.published = copy.deepcopy(self.draft)
            self.sweep(*replaced)

    def keep(self, source: Path) -> str:
        """Copy a file that a setting names into the store, and give its path there."""
        try:
            content = source.read_bytes()
        except OSError as error:
            raise InputError(f"Can't read {source}: {error.strerror}.") from error
        path = f"{KEPT}/{hashlib.blake2b(content, digest_size=8).hexdigest()}{source.suffix}"
        with writing(self.root / path) as file:
            file.write(content)
        return path

    def sweep(self, *spared: Version) -> None:
        """Delete the data files that no version needs, and the scratch folder."""
        versions = (self.published, self.draft, *spared)
        needed = {self.root / file.path for version in versions for _, file in version.files()}
        for pattern in (f"{DATA}/*/*.parquet", f"{DATA}/*/*{PARTIAL}", f"{MANIFEST}.*{PARTIAL}"):
            for path in set(self.root.glob(pattern)) - needed:
                with contextlib.suppress(OSError):  # on Windows, one that a reader has open
                    path.unlink()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _write(self, manifest: Manifest) -> None:
        with writing(self.root / MANIFEST) as file:
            file.write(manifest.to_bytes())


@contextlib.contextmanager
def open_writer(root: Path, tables: Mapping[str, pa.Schema]) -> Iterator[Writer]:
    """Lock a store, first making it, with these tables empty, if the folder is new or empty."""
    if not _is_vacant(root):
        if not (root / MANIFEST).exists():
            raise StoreError(
                f"{root} exists and isn't a befell store, so it was left alone. Name a new or "
                "empty folder."
            )
        load_manifest(root)  # refuse a newer or foreign one before touching anything
    lock = FileLock(root / LOCK, blocking=False)
    try:
        root.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise StoreError(
            f"Another befell is writing to {root}. Wait for it to end; reading is open meanwhile."
        ) from error
    except OSError as error:
        raise StoreError(f"Can't write to {root}: {error.strerror}.") from error
    try:
        if (root / MANIFEST).exists():
            writer = Writer(root, load_manifest(root))
        else:
            writer = Writer(root, Manifest(Version(blank=_columns(tables))))
            writer.save()
        writer.sweep()
        yield writer
    finally:
        lock.release()


def _is_vacant(root: Path) -> bool:
    """Whether there is nothing here, beyond what a writer killed at its very start leaves."""
    return not root.exists() or (
        root.is_dir()
        and all(
            path.name in (LOCK, ".DS_Store") or path.match(f"{MANIFEST}.*{PARTIAL}")
            for path in root.iterdir()
        )
    )


def _columns(tables: Mapping[str, pa.Schema]) -> dict[str, str]:
    """Each table's column definitions, in SQL."""
    definitions = {}
    with duckdb.connect(config={"threads": 1}) as db:
        for name, schema in tables.items():
            empty = db.from_arrow(schema.empty_table())
            columns = zip(empty.columns, empty.types, strict=True)
            definitions[name] = ", ".join(f"{identifier(c)} {kind}" for c, kind in columns)
    return definitions
