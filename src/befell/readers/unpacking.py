"""Reading any one file: through compression and archives, to the module of its format."""

import bz2
import dataclasses
import gzip
import importlib
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

import pyarrow

from befell.errors import BefellError
from befell.readers.columns import NoTextColumnError
from befell.readers.files import File, UnreadableError
from befell.readers.options import ReadOptions
from befell.readers.paths import CLUTTER
from befell.readers.recognition import BY_ZIP_MEMBER, NOT_READ, recognise, unsupported
from befell.records.documents import Document, Rejection

MAX_NESTING = 8  # layers of archive and compression
COMPRESSIONS: dict[re.Pattern[bytes], Callable[[IO[bytes]], Any]] = {
    re.compile(rb"\x1f\x8b"): gzip.open,
    re.compile(rb"BZh\d1AY"): bz2.open,
    re.compile(rb"\xfd7zXZ"): lzma.open,
    re.compile(rb"\(\xb5/\xfd"): lambda stream: pyarrow.CompressedInputStream(stream, "zstd"),
}


def read_file(file: File, options: ReadOptions, depth: int = 0) -> Iterator[Document | Rejection]:
    """The articles of a file, and a rejection for all of it or the rest if reading fails."""
    place = ""
    try:
        for item in _read_layer(file, options, depth):
            if item.file == file.name and item.place:
                place = f"after {item.place}"
            yield item
    except BefellError:
        raise
    except UnreadableError as error:
        if depth and file.allowance.left < 0:
            raise  # the outermost archive is refused once, not each of its members
        yield Rejection(file.name, place, error.reason, str(error))
    except Exception as error:  # each library has its own errors for damage, not all documented
        yield Rejection(file.name, place, "unreadable", f"{type(error).__name__}: {error}"[:300])


def read_together(
    members: Iterable[tuple[str, Iterator[Document | Rejection]]],
) -> Iterator[Document | Rejection]:
    """The articles of a folder or archive, given each member's name and reader.

    A table with no text column is only set aside, unless no member holds an article.
    """
    refusal, found = None, False
    waiting: list[Rejection] = []
    for name, items in members:
        try:
            for item in items:
                if isinstance(item, Document) and not found:
                    found = True
                    yield from waiting
                yield item
        except NoTextColumnError as error:
            refusal = refusal or error
            rejection = Rejection(name, "", "no text column", str(error))
            if found:
                yield rejection
            else:
                waiting.append(rejection)
    if refusal and not found:
        raise refusal


def _read_layer(file: File, options: ReadOptions, depth: int) -> Iterator[Document | Rejection]:
    if depth > MAX_NESTING:
        raise UnreadableError(f"over {MAX_NESTING} layers of archives: unpack it", "oversized")
    if expand := next((it for magic, it in COMPRESSIONS.items() if magic.match(file.head)), None):
        expanded = expand(file.stream())
        key = re.sub(r"(?i)\.(?:gz|bz2|xz|zst)$", "", file.key)
        yield from _read_layer(
            dataclasses.replace(file, source=expanded, key=key), options, depth + 1
        )
    elif file.head.startswith(b"PK\3\4"):
        yield from _read_zip(file, options, depth)
    elif file.head.startswith(b"ustar", 257):
        yield from _read_members(file, _tar_members(file), options, depth)
    else:
        yield from _read_format(recognise(file), file, options)


def _read_format(module: str, file: File, options: ReadOptions) -> Iterator[Document | Rejection]:
    yield from importlib.import_module(f"befell.readers.formats.{module}").read(file, options)


def _read_zip(file: File, options: ReadOptions, depth: int) -> Iterator[Document | Rejection]:
    with file.seekable() as stream, zipfile.ZipFile(stream) as archive:
        file.allowance.check(sum(member.file_size for member in archive.infolist()))
        if module := next(filter(None, map(BY_ZIP_MEMBER.get, archive.namelist())), None):
            stream.seek(0)
            yield from _read_format(module, dataclasses.replace(file, source=stream), options)
        elif file.suffix in NOT_READ:
            raise unsupported(file)
        else:
            yield from _read_members(file, _zip_members(archive), options, depth)


def _zip_members(archive: zipfile.ZipFile) -> Iterator[tuple[str, IO[bytes] | Exception]]:
    for member in archive.infolist():
        if not member.is_dir():
            try:
                yield member.filename, archive.open(member)
            except (RuntimeError, zipfile.BadZipFile) as error:  # a password, or damage
                yield member.filename, error


def _tar_members(file: File) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=file.stream(), mode="r|") as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                yield member.name.removeprefix("./"), stream


def _read_members(
    archive: File,
    members: Iterable[tuple[str, IO[bytes] | Exception]],
    options: ReadOptions,
    depth: int,
) -> Iterator[Document | Rejection]:
    def read(key: str, source: IO[bytes] | Exception) -> Iterator[Document | Rejection]:
        name = f"{archive.name}/{key}"
        if isinstance(source, Exception):
            yield Rejection(name, "", "unreadable", "encrypted or damaged: unpack it yourself")
        else:
            member = dataclasses.replace(archive, source=source, name=name, key=key)
            yield from read_file(member, options, depth + 1)

    return read_together(
        (f"{archive.name}/{key}", read(key, source))
        for key, source in members
        if not CLUTTER.search(key)
    )
