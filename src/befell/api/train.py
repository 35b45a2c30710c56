"""An event model for the user's own types."""

import os
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import Unpack

from threadpoolctl import threadpool_limits

from befell.ace.extraction import find_events
from befell.ace.labels import Labels, read_event, read_labels
from befell.ace.lessons import Aligned, align
from befell.ace.model import BUNDLED, NETWORKS, Model, load_model, save_model
from befell.ace.rendering import render_event
from befell.ace.training import raise_cutoffs, train_model
from befell.api.read import read_labelled
from befell.errors import InputError
from befell.evaluation.event_scores import score_events
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.progress import progress_bar
from befell.readers.inputs import Inputs
from befell.readers.options import ReadOptions
from befell.records.documents import Document, Json
from befell.store.files import writing
from befell.writers.targets import check_target

HELD_OUT = 10  # one document in this many


def train(
    labels: Inputs,
    output: str | os.PathLike[str],
    *,
    overwrite: bool = False,
    **options: Unpack[ReadOptions],
) -> Json:
    """Learn the events in `labels`, which have the shape that `extract` gives, and save the model.

    Returns the numbers of `documents` and `events`, the `types` and `roles`, and under `held_out`
    the scores on a tenth of the documents of a model trained on the rest (None if there is only
    one). The saved model is trained on all. Raises `InputError`, naming the line, for a bad label.
    """
    path = check_target(output, overwrite=overwrite)
    if path.exists() and not zipfile.is_zipfile(path):
        raise InputError(
            f"{path} isn't an event model, so it won't be replaced. Name another file."
        )
    model, report = learn_events(
        read_labelled(labels, "train on", **options), base=load_model(BUNDLED)
    )
    with writing(path) as file:
        save_model(model, file)
    return report


def learn_events(
    documents: Sequence[Document],
    *,
    base: Model | None,
    background: Sequence[Document] = (),
    cutoffs: Mapping[str, float] | None = None,
) -> tuple[Model, Json]:
    """A model and its report, whatever the documents' order.

    `base` is as for `train_model`. `background` is learned from, but neither held out nor counted.
    `cutoffs` has the least confidence for types that are to be reported more strictly.
    """
    labelled = [(document, read_labels(document)) for document in documents]
    labelled.sort(key=lambda pair: (_lot(pair[0].text), pair[0].text, repr(pair[1])))
    if not any(labels.events for _, labels in labelled):
        raise InputError('The labels hold no events. Each line needs its "text" and "events".')
    cut = _cut(labelled)
    extra = [(document, read_labels(document)) for document in background]
    with progress_bar() as progress, threadpool_limits(1):
        aligned = [
            align(Analysis(document, Settings()), labels)
            for document, labels in progress.track(labelled + extra, description="Parsing")
        ]
        held_out = aligned[:cut]
        task = progress.add_task("Training", total=len(NETWORKS))
        final, trial = train_model(
            aligned[cut:], held_out, base=base, on_step=lambda: progress.advance(task)
        )
    if cutoffs:
        final, trial = raise_cutoffs(final, cutoffs), raise_cutoffs(trial, cutoffs)
    return final, {
        "documents": len(labelled),
        "events": sum(len(labels.events) for _, labels in labelled),
        "types": final.inventory.types,
        "roles": final.inventory.roles,
        "held_out": {"documents": cut} | _score(held_out, trial) if held_out else None,
    }


def _lot(text: str) -> int:
    return zlib.crc32(text.encode())


def _cut(labelled: Sequence[tuple[Document, Labels]]) -> int:
    """How many of the shuffled documents to hold out. Copies of a text stay on one side."""
    firsts: dict[str, int] = {}
    for position, (document, _) in enumerate(labelled):
        firsts.setdefault(document.text, position)
    eventful = sorted({firsts[document.text] for document, labels in labelled if labels.events})
    return eventful[max(len(eventful) // HELD_OUT, 1)] if len(eventful) > 1 else 0


def _score(documents: Sequence[Aligned], model: Model) -> Json:
    found = [
        [
            read_event(render_event(tokens.parse, event), tokens.parse.text)
            for event in find_events(tokens, model)
        ]
        for tokens, _, _ in documents
    ]
    return score_events([document.labels for document in documents], found)
