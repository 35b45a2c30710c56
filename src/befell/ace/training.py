"""Train an event model from labelled documents."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from befell.ace.fitting import Lessons, Recipe, calibrate, find_temperatures, fit, join_lessons
from befell.ace.lessons import (
    Aligned,
    argument_lessons,
    attribute_lessons,
    coreference_lessons,
    take_inventory,
    trigger_lessons,
)
from befell.ace.model import NETWORKS, Inventory, Model
from befell.ace.triggers import Lexicon, learn_lexicon
from befell.records.events import ATTRIBUTES

RECIPES = {
    "triggers": Recipe(),
    "arguments": Recipe(epochs=5),
    "attributes": Recipe(width=24, hidden=64, most_features=20_000),
    "coreference": Recipe(width=8, hidden=16, vector_dropout=0),
}
# Attributes and coreference mean the same for any types. With fewer labels than this for either,
# a model that is already trained does them better.
ENOUGH_TO_REPLACE = 2000


class Trained(NamedTuple):
    """The model of all the labels, and the one that never saw the held-out documents."""

    final: Model
    trial: Model


def train_model(
    documents: Sequence[Aligned],
    held_out: Sequence[Aligned],
    *,
    base: Model | None,
    on_step: Callable[[], None],
) -> Trained:
    """Fit each stage without the held-out documents, calibrate it on them, and fit it on all.

    `base` lends the stages that the labels are too few for. `on_step` is called after each stage.
    """
    everything = [*documents, *held_out]
    inventory = take_inventory(everything)
    lexicons = _lexicon(everything), _lexicon(documents)
    classes = {
        "triggers": [len(inventory.types) + 1],
        "arguments": [len(inventory.roles) + 1],
        "attributes": [len(values) for values in ATTRIBUTES.values()],
        "coreference": [2],
    }
    finals, trials = [], []
    for stage in NETWORKS:
        lessons = _lessons(stage, everything, inventory, lexicons[0])
        if base and stage in ("attributes", "coreference") and _labels(lessons) < ENOUGH_TO_REPLACE:
            final = trial = getattr(base, stage)
        else:
            final = trial = fit(join_lessons(lessons), classes[stage], RECIPES[stage])
            if unseen := _lessons(stage, held_out, inventory, lexicons[1]):
                lessons = _lessons(stage, documents, inventory, lexicons[1])
                trial = fit(join_lessons(lessons), classes[stage], RECIPES[stage])
                temperatures = find_temperatures(trial, join_lessons(unseen))
                final, trial = calibrate(final, temperatures), calibrate(trial, temperatures)
        finals.append(final)
        trials.append(trial)
        on_step()
    return Trained(Model(inventory, lexicons[0], *finals), Model(inventory, lexicons[1], *trials))


def _lexicon(documents: Sequence[Aligned]) -> Lexicon:
    triggers = [(each.tokens, np.array(list(each.events), np.intp)) for each in documents]
    return learn_lexicon(triggers, documents[0].tokens.vectors.table)


def _lessons(
    stage: str, documents: Sequence[Aligned], inventory: Inventory, lexicon: Lexicon
) -> list[Lessons]:
    if stage == "triggers":
        return [trigger_lessons(document, inventory, lexicon) for document in documents]
    documents = [document for document in documents if document.events]
    if stage == "arguments":
        return [argument_lessons(document, inventory) for document in documents]
    if stage == "attributes":
        return [attribute_lessons(document) for document in documents]
    return [found for document in documents if (found := coreference_lessons(document, inventory))]


def _labels(lessons: Sequence[Lessons]) -> int:
    """How many labels the least labelled question has."""
    return int(np.min(sum((part.answers >= 0).sum(axis=0) for part in lessons)))
