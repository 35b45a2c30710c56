"""JSON Lines: an object a line."""

import json
from collections.abc import Iterator

from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.readers.rows import Row, read_rows
from befell.records.documents import Document, Rejection


def read(file: File, options: ReadOptions) -> Iterator[Document | Rejection]:
    """A document for each line that is not blank."""
    return read_rows(_rows(file), options, file.name)


def _rows(file: File) -> Iterator[Row]:
    decode = json.JSONDecoder(parse_constant=lambda _: None, strict=False).decode
    for number, line in enumerate(file.lines(), 1):
        if line.isspace():
            continue
        try:
            values = decode(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            yield Row(f"line {number}", None, f"not JSON: {error}")
        else:
            if isinstance(values, dict):
                yield Row(f"line {number}", values)
            else:
                yield Row(f"line {number}", None, "not a JSON object")
