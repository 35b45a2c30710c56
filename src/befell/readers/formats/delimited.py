"""CSV and TSV."""

import csv
from collections.abc import Iterator

from befell.readers.columns import HEADER_ROWS, header_score
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.readers.rows import grid_rows, read_rows
from befell.records.documents import Document, Rejection


def read(file: File, options: ReadOptions) -> Iterator[Document | Rejection]:
    """A document for each row."""
    csv.field_size_limit(1 << 26)
    top = file.opening.splitlines()[:HEADER_ROWS]
    delimiter = max(
        ",\t;|",
        key=lambda mark: max(
            (header_score(row, options) for row in csv.reader(top, delimiter=mark)), default=()
        ),
    )
    reader = csv.reader(file.lines(newline=""), delimiter=delimiter)
    grid = ((f"row {number}", cells) for number, cells in enumerate(reader, 1))
    return read_rows(grid_rows(grid, options, file.name), options, file.name, checked=True)
