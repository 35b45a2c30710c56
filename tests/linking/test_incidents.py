import datetime
import json
import shutil

import pyarrow as pa
import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app
from befell.errors import InputError
from befell.store.attachments import attach

WIRE = (
    "A car bomb exploded outside a crowded fish market in Mosul on Tuesday, killing seven people. "
    "Traders said that the stalls had just opened, and that the street was full of shoppers. "
    "The governor promised to rebuild the market before the spring festival."
)
TEASER = "Also in the news, the singer Mira Castell married her manager, and fans are delighted"
ARTICLES = [
    ("wire", "2024-03-05", "Agency", WIRE),
    ("reprint", "2024-03-06", "Gazette", f"{WIRE} Shops in the old quarter will stay shut."),
    (
        "update",
        "2024-03-07",
        "Herald",
        "A car bomb exploded at a fish market in Mosul on Tuesday, killing 12 people, doctors now "
        "say. Traders want the governor to guard their stalls, as shoppers are staying away.",
    ),
    ("elsewhere", "2024-03-05", "Courier", WIRE.replace("Mosul", "Kirkuk")),
    ("later", "2024-03-12", "Agency", WIRE),
    ("arrest", "2024-03-05", "Herald", "Police arrested four men in Durban on Monday."),
    ("trip", "2024-03-05", "Herald", "The prime minister flew to Lisbon on Sunday."),
    ("obituary", "2024-01-10", "Herald", "The sculptor Ingrid Solheim died on Monday, aged 88."),
    ("auction", "2024-06-03", "Gazette", "Bronze prices have soared since Ingrid Solheim died."),
    ("denied", "2024-03-05", "Agency", "Rebels did not attack the village of Zarqut, police said."),
    (
        "visit",
        "2024-03-05",
        "Agency",
        "President Barack Obama met Angela Merkel in Berlin on Monday.",
    ),
    ("memoir", "2024-07-02", "Agency", "Ingrid Solheim died in March, her memoir's editor said."),
    ("home", "2024-03-05", "Agency", "LIMA, Peru - Police fined a reporter at her home on Monday."),
    ("losses", "2024-03-05", "Agency", "A retired general said loan losses rose at Norvik Bank."),
    *((f"teaser {m}", f"2024-0{m}-01", "Agency", TEASER + "." * m) for m in (1, 3, 5)),
    ("brief", "2024-03-06", "Herald", "Obama met Merkel in Berlin on Monday, aides said."),
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("incidents")
    (folder / "aliases.csv").write_text("The Chancellor, Merkel\n")
    rows = [dict(zip(("id", "date", "source", "text"), row, strict=True)) for row in ARTICLES]
    befell.run(rows, folder / "store", workers=1, aliases=folder / "aliases.csv")
    return folder / "store"


def test_one_row_for_each_thing_that_happened(store):
    rows = befell.incidents(store, type="attack")
    assert sorted((row["place"], str(row["date"]), row["reports"]) for row in rows) == [
        ("Kirkuk", "2024-03-05", 1),
        ("Mosul", "2024-03-05", 3),
        ("Mosul", "2024-03-12", 1),
    ]


def test_a_reprint_is_no_source_and_the_latest_toll_is_shown(store):
    (row,) = befell.incidents(store, type="Life.Die", place="Mosul", min_reports=2)
    assert (row["reports"], row["sources"], row["toll"]) == (3, 2, 12)
    assert [(each["count"], each["source"]) for each in row["counts"]] == [
        (12, "Herald"),
        (7, "Gazette"),
        (7, "Agency"),
    ]
    assert {"role": "Victim", "name": "12 people"} in row["participants"]
    assert (row["country"], round(row["latitude"])) == ("Iraq", 36)
    assert "Mosul" in row["keywords"]


@pytest.mark.parametrize(
    ("kind", "country"), [("Arrest-Jail", "South Africa"), ("movement", "Portugal")]
)
def test_a_stated_place_or_destination_is_kept(store, kind, country):
    assert [row["country"] for row in befell.incidents(store, type=kind)] == [country]


def test_a_person_dies_once_whatever_the_dates_given(store):
    (row,) = befell.incidents(store, participant="Solheim")
    assert (row["reports"], str(row["date"])) == (3, "2024-01-08")


def test_a_description_is_no_place_and_the_dateline_gives_the_country(store):
    (row,) = befell.incidents(store, place="Peru")
    assert (row["place"], row["country"], row["latitude"]) == (None, "Peru", None)


def test_modifiers_and_recurring_teasers_make_no_incident(store):
    told = "SELECT document FROM {} WHERE document = 'losses' OR document LIKE 'teaser%'"
    assert befell.sql(told.format("events"), store)
    assert not befell.sql(told.format("incident_mentions"), store)


def test_actors_have_their_best_names(store):
    (row,) = befell.incidents(store, participant="obama")
    assert {each["name"] for each in row["participants"]} == {"Barack Obama", "The Chancellor"}
    assert row["reports"] == 2


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"place": "IRAQ"}, 3),
        ({"place": "Ira"}, 0),
        ({"place": "(.*'["}, 0),
        ({"since": "6 March 2024"}, 1),
        ({"until": datetime.date(2024, 3, 5)}, 2),
        ({"since": "2024-03", "until": "2024"}, 3),
    ],
)
def test_filters(store, filters, found):
    assert len(befell.incidents(store, type="attack", **filters)) == found


@pytest.mark.parametrize(
    "filters", [{"since": "soon"}, {"until": "01/02/2024"}, {"since": "2025", "until": "2024"}]
)
def test_bad_dates_are_refused(store, filters):
    with pytest.raises(InputError):
        befell.incidents(store, **filters)


def test_an_event_marked_wrong_leaves_the_counts(store, tmp_path):
    copy = shutil.copytree(store, tmp_path / "store")
    wrong = befell.sql(
        "SELECT key, event, false AS correct FROM incident_mentions "
        "WHERE document IN ('update', 'elsewhere')",
        copy,
    )
    attach(copy, "marks", "test", pa.Table.from_pylist(wrong))
    rows = befell.incidents(copy, type="die", place="Iraq")
    assert [(row["place"], row["reports"], row["toll"]) for row in rows] == [
        ("Mosul", 2, 7),
        ("Mosul", 1, 7),
    ]


def test_the_command_prints_a_table_or_json(store):
    command = ["incidents", "--store", str(store), "--place", "Kirkuk", "--type", "attack"]
    assert "Kirkuk, Iraq" in CliRunner().invoke(app, command).stdout
    assert json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)["sources"] == 1
