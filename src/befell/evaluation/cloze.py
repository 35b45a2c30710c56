"""The multiple-choice narrative cloze (Weber, Balasubramanian and Chambers, 2018).

An item has a `context` of triples, the `answer` that follows them, and `distractors`.
"""

from collections.abc import Sequence

from befell.errors import InputError
from befell.evaluation.rates import percent, ratio
from befell.pipeline.settings import Settings
from befell.records.documents import Document, Json
from befell.relgrams.associations import load_associations
from befell.relgrams.prediction import Predictor, Wording
from befell.store.library import open_library
from befell.store.snapshot import Snapshot, StorePath


def evaluate(gold: list[Document], _: Settings, store: StorePath | None = None) -> Json:
    """The language model's accuracy, beside chance and a unigram baseline.

    The counts are the store's, or else the library's. Word associations are always the library's.
    """
    with open_library() if store is None else Snapshot(store).connect() as db:
        predictor = Predictor(db, load_associations())
    totals = dict.fromkeys(("chance", "unigram", "accuracy"), 0.0)
    for document in gold:
        context, candidates = _triples(document)
        totals["chance"] += 1 / len(candidates)
        totals["unigram"] += _credit([predictor.frequency(each) for each in candidates])
        totals["accuracy"] += _credit(predictor.scores(context, candidates))
    return {"items": len(gold)} | {
        name: percent(ratio(each, len(gold))) for name, each in totals.items()
    }


def _triples(document: Document) -> tuple[list[Wording], list[Wording]]:
    """An item's context, and its candidates with the answer first."""
    item = document.fields
    try:
        context, candidates = (
            [(str(arg1), str(rel), str(arg2)) for arg1, rel, arg2 in triples]
            for triples in (item["context"], [item["answer"], *item["distractors"]])
        )
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"Item {document.id} is no cloze item. Give it `context`, `answer` and `distractors`, "
            "made of [argument, relation, argument] triples."
        ) from error
    return [*context], [*candidates]


def _credit(scores: Sequence[float]) -> float:
    """Whether the first is the best. A tie shares the credit."""
    return 1 / scores.count(scores[0]) if scores[0] == max(scores) else 0.0
