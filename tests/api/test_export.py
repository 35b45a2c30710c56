import csv
import json
import zipfile

import pyarrow.parquet as pq
import pytest
from lxml import etree

import befell
from befell.errors import InputError
from befell.store.database import VIEWS

GRAPHML = {"g": "http://graphml.graphdrawing.org/xmlns"}
TEXT = "Police arrested <two> men & a boy in Lyon on Tuesday,\x0b and the court jailed them."


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "store"
    own = {"date": "2024-03-07", "title": "=1+1", "type": "wire", "desk": "crime"}
    articles = [{"id": "../A", "text": TEXT} | own, {"id": "../a", "text": "It rained all day."}]
    befell.run(articles, folder, workers=1)
    return folder


def test_every_view_exports_whole(demo_store, tmp_path):
    views = sorted(path.stem for path in VIEWS.glob("*.sql"))
    query = "SELECT " + ", ".join(f"(SELECT count(*) FROM {view}) AS {view}" for view in views)
    for view, count in befell.sql(query, demo_store)[0].items():
        path = tmp_path / f"{view}.parquet"
        assert befell.export(view, demo_store, path) == pq.read_metadata(path).num_rows == count


def test_events_carry_their_sentence_and_the_user_s_columns(store, tmp_path):
    befell.export("Events", store, tmp_path / "events.CSV")
    with (tmp_path / "events.CSV").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert (row["type"], row["original_type"], row["desk"]) == (
        "Justice.Arrest-Jail",
        "wire",
        "crime",
    )
    assert row["title"] == "'=1+1"
    assert row["sentence_text"].startswith("Police arrested")
    assert "Agent: Police" in row["participants"]


def test_a_select_stands_for_a_view(store, tmp_path):
    befell.export("SELECT id, id FROM documents ORDER BY 1 LIMIT 1;", store, tmp_path / "a.jsonl")
    assert list(json.loads((tmp_path / "a.jsonl").read_text()).values()) == ["../A", "../A"]


@pytest.mark.parametrize(
    ("table", "name", "message"),
    [
        ("evnts", "a.csv", "one of arguments"),
        ("events", "a.doc", "End it in .csv"),
        ("events", "a.graphml", "Only schemas"),
        ("tuples", "a.tml", "no `key`"),
        ("DROP VIEW events", "a.csv", "read-only"),
        ("", "a.csv", "one SELECT"),
        (f"FROM read_text('{__file__}')", "a.csv", "Permission"),
        ("SELECT if(range > 300000, error('late'), 1) FROM range(400000)", "a.parquet", "late"),
    ],
)
def test_a_refusal_says_why_and_leaves_no_file(store, tmp_path, table, name, message):
    with pytest.raises(InputError, match=message):
        befell.export(table, store, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_one(store, tmp_path):
    path = tmp_path / "mine.xlsx"
    path.write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        befell.export("events", store, path)
    with pytest.raises(InputError, match="characters"):
        befell.export("SELECT repeat('a', 40000)", store, path, overwrite=True)
    assert path.read_text() == "mine"
    befell.export("events", store, path, overwrite=True)
    assert zipfile.is_zipfile(path)


@pytest.mark.parametrize("graph", ["schemas", "relgraph"])
def test_a_graph_s_edges_join_its_nodes(demo_store, tmp_path, graph):
    count = befell.export(graph, demo_store, tmp_path / "a.graphml")
    tree = etree.parse(tmp_path / "a.graphml")

    def found(path):
        return tree.xpath(path, namespaces=GRAPHML)

    assert len(found("//g:edge")) == count > 0
    assert set(found("//g:edge/@source | //g:edge/@target")) <= set(found("//g:node/@id"))
    assert set(found("//g:data/@key")) == set(found("//g:key/@id"))


def test_timeml_is_one_document_a_corpus_or_an_archive(store, tmp_path):
    assert befell.export("events", store, tmp_path / "one.tml") == 1
    root = etree.parse(tmp_path / "one.tml").getroot()
    assert "".join(root.itertext()) == TEXT.replace("\x0b", " ")
    assert root.xpath("TIMEX3[. = 'Tuesday']/@value") == ["2024-03-05"]
    assert "arrested" in root.xpath("EVENT/text()")
    befell.export("documents", store, tmp_path / "all.xml")
    assert len(etree.parse(tmp_path / "all.xml").xpath("/corpus/TimeML")) == 2
    befell.export("documents", store, tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert len({name.lower() for name in archive.namelist() if "/" not in name}) == 2
