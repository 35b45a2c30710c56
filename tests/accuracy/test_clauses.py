from befell.api.read import read_documents
from befell.evaluation.clauses import evaluate
from befell.pipeline.settings import Settings


def test_carb(shared):
    gold = list(read_documents(shared / "data" / "clauses" / "carb-dev.jsonl.gz"))
    assert evaluate(gold, Settings())["f1"] >= 60
