"""The manifest: which files make up a store, and what made them."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from befell.errors import StoreError
from befell.records.documents import Json

FORMAT = 1
MANIFEST = "befell.json"


@dataclass(frozen=True, slots=True)
class File:
    """An immutable Parquet file."""

    path: str  # within the store
    rows: int
    size: int
    checksum: int  # CRC-32


@dataclass(frozen=True, slots=True)
class Output:
    """The tables of one stage, with a digest of the code, settings and inputs that made them."""

    fingerprint: str
    files: dict[str, File]


Outputs = dict[str, Output]  # by stage


@dataclass(slots=True)
class Version:
    """One state of a store."""

    number: int = 0
    release: str = ""  # of befell
    settings: Json = field(default_factory=dict)
    shards: dict[str, Outputs] = field(default_factory=dict)
    corpus: Outputs = field(default_factory=dict)
    blank: dict[str, str] = field(default_factory=dict)  # until a run ends: each table's columns

    def files(self) -> list[tuple[str, File]]:
        """Every file, with its table."""
        return [item for part in (*self.shards.values(), self.corpus) for item in files_of(part)]


@dataclass(slots=True)
class Manifest:
    """Readers see `published`, which is always whole. A run works on `draft`, and resumes it."""

    published: Version
    draft: Version | None = None

    def to_bytes(self) -> bytes:
        """The manifest as it is saved."""
        return json.dumps({"format": FORMAT} | asdict(self)).encode()


def files_of(outputs: Outputs) -> list[tuple[str, File]]:
    """The files of some stages, each with its table."""
    return [item for output in outputs.values() for item in output.files.items()]


def load_manifest(root: Path) -> Manifest:
    """Read a store's manifest."""
    path = root / MANIFEST
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            raise StoreError(
                f"The store {root} has format {saved['format']}, newer than this befell's "
                f"{FORMAT}. Upgrade befell to open it."
            )
        return Manifest(_version(saved["published"]), saved["draft"] and _version(saved["draft"]))
    except (FileNotFoundError, NotADirectoryError) as error:
        raise StoreError(
            f"There is no store at {root}. Make one with `befell run INPUT --store {root}`."
        ) from error
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise StoreError(
            f"Can't read the manifest {path} ({error!r}). Restore it from a backup, or run the "
            "inputs into a new store."
        ) from error


def _version(saved: Json) -> Version:
    shards = {name: _outputs(outputs) for name, outputs in saved["shards"].items()}
    nested: Json = {"shards": shards, "corpus": _outputs(saved["corpus"])}
    return Version(**saved | nested)


def _outputs(saved: Json) -> Outputs:
    return {
        stage: Output(output["fingerprint"], {t: File(**f) for t, f in output["files"].items()})
        for stage, output in saved.items()
    }
