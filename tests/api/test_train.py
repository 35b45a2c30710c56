import itertools
import json

import pytest

import befell
from befell.errors import InputError, ModelError

MAKERS = ["Acme", "Norvik", "The carmaker", "The dairy"]
GOODS = ["its toasters", "the vans", "some cheese"]
VERBS = {"recalled": "Recall", "patented": "Patent", "praised": None}


def labelled(maker, verb, goods):
    text = f"{maker} {verb} {goods} last week."

    def span(words):
        return {"start": text.index(words), "end": text.index(words) + len(words)}

    arguments = [{"role": "Maker", **span(maker)}, {"role": "Goods", **span(goods)}]
    event = {"type": VERBS[verb], "trigger": list(span(verb).values()), "arguments": arguments}
    return {"text": text, "events": [event] if VERBS[verb] else []}


ROWS = list(itertools.starmap(labelled, itertools.product(MAKERS, VERBS, GOODS)))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    path = tmp_path_factory.mktemp("train") / "model.npz"
    return path, befell.train(ROWS, path)


def test_own_types_are_learned_and_scored(trained):
    path, report = trained
    assert (report["types"], report["roles"]) == (["Patent", "Recall"], ["Goods", "Maker"])
    assert report["held_out"]["trigger"]["f1"] == 100
    text = "Brightwell has not recalled its kettles. Police arrested a man."
    (event,) = befell.extract(text, layers="events", model=path)[0]["events"]
    assert (event["type"], event["status"]) == ("Recall", "denied")
    found = {argument["role"]: argument["text"] for argument in event["arguments"]}
    assert found == {"Maker": "Brightwell", "Goods": "its kettles"}


def test_the_order_of_the_labels_does_not_matter(trained, tmp_path):
    befell.train(ROWS[::-1], tmp_path / "model.npz")
    assert (tmp_path / "model.npz").read_bytes() == trained[0].read_bytes()


def test_one_document_with_triggers_alone_is_enough(tmp_path):
    row = {"text": "Acme recalled the vans.", "events": [{"type": "Recall", "trigger": [5, 13]}]}
    assert befell.train([row], tmp_path / "model.npz")["held_out"] is None
    (found,) = befell.extract(row["text"], layers="events", model=tmp_path / "model.npz")
    assert [event["type"] for event in found["events"]] == ["Recall"]


def test_what_extract_prints_is_valid_labels(stories, tmp_path):
    rows = befell.extract(stories[:4])
    report = befell.train(rows, tmp_path / "model.npz")
    assert report["events"] == sum(len(row["events"]) for row in rows) > 0


def bad_event(**changes):
    return json.dumps(ROWS[0] | {"events": [ROWS[0]["events"][0] | changes]})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "Acme', "not JSON"),
        ('{"text": "Acme recalled the vans."}', 'no list of "events"'),
        (bad_event(type=""), '"type" must be a name'),
        (bad_event(trigger=[5, 500]), "within the text"),
        (bad_event(trigger="recalled"), "needs a start and an end"),
        (bad_event(trigger=[4, 5]), "white space"),
        (bad_event(tense="soon"), "past or present"),
        (bad_event(arguments=[{"start": 0, "end": 4}]), '"role" must be a name'),
        (bad_event(arguments=[{"role": "A", "start": 0, "end": 3, "text": "Acme"}]), "cover 'Acm'"),
        (bad_event(arguments=[{"role": "A", "start": 0, "end": 4, "head": [5, 9]}]), "outside"),
    ],
)
def test_a_bad_label_is_named_by_its_line(tmp_path, line, cause):
    path = tmp_path / "labels.jsonl"
    path.write_text(f"{json.dumps(ROWS[1])}\n\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"labels.jsonl, line 3.*{cause}"):
        befell.train(path, tmp_path / "model.npz")
    assert not (tmp_path / "model.npz").exists()


def test_labels_without_events_are_refused(tmp_path):
    with pytest.raises(InputError, match="no events"):
        befell.train([{"text": "Nothing befell.", "events": []}], tmp_path / "model.npz")


def test_only_a_model_is_replaced_and_only_if_asked(trained, tmp_path):
    with pytest.raises(InputError, match="--overwrite"):
        befell.train(ROWS, trained[0])
    (labels := tmp_path / "labels.jsonl").write_text(json.dumps(ROWS[0]), encoding="utf-8")
    with pytest.raises(InputError, match="won't be replaced"):
        befell.train(labels, labels, overwrite=True)


@pytest.mark.parametrize("kept", [None, 0, 5000])
def test_a_missing_or_damaged_model_is_refused(trained, tmp_path, kept):
    path = tmp_path / "model.npz"
    if kept is not None:
        path.write_bytes(trained[0].read_bytes()[:kept])
    with pytest.raises(ModelError, match=r"model\.npz"):
        befell.extract("Acme recalled the vans.", layers="events", model=path)
