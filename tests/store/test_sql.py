import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app
from befell.errors import InputError


def contents(store):
    return {path: path.read_bytes() for path in store.rglob("*") if path.is_file()}


def test_sql_cannot_alter_the_store_or_reach_other_files(demo_store, tmp_path):
    before = contents(demo_store)
    texts = next((demo_store / "data" / "texts").iterdir())
    (tmp_path / "secret.csv").write_text("a\n1\n")
    for query in (
        f"COPY (SELECT 1) TO '{texts}'",
        f"SELECT 1; COPY (SELECT 1) TO '{texts}'",
        f"EXPLAIN ANALYZE COPY (SELECT 1) TO '{texts}'",
        f"FROM query('COPY (SELECT 1) TO ''{texts}''')",
        f"FROM enable_profiling(save_location = '{texts}')",
        f"FROM enable_logging(storage = 'file', storage_path = '{texts}')",
        f"FROM '{tmp_path}/secret.csv'",
        "DROP VIEW documents",
        "SET enable_external_access = true",
        "",
    ):
        with pytest.raises(InputError):
            befell.sql(query, demo_store)
    assert contents(demo_store) == before


def test_an_unknown_view_lists_the_known(demo_store):
    with pytest.raises(InputError, match=r"The views are .*documents"):
        befell.sql("FROM articles", demo_store)


def test_rows_convert_to_dataframes(demo_store, stories):
    rows = befell.sql("SELECT id, date, kind, 1 AS n, 2 AS n FROM documents", demo_store)
    shape = (len(stories), 5)
    assert rows.to_pandas().shape == rows.to_polars().shape == rows.to_arrow().shape == shape


def test_the_command_prints_numbers_as_numbers_and_never_loads_the_parser(demo_store):
    query = "SELECT sum(1) AS n, 1.5 AS x, min(date) AS first FROM documents"
    arguments = ["-X", "importtime", "-m", "befell", "sql", query, "--store", demo_store, "--json"]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == {"n": 340, "x": 1.5, "first": "2023-01-05"}
    assert "numba" not in done.stderr
    assert "spacy" not in done.stderr


def command(query, store, *options):
    return CliRunner().invoke(app, ["sql", query, "--store", str(store), *options])


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT if(range < 300000, '1', 'x')::INT FROM range(300001)", "Could not convert"),
        ("SELECT DATE '12000-01-01'", "Cast it to VARCHAR"),
    ],
)
def test_a_failure_while_rows_are_read_is_explained(demo_store, query, message):
    with pytest.raises(InputError, match=message):
        befell.sql(query, demo_store)


def test_json_is_valid_and_the_same_as_exported(demo_store, tmp_path):
    query = "SELECT 0 / 0 AS a, [1 / 0] AS b, TIMESTAMP '2024-03-01 10:30' AS c, 1.5 AS d"
    printed = command(query, demo_store, "--json").stdout
    assert json.loads(printed) == {"a": "nan", "b": ["inf"], "c": "2024-03-01T10:30:00", "d": 1.5}
    befell.export(query, demo_store, tmp_path / "rows.jsonl")
    assert (tmp_path / "rows.jsonl").read_text() == printed


def test_the_table_stops_at_a_thousand_rows_and_says_so(demo_store):
    done = command("FROM range(1000000000000)", demo_store)
    assert done.stdout.split()[-1] == "999"
    assert "first 1,000 rows" in done.stderr
    assert command("FROM range(1000)", demo_store).stderr == ""
    assert len(command("FROM range(1001)", demo_store, "--json").stdout.splitlines()) == 1001


def test_the_table_cuts_long_cells_and_says_so(demo_store):
    query = "SELECT repeat('x', 100000) AS long"
    done = command(query, demo_store)
    assert done.stdout.count("x") == 500
    assert "cut at 500 characters" in done.stderr
    assert command(query, demo_store, "--json").stdout.count("x") == 100000


def test_a_pivot_is_told_to_list_its_values(demo_store):
    with pytest.raises(InputError, match="must list its values"):
        befell.sql("PIVOT events ON status USING count(*) GROUP BY type", demo_store)
