"""Score event extraction from raw text, against `events` labelled as `extract` prints them."""

from befell.ace.labels import read_event, read_labels
from befell.evaluation.event_scores import score_events
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.pipeline.stages.events import annotations
from befell.records.documents import Document, Json


def evaluate(gold: list[Document], settings: Settings) -> Json:
    """Figures for triggers and arguments, and for attributes and clusters where labelled."""
    labels = [read_labels(document) for document in gold]
    found = [
        [read_event(event, document.text) for event in annotations(Analysis(document, settings))]
        for document in gold
    ]
    return score_events(labels, found)
