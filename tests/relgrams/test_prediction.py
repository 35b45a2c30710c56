import numpy as np
import pytest

from befell.errors import InputError
from befell.evaluation.cloze import evaluate
from befell.pipeline.intake import tabulate
from befell.pipeline.settings import Settings
from befell.records.documents import Document
from befell.relgrams.associations import learn_associations
from befell.relgrams.counting import EXTRACTIONS


def test_words_of_one_topic_attract_and_others_repel():
    topics = [("jury", "convict", "thief"), ("bomb", "kill", "guard")] * 30
    rows = [(key, 0, key, 0, [a], rel, [b], 0, 1, 0) for key, (a, rel, b) in enumerate(topics)]
    words, vectors, scales = learn_associations([tabulate(EXTRACTIONS, rows)], size=6, rank=2)
    ratios = (vectors * scales) @ vectors.T.astype(np.float32)
    jury, thief, bomb = map(words.index, ("jury", "thief", "bomb"))
    assert ratios[jury, thief] > 0 > ratios[jury, bomb]


def test_the_cloze_prefers_what_fits_the_story():
    fields = {
        "context": [["police", "arrested", "suspects"], ["they", "charged with", "murder"]],
        "answer": ["jury", "convicted", "them"],
        "distractors": [
            ["striker", "scored", "goals"],
            ["zzz", "", "zzz"],
            ["prices", "rose", "2"],
        ],
    }
    scores = evaluate([Document("a", "a", fields=fields)], Settings())
    assert (scores["chance"], scores["accuracy"]) == (25, 100)


def test_a_malformed_item_is_named():
    with pytest.raises(InputError, match="Item b is no cloze item"):
        evaluate([Document("b", "b", fields={"context": [["one", "two"]]})], Settings())
