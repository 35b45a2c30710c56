import befell
from befell.api.read import read_documents
from befell.evaluation import events
from befell.pipeline.settings import Settings


def scores_on(shared, name, model=None):
    gold = list(read_documents(shared / f"data/events/{name}.jsonl.gz"))
    return events.evaluate(gold, Settings(model=model))


def test_the_bundled_model_on_ace(shared):
    scores = scores_on(shared, "ace-dev")
    assert scores["trigger"]["f1"] >= 85
    assert min(scores["trigger_f1_by_type"].values()) > 0
    assert scores["argument"]["f1"] >= 70
    floors = {"polarity": 78, "modality": 80, "genericity": 72, "tense": 58}
    for name, floor in floors.items():
        assert scores["attributes"][name]["macro_f1"] >= floor
    assert scores["cluster_pairs"]["f1"] >= 65


def test_m2e2_which_labels_few_of_its_events(shared):
    scores = scores_on(shared, "m2e2-dev")["trigger"]
    assert scores["recall"] >= 72
    assert scores["f1"] >= 39


def test_training_on_wikievents(shared, tmp_path):
    befell.train(shared / "data/events/wikievents-train.jsonl.gz", tmp_path / "model.npz")
    assert scores_on(shared, "wikievents-dev", tmp_path / "model.npz")["trigger"]["f1"] >= 56
