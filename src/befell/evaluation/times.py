"""Score times by the measures of TempEval-3, against `times` labelled as `extract` prints them."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from befell.errors import InputError
from befell.evaluation.rates import percent, rates, ratio
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.records.documents import Document, Json

MEASURES = ("strict", "relaxed", "type", "value")


class Label(NamedTuple):
    """A time, by its characters."""

    start: int
    end: int
    type: str | None
    value: str | None


def is_held_out(document_id: str) -> bool:
    """Whether a labelled document is in the third that nothing was trained or tuned on."""
    return hashlib.sha256(document_id.encode()).digest()[0] % 3 == 0


def evaluate(gold: list[Document], settings: Settings) -> Json:
    """Figures for spans that match exactly or overlap, and for the types and values of those."""
    labels = [_read_labels(document) for document in gold]
    hits: Counter[str] = Counter()
    predicted = 0
    for document, expected in zip(gold, labels, strict=True):
        times = Analysis(document, settings).times
        predicted += len(times)
        for label, time in _pairs(
            expected, [Label(t.start, t.end, t.type, t.value) for t in times]
        ):
            hits["relaxed"] += 1
            hits["strict"] += (label.start, label.end) == (time.start, time.end)
            hits["type"] += label.type == time.type
            hits["value"] += label.value == time.value
    total = sum(map(len, labels))
    return {
        **{
            name: rates(ratio(hits[name], predicted), ratio(hits[name], total)) for name in MEASURES
        },
        "value_accuracy": percent(ratio(hits["value"], hits["relaxed"])),
        "gold": total,
        "predicted": predicted,
    }


def _read_labels(document: Document) -> list[Label]:
    try:
        labels = [
            Label(int(time["start"]), int(time["end"]), time.get("type"), time.get("value"))
            for time in document.fields["times"]
        ]
    except (KeyError, TypeError, ValueError):
        raise InputError(
            f'Document {document.id} needs a list of "times", each with "start", "end", "type" '
            'and "value". Write [] where the text has none.'
        ) from None
    return sorted(labels, key=lambda label: (label.start, label.end))


def _pairs(expected: list[Label], found: list[Label]) -> Iterator[tuple[Label, Label]]:
    """Overlapping spans from left to right, each used at most once."""
    i = j = 0
    while i < len(expected) and j < len(found):
        if expected[i].end <= found[j].start:
            i += 1
        elif found[j].end <= expected[i].start:
            j += 1
        else:
            yield expected[i], found[j]
            i, j = i + 1, j + 1
