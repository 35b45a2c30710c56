import pytest

from befell.api.read import read_documents
from befell.evaluation.times import evaluate, is_held_out
from befell.pipeline.settings import Settings


def test_every_small_case_is_right(shared):
    figures = evaluate(list(read_documents(shared / "data/times/cases.jsonl")), Settings())
    assert {figures[measure]["f1"] for measure in ("strict", "type", "value")} == {100}


@pytest.mark.parametrize(
    ("name", "floor"), [("timebank", 79), ("aquaint", 80), ("meantime", 83), ("wikiwars", 82)]
)
def test_value_f1_on_held_out_documents(shared, name, floor):
    documents = read_documents(shared / f"data/times/{name}.jsonl.gz")
    held_out = [document for document in documents if is_held_out(document.id)]
    assert evaluate(held_out, Settings())["value"]["f1"] >= floor
