import pytest
from hypothesis import given
from hypothesis import strategies as st

import befell
from befell.ace.labels import read_labels
from befell.api.read import read_documents
from befell.web.pages.audit import estimate, sample


def judge(site, verdict, **query):
    fields = dict(site.get("/audit", **query).page.forms[0].fields)
    assert site.post("/marks", **fields | {"verdict": verdict}).status == 303
    return fields["event"]


def count(site, rows):
    return befell.sql(f"SELECT count(*) AS n FROM {rows}", site.store.root)[0]["n"]


def test_wilson_s_interval():
    assert estimate(81, 263)[2:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert estimate(0, 20)[2:] == pytest.approx((0, 0.1611), abs=1e-4)


@given(st.integers(0, 500), st.integers(1, 500))
def test_the_interval_holds_the_share(correct, wrong):
    _, marked, low, high = estimate(correct, correct + wrong)
    assert 0 <= low <= correct / marked + 1e-12 <= high <= 1


def test_only_marks_drawn_at_random_make_the_estimate(own_site):
    edition = own_site.store.edition
    for verdict in "right", "right", "wrong", "right":
        judge(own_site, verdict)
    assert "75%" in own_site.get("/audit").text
    (last,) = edition.rows("FROM found_events ORDER BY id DESC LIMIT 1")
    own_site.post("/marks", event=last["id"], verdict="wrong", article=1)
    (rare,) = edition.rows("SELECT type FROM found_events GROUP BY 1 ORDER BY min(id) DESC LIMIT 1")
    judge(own_site, "wrong", **rare)
    assert sample(edition)["estimate"][:2] == (3, 4)
    assert sample(edition, rare["type"])["estimate"][:2] == (0, 1)


def test_an_event_marked_wrong_leaves_every_count_until_it_is_cleared(own_site):
    def counts():
        tiles = own_site.get("/").page.xpath("//div[@class='tiles']//strong/text()")[1:3]
        shown = [int(tile.replace(",", "")) for tile in tiles]
        return [*shown, count(own_site, "events"), count(own_site, "incidents")]

    (lone,) = own_site.store.edition.rows(
        """SELECT event FROM incident_mentions JOIN incidents i ON i.id = incident
           WHERE mentions = 1 AND event IN (SELECT id FROM counted_events)
           AND event IN (SELECT event FROM arguments) ORDER BY event LIMIT 1"""
    )
    before = counts()
    own_site.post("/marks", **lone, verdict="wrong")
    assert counts() == [each - 1 for each in before]
    assert count(own_site, f"arguments WHERE event = '{lone['event']}'") == 0
    assert lone["event"].encode() not in own_site.get("/download/events.jsonl").body
    own_site.post("/marks", **lone, verdict="clear")
    assert counts() == before


def test_marks_survive_a_run_and_export_as_labels(awkward_site, tmp_path):
    root = awkward_site.store.root
    judge(awkward_site, "right")
    wrong = judge(awkward_site, "wrong")
    befell.run(
        [{"text": "Gunmen shot and killed the mayor of the town on Friday."}], root, workers=1
    )
    awkward_site.store.refresh()
    assert "3 articles" in awkward_site.get("/").text
    assert sample(awkward_site.store.edition)["estimate"][:2] == (1, 2)
    assert count(awkward_site, f"events WHERE id = '{wrong}'") == 0
    befell.export("labels", root, tmp_path / "labels.jsonl")
    labels = [read_labels(document) for document in read_documents(tmp_path / "labels.jsonl")]
    assert sum(len(each.events) for each in labels) == 1
    assert sum(len(each.annotated) for each in labels) == 2


def test_a_bad_mark_is_refused(site):
    assert site.post("/marks", event="nothing", verdict="right").status == 404
    assert site.post("/marks", event="nothing", verdict="perhaps").status == 400
