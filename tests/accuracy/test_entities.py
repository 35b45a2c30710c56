from befell.api.read import read_documents
from befell.evaluation import entities
from befell.pipeline.settings import Settings


def test_coreference_on_gum(shared):
    gold = list(read_documents(shared / "data/events/gum.jsonl.gz"))
    links = entities.evaluate(gold, Settings())["muc"]
    assert links["precision"] >= 80
    assert links["recall"] >= 51
