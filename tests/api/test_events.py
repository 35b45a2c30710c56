import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app
from befell.errors import InputError


def test_the_store_holds_what_extract_finds(demo_store, stories):
    stored = befell.events(demo_store)
    assert len({row["id"] for row in stored}) == len(stored)
    for row in befell.extract(stories[:10], layers="events"):
        listed = [event for event in stored if event["document"] == row["id"]]
        assert [(e["type"], [e["start"], e["end"]], e["status"]) for e in listed] == [
            (e["type"], e["trigger"], e["status"]) for e in row["events"]
        ]
        for kept, found in zip(listed, row["events"], strict=True):
            assert kept["trigger"] in kept["sentence_text"]
            ours, theirs = (
                sorted((a["role"], a["start"], a["end"], a["name"]) for a in event["arguments"])
                for event in (kept, found)
            )
            assert ours == theirs


def test_events_are_chosen_by_type_and_status(demo_store):
    rows = befell.events(demo_store, type="DIE", status="Happened", top=3)
    assert [(row["type"], row["status"]) for row in rows] == [("Life.Die", "happened")] * 3
    assert befell.events(demo_store, type="li") == []
    with pytest.raises(InputError, match="happened, denied"):
        befell.events(demo_store, status="true")


@pytest.mark.parametrize("status", ["denied", "planned", "possible"])
def test_the_table_opens_a_row_with_any_doubt_in_capitals(demo_store, status):
    arguments = ["events", "--store", str(demo_store), "--status", status, "--top", "1"]
    assert CliRunner().invoke(app, arguments).stdout.splitlines()[2].startswith(status.upper())


def test_a_type_may_be_named_by_one_of_its_words(demo_store, caplog):
    rows = befell.events(demo_store, type="arrest")
    assert {row["type"] for row in rows} == {"Justice.Arrest-Jail"}
    assert not caplog.text


def test_a_type_that_nothing_has_is_explained(demo_store, caplog):
    assert befell.events(demo_store, type="arest") == []
    assert "The nearest are Justice.Arrest-Jail" in caplog.text
