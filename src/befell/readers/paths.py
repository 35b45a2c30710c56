"""From the paths that a user names to the files that they mean."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from befell.errors import InputError
from befell.store.manifest import MANIFEST

WILDCARD = re.compile(r"[*?[]")
SUFFIXES = (
    "csv|tsv|tab|xlsx?|xlsm|ods|parquet|jsonl?|ndjson|txt|md|docx?|pdf|rtf|html?|xml|tml|sgml?"
    "|warc|zip|tar|tgz|gz|bz2|xz|zst"
)
LOOKS_LIKE_PATH = re.compile(
    rf"(?:[~.]{{0,2}}/|[a-z]:\\|\.{{1,2}}\\).*|[\w.*-]+(?:[/\\][\w.*-]*)+|.*\.(?:{SUFFIXES})",
    re.IGNORECASE,
)
CLUTTER = re.compile(r"(?:^|/)(?:\.[^./]|~\$|__MACOSX(?:/|$)|Thumbs\.db$|desktop\.ini$)")


def is_path(string: str) -> bool:
    """Whether a string names a file, or was plainly meant to, rather than being an article."""
    if not 0 < len(string) < 1024 or "\n" in string or "\0" in string:
        return False
    if os.path.exists(string):  # noqa: PTH110 (Path raises on a long name)
        return True
    return (
        len(string) > 4 and string.count(" ") < 6 and LOOKS_LIKE_PATH.fullmatch(string) is not None
    )


def find_files(path: Path) -> Iterator[tuple[Path, str]]:
    """Each file that a path, folder or glob names, with its path below the folder, in order."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path raises on an unknown user)
    if os.path.isdir(path):  # noqa: PTH112
        base, matches = path, [path]
    elif os.path.exists(path):  # noqa: PTH110
        base, matches = path.parent, [path]
    else:
        matches = sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        if not matches:
            raise InputError(f"No file or folder matches {str(path)!r}. Check the path.")
        base = next(parent for parent in path.parents if not WILDCARD.search(str(parent)))
    seen: set[Path] = set()
    return (
        (file, file.relative_to(base).as_posix()) for top in matches for file in _walk(top, seen)
    )


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    """Links are followed, but no folder is entered twice, and a store is no input."""
    if not path.is_dir():
        if path.parent.resolve() not in seen:
            yield path
    elif (real := path.resolve()) not in seen and not os.path.exists(path / MANIFEST):  # noqa: PTH110
        seen.add(real)
        if not os.access(path, os.R_OK | os.X_OK):
            yield path  # opening it says why it can't be read
            return
        for child in sorted(path.iterdir()):
            if not CLUTTER.search(child.name):
                yield from _walk(child, seen) if child.is_dir() else [child]
