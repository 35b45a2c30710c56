import json

import pytest

import befell
from befell.api.read import read_documents
from befell.evaluation import discover, templates
from befell.pipeline.settings import Settings


@pytest.fixture(scope="module")
def muc(shared):
    return list(read_documents(shared / "data/events/muc4-dev.jsonl.gz"))


def test_terrorism_on_muc4(muc):
    scores = templates.evaluate(muc, Settings())
    assert scores["template"]["f1"] >= 44
    assert scores["slot_only"]["f1"] >= 60


def test_exdisco_beats_its_seeds_on_succession(shared, tmp_path):
    lines = (shared / "data/events/succession-dev.jsonl").read_text().splitlines()
    labels = {row["id"]: row["relevant"] for row in map(json.loads, lines)}
    articles = read_documents(shared / "data/news/reuters21578.jsonl.xz")
    befell.run([a for n, a in enumerate(articles) if a.id in labels or n % 12 == 0], tmp_path / "s")
    seeds = ["<organization> appoint|elect|promote|name|nominate <person>", "<person> resign|quit"]
    scores = discover.score(befell.discover(tmp_path / "s", seeds)["documents"], labels)
    assert scores["discovered"]["f1"] >= scores["seeds_alone"]["f1"] + 8
