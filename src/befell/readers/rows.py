"""From the rows of any table to documents."""

import itertools
import json
import logging
import math
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from befell.errors import InputError
from befell.readers.articles import content_id, tidy
from befell.readers.columns import HEADER_ROWS, check_columns, find_columns, header_score
from befell.readers.dates import find_date, readings
from befell.readers.options import DateOrder, ReadOptions
from befell.records.documents import Document, Json, Rejection

logger = logging.getLogger(__name__)

BATCH_ROWS = 256
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", "\\n"})
INNER_NAMES = ("name", "main", "title", "rendered", "$date", "$oid")  # {"source": {"name": ...}}


class Row(NamedTuple):
    """JSON values by column, or None and what is wrong with a row that is broken."""

    place: str
    values: Json | None
    fault: str = ""


def json_value(value: object) -> object:
    """A cell of a dataframe or spreadsheet as a JSON value."""
    if value is None or isinstance(value, str | bool | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): json_value(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(inner) for inner in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return json_value(value.tolist())
    return None if (written := str(value)) in ("NaT", "<NA>") else written


def numbered_rows(rows: Iterable[Mapping[Any, object]]) -> Iterator[Row]:
    """The rows of a dataframe or the like."""
    for number, row in enumerate(rows, 1):
        yield Row(f"row {number}", {str(name): json_value(cell) for name, cell in row.items()})


def grid_rows(
    grid: Iterable[tuple[str, Sequence[Any]] | Row], options: ReadOptions, where: str
) -> Iterator[Row]:
    """The rows below a sheet's header, given each line's place and cells.

    Titles above the header, blank rows and repeats of the header are not rows.
    """
    lines = (line for line in grid if isinstance(line, Row) or any(map(_filled, line[1])))
    top = list(itertools.islice(lines, HEADER_ROWS))
    candidates = [(n, line[1]) for n, line in enumerate(top) if not isinstance(line, Row)]
    if not candidates:
        yield from (line for line in top if isinstance(line, Row))
        return
    start, header = max(candidates, key=lambda candidate: header_score(candidate[1], options))
    names = _column_names(header)
    check_columns(names, options, where)
    for line in itertools.chain(top[start + 1 :], lines):
        if isinstance(line, Row):
            yield line
            continue
        place, cells = line
        if any(map(_filled, cells[len(names) :])):
            yield Row(place, None, f"{len(cells)} cells under {len(names)} columns: check quotes")
        elif cells != header:
            pairs = itertools.zip_longest(names, cells[: len(names)])
            yield Row(place, {name: cell for name, cell in pairs if _filled(cell)})


def read_rows(
    rows: Iterable[Row], options: ReadOptions, file: str, *, checked: bool = False
) -> Iterator[Document | Rejection]:
    """A document for each row. Unless already `checked`, the first rows must have the columns."""
    where = file or "The table"
    rows = iter(rows)
    top = [] if checked else list(itertools.islice(rows, HEADER_ROWS))
    if names := list(dict.fromkeys(name for row in top for name in row.values or ())):
        check_columns(names, options, where)
    columns_of = lru_cache(maxsize=256)(partial(find_columns, options=options))
    parted = (_part(row, columns_of(tuple(row.values or ()))) for row in itertools.chain(top, rows))
    warned, row = False, None
    for row, order in _with_date_order(parted, options.get("date_order"), where):
        if row.fault:
            yield Rejection(file, row.place, "unreadable", row.fault)
            continue
        date = find_date(row.date, order) if row.date else None
        if row.date and not date:
            row.fields["date_as_written"] = row.date
            if not warned:
                warned = True
                message = "%s, %s: %r is not a full date. Rows like it are read as undated."
                logger.warning(message, where, row.place, row.date[:60])
        name = row.id or content_id(row.text, row.title, date)
        yield Document(name, row.text, date, row.title, row.source, row.fields, file, row.place)
    if file and row is None:
        logger.warning("%s has no rows.", file)


class _Parted(NamedTuple):
    place: str
    fault: str
    text: str
    id: str | None
    title: str | None
    date: str | None
    source: str | None
    fields: Json


def _part(row: Row, columns: Mapping[str, str]) -> _Parted:
    fields = dict(row.values or {})
    cells = {role: fields.pop(name) for role, name in columns.items()}
    text, fault = cells.get("text"), row.fault
    if isinstance(text, dict) and "rendered" in text:
        text = text["rendered"]
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    elif isinstance(text, list | dict):
        fault = f"{columns['text']!r} holds something other than text"
    name, title, date, source = (_label(cells.get(r)) for r in ("id", "title", "date", "source"))
    if date and date.lower() in MISSING:
        date = None
    text = "" if text is None else str(text)
    return _Parted(row.place, fault, text, name, title, date, source, fields)


def _label(value: object) -> str | None:
    if isinstance(value, dict):
        value = next((value[name] for name in INNER_NAMES if value.get(name)), value or None)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value is None else tidy(str(value)) or None


def _with_date_order(
    rows: Iterator[_Parted], order: DateOrder | None, where: str
) -> Iterator[tuple[_Parted, DateOrder | None]]:
    """Each row with its column's order. From an ambiguous date on, rows wait on disk for one."""
    proof = f"--date-order says {order}"
    doubt: _Parted | None = None
    with tempfile.SpooledTemporaryFile(1 << 24, "w+") as waiting:

        def release() -> Iterator[tuple[_Parted, DateOrder | None]]:
            waiting.seek(0)
            return ((_Parted(*json.loads(line)), order) for line in waiting)

        for row in rows:
            found = readings(row.date or "")
            if found.order and not order:
                order, proof = found.order, f"{row.place} has {row.date!r}"
                yield from release()
                doubt = None
            elif found.order and found.order != order:
                raise InputError(
                    f"{where} mixes day-first and month-first dates: {proof}, but {row.place} has "
                    f"{row.date!r}. Write them one way, best as 2024-01-31."
                )
            elif found.ambiguous and not order:
                doubt = doubt or row
            if doubt:
                waiting.write(json.dumps(row) + "\n")
            else:
                yield row, order
        if doubt and not find_date(doubt.date or ""):
            raise InputError(
                f"{where}, {doubt.place}: the date {doubt.date!r} could have the day or the month "
                "first, and no other row settles it. Set --date-order dmy or --date-order mdy "
                "(in Python, date_order=)."
            )
        if doubt:
            yield from release()


def _filled(cell: object) -> bool:
    return cell is not None and cell != "" and not (isinstance(cell, str) and cell.isspace())


def _column_names(header: Sequence[Any]) -> list[str]:
    """A different name for each column, named or not."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = str(cell).strip("\ufeff").strip() if _filled(cell) else f"column {number}"
        names[f"{name} {number}" if name in names else name] = None
    return list(names)
