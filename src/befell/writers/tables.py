"""Rows as CSV, xlsx, Parquet or JSON Lines. Each writer streams, and returns how many it wrote."""

import codecs
import csv
import datetime
import logging
import re
from collections.abc import Callable
from typing import BinaryIO

import openpyxl
import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from befell.errors import InputError
from befell.store.rows import batches, dictionaries, tuples
from befell.writers.json_lines import plain_numbers, to_json

logger = logging.getLogger(__name__)

ROW_GROUP = 1 << 16
# Excel's limits.
MOST_ROWS = 1_048_575  # below the header
MOST_COLUMNS = 16_384
MOST_CHARACTERS = 32_767  # in a cell, as UTF-16 counts them
EXACT_BELOW = 10**15
FIRST_YEAR = 1900
WHOLE = "Export it as .parquet or .jsonl, or select less."

FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
# What XML can't hold, and an underscore that Excel would take to open its escape for that.
UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_csv(rows: DuckDBPyRelation, file: BinaryIO) -> int:
    """UTF-8 with the mark that Excel needs. Text that could be a formula gets an apostrophe."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    writer.writerow(map(_csv_cell, rows.columns))
    count = overlong = 0
    for row in tuples(rows):
        cells = list(map(_csv_cell, row))
        writer.writerow(cells)
        count += 1
        overlong += any(map(_is_overlong, cells))
    if overlong:
        logger.warning("%d rows hold a text too long for an Excel cell. All are whole.", overlong)
    return count


def write_xlsx(rows: DuckDBPyRelation, file: BinaryIO) -> int:
    """One sheet, in which text is never a formula. What Excel can't hold whole is refused."""
    ((count,),) = rows.count("*").fetchall()
    names = rows.columns
    if count > MOST_ROWS or len(names) > MOST_COLUMNS:
        raise InputError(
            f"There are {count:,} rows of {len(names):,} columns, and a sheet holds at most "
            f"{MOST_ROWS:,} of {MOST_COLUMNS:,}. {WHOLE}"
        )
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("befell")
    sheet.freeze_panes = "A2"
    header = [_text_cell(sheet, str(_xlsx_value(name))) for name in names]
    for number, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[openpyxl.utils.get_column_letter(number)].width = 18
    sheet.append(header)
    try:
        for number, row in enumerate(tuples(rows), 1):
            values = list(map(_xlsx_value, row))
            if long := [name for name, v in zip(names, values, strict=True) if _is_overlong(v)]:
                raise InputError(
                    f"Row {number:,} has more in {long[0]!r} than the {MOST_CHARACTERS:,} "
                    f"characters that a cell holds. {WHOLE}"
                )
            sheet.append([_text_cell(sheet, v) if isinstance(v, str) else v for v in values])
    finally:
        book.save(file)  # this alone removes the sheet's temporary file
    return int(count)


def write_parquet(rows: DuckDBPyRelation, file: BinaryIO) -> int:
    """Every column under its own type."""
    reader = rows.to_arrow_reader(ROW_GROUP)
    count = 0
    with pq.ParquetWriter(file, reader.schema, compression="zstd") as writer:
        for batch in batches(reader):
            writer.write(batch)
            count += batch.num_rows
    return count


def write_json_lines(rows: DuckDBPyRelation, file: BinaryIO) -> int:
    """An object a row."""
    count = 0
    for row in dictionaries(rows):
        file.write(f"{to_json(row)}\n".encode())
        count += 1
    return count


WRITERS: dict[str, Callable[[DuckDBPyRelation, BinaryIO], int]] = {
    ".csv": write_csv,
    ".xlsx": write_xlsx,
    ".parquet": write_parquet,
    ".jsonl": write_json_lines,
}


def _flat(value: object) -> object:
    """A value for one cell: a list of words is joined, and anything else nested is JSON."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return to_json(value) if isinstance(value, list | dict) else value


def _csv_cell(value: object) -> object:
    value = _flat(value)
    if isinstance(value, str) and FORMULA.match(value) and not NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def _xlsx_value(value: object) -> object:
    """A number, date or truth value that Excel holds exactly, or else text."""
    value = plain_numbers(_flat(value))
    if isinstance(value, int):
        held = abs(value) < EXACT_BELOW
    elif isinstance(value, datetime.date):
        held = value.year >= FIRST_YEAR and getattr(value, "tzinfo", None) is None
    else:
        held = value is None or isinstance(value, float)
    return value if held else UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))


def _text_cell(sheet: object, text: str) -> "openpyxl.cell.Cell":
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
    return cell


def _is_overlong(value: object) -> bool:
    return (
        isinstance(value, str)
        and 2 * len(value) > MOST_CHARACTERS
        and len(value.encode("utf-16-le")) > 2 * MOST_CHARACTERS
    )
