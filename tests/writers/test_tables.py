import csv
import datetime
import io
import json

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.errors import InputError
from befell.writers.tables import WRITERS

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\r=1"]
DB = duckdb.connect(config={"threads": 1})


def written(suffix, rows):
    file = io.BytesIO()
    WRITERS[suffix](DB.sql(rows) if isinstance(rows, str) else DB.from_arrow(pa.table(rows)), file)
    return file.getvalue()


def csv_rows(rows):
    data = written(".csv", rows)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def sheet_rows(rows):
    return list(openpyxl.load_workbook(io.BytesIO(written(".xlsx", rows))).active.rows)


@given(st.lists(st.text(), min_size=1, max_size=5))
def test_any_text_comes_back(texts):
    rows = {"text": texts}
    assert [json.loads(line)["text"] for line in written(".jsonl", rows).splitlines()] == texts
    assert pq.read_table(io.BytesIO(written(".parquet", rows))).to_pydict() == rows
    for (cell,), text in zip(csv_rows(rows)[1:], texts, strict=True):
        assert cell in (text, f"'{text}")


def test_formulas_are_inert_in_csv_and_numbers_are_untouched():
    assert csv_rows({"=name": FORMULAS}) == [[f"'{text}"] for text in ["=name", *FORMULAS]]
    assert csv_rows({"a": [-5], "b": ["-1.5"], "c": [["=x", "y"]]})[1] == ["-5", "-1.5", "'=x; y"]


def test_formulas_and_errors_are_text_in_xlsx():
    cells = [cell for (cell,) in sheet_rows({"=name": [*FORMULAS, "#N/A"]})]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells[:2]] == ["=name", "=1+1"]


def test_xlsx_keeps_as_text_what_excel_would_change():
    query = """SELECT 1234567890123456789, DATE '1850-01-02', 'a' || chr(11) || '_x0041_',
               'nan'::DOUBLE,
               7, DATE '2024-01-02', true, NULL"""
    assert [cell.value for cell in sheet_rows(query)[1]] == [
        *("1234567890123456789", "1850-01-02", "a_x000B__x005F_x0041_", "nan"),
        *(7, datetime.datetime(2024, 1, 2), True, None),
    ]


@pytest.mark.parametrize(
    "query", ["FROM range(1048576)", "SELECT repeat('a', 32768)", "SELECT repeat('😀', 16384)"]
)
def test_xlsx_refuses_rather_than_truncates(query):
    with pytest.raises(InputError, match="parquet"):
        written(".xlsx", query)


def test_a_long_text_is_whole_in_csv_with_a_warning(caplog):
    assert len(csv_rows("SELECT repeat('a', 40000)")[1][0]) == 40000
    assert "too long for an Excel cell" in caplog.text


def test_sums_are_numbers_in_json():
    assert json.loads(written(".jsonl", "SELECT sum(range) AS n FROM range(4)")) == {"n": 6}
