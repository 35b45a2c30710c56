import shutil

import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app
from befell.errors import InputError
from befell.induction.extractors import library_templates
from befell.templates.checks import check_template

BLAZE = (
    "Firefighters battled a wildfire above the harbour all night. The blaze destroyed nine homes "
    "and burned 300 hectares."
)


@pytest.fixture(scope="module")
def rows(demo_store):
    return befell.schemas(demo_store)


@pytest.fixture(scope="module")
def wildfire(rows):
    return next(row for row in rows if any(t["relation"] == "battle" for t in row["tuples"]))


def test_most_of_the_demos_kinds_have_a_schema(demo_store):
    kinds = befell.sql(
        """
        SELECT DISTINCT kind FROM (
            SELECT schema, kind, count(DISTINCT document) AS articles
            FROM instances JOIN documents USING (key) GROUP BY ALL
        )
        QUALIFY articles >= greatest(8, 0.6 * sum(articles) OVER (PARTITION BY schema))
        """,
        demo_store,
    )
    assert len(kinds) >= 11


def test_schemas_are_ranked_and_whole(rows, stories):
    texts = {story["id"]: story["text"] for story in stories}
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)
    assert len({row["id"] for row in rows}) == len({row["name"] for row in rows}) == len(rows)
    for row in rows:
        assert {t[side] for t in row["tuples"] for side in ("arg1", "arg2")} == set(row["actors"])
        assert sorted(t["order"] for t in row["tuples"]) == list(range(1, len(row["tuples"]) + 1))
        assert row["examples"]
        for each in row["examples"]:
            assert texts[each["document"]][each["start"] : each["end"]] == each["text"]


def test_fillers_are_spans_of_their_articles(demo_store):
    query = """
        SELECT bool_and(substring(d.text, start + 1, "end" - start) = i.text) AS exact
        FROM instances i JOIN documents d USING (key)
    """
    assert befell.sql(query, demo_store) == [{"exact": True}]


def test_a_saved_schema_can_be_edited_and_filled(demo_store, wildfire, tmp_path):
    path = tmp_path / "fire.toml"
    befell.schemas(demo_store, schema=wildfire["id"], output=path)
    with pytest.raises(InputError, match="exists"):
        befell.schemas(demo_store, schema=wildfire["name"], output=path)
    path.write_text(path.read_text().replace("firefighter_A1", "crew"))
    (row,) = befell.fill(path, [{"id": "1", "text": BLAZE}])
    assert [each["text"] for each in row["templates"][0]["slots"]["crew"]] == ["Firefighters"]


def test_a_saved_schema_finds_what_the_view_does(demo_store, wildfire, tmp_path):
    path, store = tmp_path / "fire.toml", shutil.copytree(demo_store, tmp_path / "store")
    befell.schemas(store, schema=wildfire["id"], output=path)
    filled = {row["id"] for row in befell.fill(path, store=store) if row["templates"]}
    query = f"SELECT document FROM instances WHERE schema = '{wildfire['id']}'"
    assert filled == {row["document"] for row in befell.sql(query, store)}


@pytest.mark.parametrize("options", [{"top": 0}, {"schema": "nothing"}, {"output": "x.toml"}])
def test_wrong_options_are_refused(options):
    with pytest.raises(InputError):
        befell.schemas(**options)


def test_the_command_prints_relations_and_actors(demo_store, wildfire):
    command = ["schemas", "--store", str(demo_store), "--schema", wildfire["id"]]
    lines = [line.split() for line in CliRunner().invoke(app, command).stdout.splitlines()]
    assert any(line[:2] == ["A1:firefighter", "battle"] for line in lines)
    assert any(line[:2] == ["A1:", "<person>,"] for line in lines)


def test_too_little_text_gets_a_message(stories, tmp_path, caplog):
    befell.run(stories[:5], tmp_path / "store", workers=1)
    assert befell.schemas(tmp_path / "store") == []
    assert "these 5 articles" in caplog.text


def test_the_papers_method_is_reachable(demo_store, tmp_path):
    store = shutil.copytree(demo_store, tmp_path / "store")
    befell.run(store=store, method="paper", workers=1)
    relations = [{t["relation"] for t in row["tuples"]} for row in befell.schemas(store, top=10)]
    assert any({"arrest", "be arrest in"} <= each for each in relations)


def test_the_library_has_no_sentences_and_extracts():
    library = befell.schemas()
    assert {(row["source"], len(row["examples"])) for row in library} == {("library", 0)}
    for template in library_templates():
        check_template(template)
    (row,) = befell.fill("library", [{"id": "1", "text": BLAZE}])
    best = max(row["templates"], key=lambda each: each["confidence"])
    assert "Firefighters" in [each["text"] for fills in best["slots"].values() for each in fills]
