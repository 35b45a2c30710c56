import pytest

from befell.errors import InputError
from befell.evaluation.times import evaluate
from befell.pipeline.settings import Settings
from befell.records.documents import Document


def test_an_overlap_earns_the_value_but_not_the_span():
    label = {"start": 16, "end": 20, "type": "DATE", "value": "1990-05"}
    figures = evaluate(
        [Document("a", "It ended in May 1990.", fields={"times": [label]})], Settings()
    )
    assert (figures["strict"]["f1"], figures["value"]["f1"]) == (0, 100)


def test_missing_labels_are_refused():
    with pytest.raises(InputError, match='list of "times"'):
        evaluate([Document("a", "It ended.")], Settings())
