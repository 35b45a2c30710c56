"""Scores against labelled data."""

import dataclasses
import importlib
import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from befell.api.read import read_documents
from befell.errors import InputError
from befell.pipeline.settings import Settings
from befell.readers.inputs import Inputs
from befell.readers.options import ReadOptions
from befell.records.documents import Json

# Each is a module of `befell.evaluation`.
TASKS = (
    "clauses",
    "entities",
    "times",
    "events",
    "link",
    "templates",
    "discover",
    "induced",
    "cloze",
)


def evaluate(
    task: str,
    gold: Inputs,
    *,
    model: str | Path | None = None,
    parser: str | None = None,
    template: str | Path | None = None,
    store: str | Path | None = None,
    seeds: Sequence[str] | None = None,
    topic: str | None = None,
    train: Inputs | None = None,
    **options: Unpack[ReadOptions],
) -> Json:
    """Run one task on labelled documents, and score it. Figures are in percent."""
    task = task.strip().lower()
    if task not in TASKS:
        raise InputError(f"There is no task {task!r}. The tasks are {', '.join(TASKS)}.")
    score = importlib.import_module(f"befell.evaluation.{task}").evaluate
    given = {"template": template, "store": store, "seeds": seeds, "topic": topic, "train": train}
    extra: Json = {name: value for name, value in given.items() if value}
    if unused := sorted(extra.keys() - inspect.signature(score).parameters.keys()):
        raise InputError(f"The task {task} has no use for {unused[0]}.")
    if train:
        extra["train"] = list(read_documents(train, **options))
    if task == "cloze" or (task == "discover" and store):  # their labels come with no text
        options["text_column"] = options.get("id_column") or "id"
        documents = [dataclasses.replace(d, id=d.text) for d in read_documents(gold, **options)]
    else:
        documents = list(read_documents(gold, **options))
    if not documents:
        raise InputError("No labelled documents were found.")
    settings = Settings(parser=parser or Settings().parser, model=Path(model) if model else None)
    try:
        scores: Json = score(documents, settings, **extra)
    except KeyError as error:
        raise InputError(f"The task {task} needs a label that is missing: {error}.") from error
    return scores
