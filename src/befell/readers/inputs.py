"""The one way in: paths, strings, rows and dataframes, as a stream of documents."""

import codecs
import dataclasses
import datetime
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias, Unpack

from befell.errors import InputError
from befell.readers.dates import find_date
from befell.readers.options import ReadOptions
from befell.readers.paths import find_files, is_path
from befell.readers.rows import Row, content_id, json_value, read_rows
from befell.readers.unpacking import read_stream
from befell.records.documents import Document, Rejection

BATCH_ROWS = 1024


class Table(Protocol):
    """A pandas, Polars or Arrow table."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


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
    default_date = _check_options(options)
    if isinstance(inputs, list | tuple):
        for path in filter(None, map(_as_path, inputs)):
            if str(path) != "-":
                find_files(path)  # a misspelt last path should not wait for all the others
    for item in _read_all(inputs, options):
        if default_date and isinstance(item, Document) and not item.date:
            item = dataclasses.replace(item, date=default_date)
        yield item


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


def _read_all(inputs: Any, options: ReadOptions) -> Iterator[Document | Rejection]:
    many = isinstance(inputs, Iterable) and not _is_one(inputs)
    items = enumerate(inputs if many else [inputs], 1)
    # Neighbouring dictionaries are one table, so that any of their dates can settle the order.
    for are_rows, group in itertools.groupby(items, lambda item: isinstance(item[1], Mapping)):
        if are_rows:
            rows = (Row(f"row {number}", json_value(row)) for number, row in group)
            yield from read_rows(rows, options, "")
        else:
            for number, item in group:
                yield from _read_one(item, f"item {number}", options)


def _is_one(item: object) -> bool:
    return isinstance(item, str | bytes | Mapping) or _is_table(item) or _is_parsed(item)


def _is_table(item: object) -> bool:
    return any(hasattr(type(item), name) for name in ("columns", "schema"))


def _is_parsed(item: object) -> bool:
    return hasattr(type(item), "text") and hasattr(type(item), "vocab")


def _as_path(item: object) -> Path | None:
    if isinstance(item, os.PathLike) or (isinstance(item, str) and is_path(item)):
        return Path(item)
    return None


def _read_one(item: Any, place: str, options: ReadOptions) -> Iterator[Document | Rejection]:
    if isinstance(item, Document):
        yield item
    elif path := _as_path(item):
        yield from _read_path(path, options)
    elif _is_table(item):
        rows = enumerate(_table_rows(item), 1)
        yield from read_rows((Row(f"row {n}", json_value(row)) for n, row in rows), options, "")
    elif isinstance(item, str) or _is_parsed(item) or json_value(item) is None:
        text = item.text if _is_parsed(item) else json_value(item) or ""
        yield Document(content_id(text, None, None), text, place=place)
    else:
        raise InputError(
            f"Can't read {place}, of type {type(item).__name__}. "
            "Give paths, strings, dictionaries, dataframes or spaCy Docs."
        )


def _table_rows(table: Any) -> Iterator[Mapping[Any, Any]]:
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
    if str(path) == "-":
        yield from read_stream(sys.stdin.buffer, "standard input", "-", options)
        return
    for found, key in find_files(path):
        try:
            with found.open("rb") as stream:
                yield from read_stream(stream, str(found), key, options)
        except OSError as error:
            yield Rejection(str(found), "", "unreadable", error.strerror or str(error))
