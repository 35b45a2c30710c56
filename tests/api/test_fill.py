import json
import shutil

import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app
from befell.errors import InputError
from befell.records.templates import Pattern, Slot, Template

ARRESTS = Template("arrests", (Slot("Suspect", repeated=True),), (Pattern("* arrest {Suspect}"),))


def test_the_command_prints_a_row_for_every_article(tmp_path):
    path = tmp_path / "news.jsonl"
    texts = ["Ann Lee resigned as chairman.", "It rained."]
    path.write_text("".join(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(texts)))
    printed = CliRunner().invoke(app, ["fill", "succession", str(path)]).stdout
    first, second = map(json.loads, printed.splitlines())
    [person] = first["templates"][0]["slots"]["Person"]
    assert (person["text"], person["start"], person["end"]) == ("Ann Lee", 0, 7)
    assert second == {"id": "1", "date": None, "text": "It rained.", "templates": []}


def test_a_store_gives_the_same_and_keeps_it_once(demo_store, stories, tmp_path):
    store = shutil.copytree(demo_store, tmp_path / "store")
    assert befell.sql("FROM fills", store) == []
    befell.fill(ARRESTS, store=store)
    rows = {row["id"]: row for row in befell.fill(ARRESTS, store=store) if row["templates"]}
    afresh = befell.fill(ARRESTS, [story for story in stories if story["id"] in rows])
    assert rows == {row["id"]: row for row in afresh} != {}
    kept = befell.sql('SELECT document, text, start, "end" FROM fills', store)
    assert len(kept) == sum(len(row["templates"][0]["slots"]["Suspect"]) for row in afresh)
    assert all(rows[k["document"]]["text"][k["start"] : k["end"]] == k["text"] for k in kept)


def test_refusals():
    with pytest.raises(InputError, match="--store"):
        befell.fill("launch")
    with pytest.raises(InputError, match="befell learn"):
        befell.fill(Template("empty", (Slot("A"),)), "Some text.")
