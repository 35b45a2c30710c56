"""CSV, TSV and their kin."""

import csv
import io
import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator

from befell.readers.columns import HEADER_ROWS, header_score
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.readers.rows import Row, grid_rows, read_rows
from befell.records.documents import Document, Rejection

DELIMITERS = ",\t;|"
ESCAPED_QUOTE = re.compile(r'\\"[\w ]')  # as Spark and MySQL write, and no other dialect can
MAX_CELL = 16 << 20  # characters


def read(file: File, options: ReadOptions) -> Iterator[Document | Rejection]:
    """A document for each row."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    delimiter = max(DELIMITERS, key=lambda mark: _fit(_top_rows(file, mark), options))
    escape = "\\" if delimiter != "\t" and ESCAPED_QUOTE.search(file.opening) else None
    grid = _grid(file.lines(), delimiter, escape)
    return read_rows(grid_rows(grid, options, file.name), options, file.name, checked=True)


def is_table(file: File) -> bool:
    """Whether a file with no telling suffix opens with a header and rows as wide as it."""
    first_lines = [line[:2000] for line in file.opening[:4000].splitlines()[:8]]
    for mark in DELIMITERS:
        if not any(_are_names(line.split(mark)) for line in first_lines):
            continue
        rows = _top_rows(file, mark)
        for number, header in enumerate(rows[:5]):
            below = rows[number + 1 :]
            even = sum(len(row) == len(header) for row in below)
            needed = 1 if header_score(header, {})[0] else 3
            if _are_names(header) and even >= max(needed, 0.8 * len(below) - 1):
                return True
    return False


def _are_names(cells: list[str]) -> bool:
    return len(cells) > 1 and all(
        cell.strip().count(" ") < 3 and not cell.endswith(".") for cell in cells
    )


def _top_rows(file: File, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(file.opening, newline=None), delimiter=delimiter)
    return list(itertools.islice(filter(None, reader), HEADER_ROWS))


def _fit(rows: list[list[str]], options: ReadOptions) -> tuple[tuple[bool, int, int], int, int]:
    """How well a delimiter reads: by the best header that it finds, and the rows as wide."""
    header = max(rows, key=lambda row: header_score(row, options), default=[])
    return header_score(header, options), len(header), sum(len(row) == len(header) for row in rows)


def _grid(
    lines: Iterable[str], delimiter: str, escape: str | None
) -> Iterator[tuple[str, list[str]] | Row]:
    """Each row's place and cells. A stray quote spoils its own line and no other."""
    source = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, escapechar=escape, strict=True, skipinitialspace=True
            ):
                yield f"line {number}", cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            if delimiter == "\t":  # much TSV is never quoted, so a quote is just text
                yield f"line {number}", taken[0].rstrip("\n").split("\t")
            else:
                yield Row(f"line {number}", None, f"a quote is stray or never closed ({error})")
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()
