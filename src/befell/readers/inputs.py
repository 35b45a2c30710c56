"""The one way in: paths, strings, rows and dataframes, as a stream of documents."""

import codecs
import dataclasses
import datetime
import itertools
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias, Unpack

from befell.errors import InputError
from befell.readers.articles import content_id
from befell.readers.dates import find_date
from befell.readers.files import Allowance, File
from befell.readers.options import ReadOptions
from befell.readers.paths import find_files, is_path
from befell.readers.rows import BATCH_ROWS, json_value, numbered_rows, read_rows
from befell.readers.unpacking import read_file, read_together
from befell.records.documents import Document, Rejection

PIPE_BYTES = 1 << 30  # the size that a pipe is taken to have, for the limit on expansion
SURROGATE = re.compile("[\ud800-\udfff]")
UNDECODED = re.compile("[\udc80-\udcff]")


class Table(Protocol):
    """A pandas, Polars or Arrow table."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


class Parsed(Protocol):
    """A spaCy `Doc`."""

    @property
    def text(self) -> str:
        """The article."""


Input: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Document | Table | Parsed
Inputs: TypeAlias = Input | Iterable[Input]


def read_inputs(inputs: Inputs, **options: Unpack[ReadOptions]) -> Iterator[Document | Rejection]:
    """Every article found, in input order, and a `Rejection` for whatever can't be read.

    A string is a path if it names one or plainly looks like one, and else an article. Raises
    `InputError` for a missing path, a table with no text column, or dates of unknown order.
    """
    if inputs is None:
        raise InputError("The input is None. Give paths, strings, dictionaries or dataframes.")
    default_date = _check_options(options)
    if isinstance(inputs, list | tuple):
        for path in filter(None, map(_as_path, inputs)):
            if str(path) != "-":
                find_files(path)  # a misspelt last path should not wait for all the others
    for item in _read_all(inputs, options):
        if default_date and isinstance(item, Document) and not item.date:
            item = dataclasses.replace(item, date=default_date)
        yield _encodable(item)


def _encodable(item: Document | Rejection) -> Document | Rejection:
    """An item that can be stored as UTF-8: half an emoji becomes U+FFFD, so offsets hold."""
    parts = {name: getattr(item, name) for name in item.__slots__ if name != "date"}
    text = item.text if isinstance(item, Document) else ""
    try:
        text.encode()
        json.dumps(parts | {"text": ""}, ensure_ascii=False, default=str).encode()
    except UnicodeEncodeError:
        if item.file and UNDECODED.search(text):
            detail = "its bytes are not in the encoding that the file opens in: set --encoding"
            return _encodable(Rejection(item.file, item.place, "unreadable", detail, item.id))
        mended = SURROGATE.sub("\ufffd", json.dumps(parts, ensure_ascii=False, default=str))
        return dataclasses.replace(item, **json.loads(mended))
    return item


def _check_options(options: ReadOptions) -> datetime.date | None:
    """Refuse options that make no sense, and give the date of undated articles."""
    if unknown := sorted(set(options) - ReadOptions.__optional_keys__):
        known = ", ".join(ReadOptions.__annotations__)
        raise InputError(f"There is no option {unknown[0]!r}. The reading options are {known}.")
    if (order := options.get("date_order")) not in (None, "dmy", "mdy"):
        raise InputError(f"The date order must be dmy or mdy, not {order!r}.")
    try:
        "".encode(codecs.lookup(options.get("encoding") or "utf-8").name)
    except LookupError:
        raise InputError(f"{options['encoding']!r} is no encoding. Try utf-8 or cp1252.") from None
    if not (written := options.get("date")):
        return None
    if date := find_date(str(written), order):
        return date
    raise InputError(f"The date {written!r} is unclear. Write it like 2024-01-31.")


def _read_all(inputs: object, options: ReadOptions) -> Iterator[Document | Rejection]:
    items: Iterator[tuple[int, Any]]
    items = enumerate(
        inputs if isinstance(inputs, Iterable) and not _is_one(inputs) else [inputs], 1
    )
    # Neighbouring dictionaries are one table, so that any of their dates can settle the order.
    for are_rows, group in itertools.groupby(items, lambda item: isinstance(item[1], Mapping)):
        if are_rows:
            yield from read_rows(numbered_rows(row for _, row in group), options, "")
        else:
            for number, item in group:
                yield from _read_one(item, f"item {number}", options)


def _is_one(item: object) -> bool:
    return isinstance(item, str | bytes | Mapping) or _is_table(item) or _is_parsed(item)


def _is_table(item: object) -> bool:
    kind = type(item)
    has_rows = hasattr(kind, "__arrow_c_stream__") or hasattr(kind, "itertuples")
    return has_rows and (hasattr(kind, "columns") or hasattr(kind, "schema"))


def _is_parsed(item: object) -> bool:
    return hasattr(type(item), "text") and hasattr(type(item), "vocab")


def _as_path(item: object) -> Path | None:
    if isinstance(item, os.PathLike) or (isinstance(item, str) and is_path(item)):
        return Path(item)
    return None


def _read_one(item: object, place: str, options: ReadOptions) -> Iterator[Document | Rejection]:
    if isinstance(item, Document):
        yield item
    elif path := _as_path(item):
        yield from _read_path(path, options)
    elif _is_table(item):
        yield from read_rows(numbered_rows(_table_rows(item)), options, "")
    elif isinstance(item, str) or _is_parsed(item) or json_value(item) is None:
        text = str(getattr(item, "text", json_value(item) or ""))
        yield Document(content_id(text), text, place=place)
    else:
        raise InputError(
            f"Can't read {place}, of type {type(item).__name__}. "
            "Give paths, strings, dictionaries, dataframes or spaCy Docs."
        )


def _table_rows(table: Any) -> Iterator[Mapping[Any, object]]:  # noqa: ANN401
    if hasattr(type(table), "itertuples"):  # pandas, whose mixed columns Arrow would refuse
        if any(name is not None and name not in table.columns for name in table.index.names):
            table = table.reset_index()
        for cells in table.itertuples(index=False, name=None):
            yield dict(zip(table.columns, cells, strict=True))
    elif hasattr(table, "iter_rows"):  # Polars
        yield from table.iter_rows(named=True)
    else:
        import pyarrow

        for batch in pyarrow.RecordBatchReader.from_stream(table):
            for start in range(0, len(batch), BATCH_ROWS):
                yield from batch.slice(start, BATCH_ROWS).to_pylist()


def _read_path(path: Path, options: ReadOptions) -> Iterator[Document | Rejection]:
    encoding = options.get("encoding")

    def read(found: Path, key: str) -> Iterator[Document | Rejection]:
        try:
            stream = found.open("rb")
        except OSError as error:
            yield Rejection(str(found), "", "unreadable", error.strerror or str(error))
            return
        with stream:
            allowance = Allowance(os.fstat(stream.fileno()).st_size or PIPE_BYTES)
            yield from read_file(File(stream, str(found), key, encoding, allowance), options)

    if str(path) == "-":
        piped = File(sys.stdin.buffer, "standard input", "-", encoding, Allowance(PIPE_BYTES))
        return read_file(piped, options)
    return read_together((str(found), read(found, key)) for found, key in find_files(path))
