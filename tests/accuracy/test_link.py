import pytest

from befell.api.read import read_documents
from befell.evaluation import link
from befell.pipeline.settings import Settings


@pytest.mark.parametrize(("name", "floor"), [("ecbplus-dev", 76.5), ("gvc-dev", 67)])
def test_event_coreference_across_documents(shared, name, floor):
    gold = list(read_documents(shared / f"data/events/{name}.jsonl.gz"))
    assert link.evaluate(gold, Settings())["conll_f1"] >= floor
