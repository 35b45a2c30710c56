"""JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from befell.readers.columns import find_columns
from befell.readers.files import HEAD_BYTES, File, check_size
from befell.readers.options import ReadOptions
from befell.readers.rows import Row, read_rows
from befell.readers.words import word_set
from befell.records.documents import Document, Json, Rejection

DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
# An array, or an object whose first line is only its brace or which goes on, indented, below.
SPANS_LINES = re.compile(r'\s*(?:\[|\{\s*\n|\{[^\n]*[,\[{]\s*\n\s+["{])')
BETWEEN_VALUES = re.compile(r"[\s,\[\]\ufeff]*")
WRAPPER_DEPTH = 3
RESULT_KEYS = word_set(
    """articles results data docs documents items hits records rows posts news stories entries
    value"""
)


def read(file: File, options: ReadOptions) -> Iterator[Document | Rejection]:
    """A document for each object, or for each of the articles that an object wraps."""

    @lru_cache(maxsize=256)
    def text_column(names: tuple[str, ...]) -> str | None:
        return find_columns(names, options).get("text")

    def rows() -> Iterator[Row]:
        for row in _values(file) if SPANS_LINES.match(file.opening) else _lines(file):
            inner = _unwrap(row.values, text_column, WRAPPER_DEPTH) if row.values else []
            if len(inner) > 1:
                yield from (Row(f"{row.place}, item {n}", it) for n, it in enumerate(inner, 1))
            else:
                yield Row(row.place, inner[0]) if inner else row

    return read_rows(rows(), options, file.name)


def _row(place: str, value: object) -> Row:
    return Row(place, value) if isinstance(value, dict) else Row(place, None, "not a JSON object")


def _lines(file: File) -> Iterator[Row]:
    for number, line in enumerate(file.lines(), 1):
        if line := line.strip("\ufeff\x1a\x1e, \t\n"):
            try:
                yield _row(f"line {number}", DECODER.decode(line))
            except json.JSONDecodeError as error:
                yield Row(f"line {number}", None, f"not JSON at column {error.colno}: {error.msg}")
            except (ValueError, RecursionError):
                yield Row(f"line {number}", None, "JSON that is too deep, or too long a number")


def _values(file: File) -> Iterator[Row]:
    """The items of an array, or values one after another, without holding them all."""
    characters = file.characters()
    text, at, line = "", 0, 1
    while True:
        start = gap.end() if (gap := BETWEEN_VALUES.match(text, at)) else at
        try:
            value, end = DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # Only an error near the end, or an open string, can be mended by reading on.
            cut_short = error.pos > len(text) - 12 or error.msg.startswith("Unterminated")
            if cut_short and (more := characters.read(max(HEAD_BYTES, len(text) - at))):
                check_size(len(text) - at, "a JSON value")
                text, at = text[at:] + more, 0
                continue
            if start < len(text):
                line += text.count("\n", at, error.pos)
                yield Row(f"line {line}", None, f"not JSON from here on: {error.msg}")
            return
        line += text.count("\n", at, start)
        yield _row(f"line {line}", value)
        line += text.count("\n", start, end)
        at = end


def _unwrap(
    values: Json, text_column: Callable[[tuple[str, ...]], str | None], depth: int
) -> list[Json]:
    """The rows in an object: itself, an API's results, or a dataframe's columns."""
    if name := text_column(tuple(values)):
        text = values[name]
        if isinstance(text, dict) and all(isinstance(it, dict) for it in values.values()):
            if "rendered" not in text:
                return [{key: it.get(index) for key, it in values.items()} for index in text]
        elif (
            isinstance(text, list)
            and len(values) > 1
            and all(isinstance(it, list) and len(it) == len(text) for it in values.values())
        ):
            return [
                dict(zip(values, cells, strict=True))
                for cells in zip(*values.values(), strict=True)
            ]
        if not (isinstance(text, dict) and text_column(tuple(text))):
            return [values]
    if isinstance(values.get("columns"), list) and isinstance(values.get("data"), list):
        return [dict(zip(map(str, values["columns"]), row, strict=False)) for row in values["data"]]
    return _nested(values, text_column, depth - 1) if depth else []


def _nested(
    values: Json, text_column: Callable[[tuple[str, ...]], str | None], depth: int
) -> list[Json]:
    found = {}
    for key, inner in values.items():
        if isinstance(inner, list) and key.lower() in RESULT_KEYS:
            objects = [it for it in inner if isinstance(it, dict)]
            return [row for it in objects for row in _unwrap(it, text_column, depth) or [it]]
        if isinstance(inner, dict) and (rows := _unwrap(inner, text_column, depth)):
            found[key] = rows
    if len(found) == len(values) > 1:  # articles by their keys
        return [row for rows in found.values() for row in rows]
    for key, rows in found.items():
        outer = {name: value for name, value in values.items() if name != key}
        return [outer | rows[0]] if rows[0] is values[key] else rows
    return []
