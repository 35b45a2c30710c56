import datetime
import json

from typer.testing import CliRunner

import befell
from befell.cli.main import app

TEXT = "The weir was drained last week, and the council said that it will be refilled on Friday."


def test_times_are_rows_with_real_dates():
    week, friday = befell.times(TEXT, date="2022-05-04")
    assert (week["text"], week["value"], week["anchor"]) == ("last week", "2022-W17", "t0")
    assert friday["earliest"] == friday["latest"] == datetime.date(2022, 5, 6)


def test_the_view_holds_what_the_function_gives(tmp_path):
    article = {"id": "weir", "date": "2022-05-04", "text": TEXT}
    befell.run([article], store=tmp_path / "store")
    query = "SELECT * FROM times WHERE earliest >= DATE '2022-05-01'"
    (row,) = befell.sql(query, store=tmp_path / "store")
    expected = befell.times([article])[1]
    assert {name: str(row[name]) for name in expected} == {k: str(v) for k, v in expected.items()}


def test_the_command_prints_timeml_for_one_article_only(tmp_path):
    path = tmp_path / "news.jsonl"
    path.write_text(json.dumps({"text": TEXT}))
    assert 'value="XXXX-WXX-5"' in CliRunner().invoke(app, ["times", str(path), "--timeml"]).stdout
    path.write_text(f"{json.dumps({'text': TEXT})}\n" * 2)
    assert CliRunner().invoke(app, ["times", str(path), "--timeml"]).exit_code == 2
    lines = CliRunner().invoke(app, ["times", str(path), "--timeml", "--json"]).stdout.splitlines()
    assert len(lines) == 2
