import json
import shutil

import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app
from befell.errors import InputError
from befell.evaluation.discover import score
from befell.templates.files import load_template

SEED = "* arrest <person>"


@pytest.fixture
def store(demo_store, tmp_path):
    return shutil.copytree(demo_store, tmp_path / "store")


def test_a_seed_grows_and_is_saved_as_a_template(store, stories, tmp_path):
    found = befell.discover(store, "* acquire|buy <organization>", output=tmp_path / "deals.toml")
    assert [p["seed"] for p in found["patterns"][:2]] == [True, False]
    relevant = {d["id"] for d in found["documents"] if d["relevant"]}
    assert sum(d["seeded"] for d in found["documents"]) < len(relevant) < len(stories) / 2
    rows = befell.fill(tmp_path / "deals.toml", store=store)
    assert len({row["id"] for row in rows if row["templates"]} & relevant) > 0.5 * len(relevant)


def test_a_review_resumes_where_it_stopped(store):
    def review(typed, *more):
        arguments = ["discover", "--store", str(store), "--seed", SEED, "--review", "--json", *more]
        result = CliRunner().invoke(app, arguments, input=typed)
        return [p["pattern"] for p in json.loads(result.stdout)["patterns"]]

    _, kept = review("no\nwhat?\ny\nq\n")
    asked = []
    resumed = befell.discover(store, SEED, review=asked.append)
    assert [p["pattern"] for p in resumed["patterns"]] == [SEED, kept]
    assert len(asked) == 1
    assert asked[0]["pattern"] != kept
    assert asked[0]["examples"]
    assert review("", "--restart") == [SEED]


def test_a_seed_that_matches_nothing_is_explained(demo_store, caplog):
    found = befell.discover(demo_store, "* arrested *")
    assert "did you mean 'arrest'" in caplog.text
    assert not any(document["relevant"] for document in found["documents"])
    with pytest.raises(InputError, match="needs a subject"):
        befell.discover(demo_store, "arrest")


def test_the_score_sets_the_seeds_beside_the_result():
    documents = [
        {"id": "a", "relevant": True, "seeded": True},
        {"id": "b", "relevant": True, "seeded": False},
        {"id": "unlabelled", "relevant": True, "seeded": True},
    ]
    scores = score(documents, {"a": True, "b": True, "c": False})
    assert (scores["discovered"]["f1"], scores["seeds_alone"]["recall"]) == (100, 50)


def test_discovered_patterns_share_the_slots_of_the_seeds(store, tmp_path):
    seeds = ["<organization> appoint|name <person>", "<person> resign|quit"]
    befell.discover(store, seeds, output=tmp_path / "changes.toml")
    clauses = [pattern.clause for pattern in load_template(tmp_path / "changes.toml").patterns]
    assert "{Person:<person>} step down" in clauses
