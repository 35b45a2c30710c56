"""The files that decide a stage's result: those that it names, and all that they import."""

import functools
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
IMPORT = re.compile(rb"^from befell\.(\S+) import (\([^)]*|.*)", re.M)
# These carry or keep results, and don't decide them.
PLUMBING = re.compile(r"store/|pipeline/\w+\.py|(errors|bundled)\.py")


@functools.cache
def source_digest(globs: tuple[str, ...]) -> str:
    """A hash of the files that `source_files` gives."""
    source = hashlib.blake2b()
    for path in sorted(source_files(globs)):
        source.update(path.read_bytes())
    return source.hexdigest()


def source_files(globs: tuple[str, ...]) -> set[Path]:
    """The package's files that match, and the modules that they import, however indirectly."""
    found: set[Path] = set()
    fresh = {path for pattern in globs for path in PACKAGE.glob(pattern)}
    while fresh:
        found |= fresh
        fresh = {each for path in fresh if path.suffix == ".py" for each in _imports(path)} - found
    return found


@functools.cache
def _imports(path: Path) -> list[Path]:
    imported = IMPORT.findall(path.read_bytes())
    files = (file for module, names in imported for file in _files(module.decode(), names.decode()))
    return [PACKAGE / file for file in files if not PLUMBING.match(file)]


def _files(module: str, names: str) -> Iterator[str]:
    stem = module.replace(".", "/")
    if (PACKAGE / stem).is_dir():
        inner = (f"{stem}/{name}.py" for name in ("__init__", *re.findall(r"\w+", names)))
        yield from (file for file in inner if (PACKAGE / file).exists())
    else:
        yield f"{stem}.py"
