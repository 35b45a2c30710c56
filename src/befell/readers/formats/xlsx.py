"""Excel workbooks."""

import warnings
from collections.abc import Iterable, Iterator

import openpyxl
from openpyxl.utils.escape import unescape

from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.readers.rows import grid_rows, json_value, read_rows
from befell.readers.unpacking import read_together
from befell.records.documents import Document, Rejection


def read(file: File, options: ReadOptions) -> Iterator[Document | Rejection]:
    """A document for each row of each sheet that has a text column."""
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it skips
        book = openpyxl.load_workbook(file.source, read_only=True, data_only=True)
    sheets = book.worksheets

    def read_sheet(title: str, lines: Iterable[Iterable[object]]) -> Iterator[Document | Rejection]:
        prefix = f"sheet {title}, " if len(sheets) > 1 else ""
        grid = ((f"{prefix}row {n}", list(map(_value, cells))) for n, cells in enumerate(lines, 1))
        where = f"{file.name}, sheet {title}," if prefix else file.name
        return read_rows(grid_rows(grid, options, where), options, file.name, checked=True)

    for sheet in sheets:
        sheet.reset_dimensions()  # some programs declare a sheet smaller than it is
    return read_together(
        (file.name, read_sheet(sheet.title, sheet.iter_rows(values_only=True))) for sheet in sheets
    )


def _value(cell: object) -> object:
    return unescape(cell).replace("\r\n", "\n") if isinstance(cell, str) else json_value(cell)
