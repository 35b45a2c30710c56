"""`format-1` is a store of demo stories, as release 0.1.0 wrote it. Never write it again."""

import json
import shutil
from pathlib import Path

import pytest

import befell

STORE = Path(__file__).with_name("format-1")
# For each view: its number of rows, and the first of them.
VIEWS = json.loads(STORE.with_suffix(".json").read_text(encoding="utf-8"))
USERS_OWN = ("documents", "rejected", "marks", "fills")


@pytest.fixture
def store(tmp_path):
    return shutil.copytree(STORE, tmp_path / "store")


def check(view, store):
    size, first = VIEWS[view]
    columns = ", ".join(f'"{name}"::VARCHAR AS "{name}"' for name in first)
    rows = befell.sql(f"SELECT {columns} FROM {view}", store)
    assert len(rows) == size
    assert first in rows


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_is_as_it_was(view, store):
    check(view, store)


def test_the_commands_that_read_a_store_open_it(store, tmp_path):
    assert befell.info(store)["damaged"] == []
    assert any("blaze" in schema["keywords"] for schema in befell.schemas(store))
    assert befell.events(store, type="die")
    befell.report(store, tmp_path / "report.html")
    assert "blaze" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_run_adds_to_it_and_keeps_what_the_user_gave(store):
    befell.run({"id": "new", "text": "Police arrested a man in Leeds."}, store, workers=1)
    assert befell.sql("FROM events WHERE document = 'new'", store)
    befell.remove("new", store, workers=1)
    for view in USERS_OWN:
        check(view, store)
    assert befell.info(store)["settings"]["aliases"]
