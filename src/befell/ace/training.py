"""Train an event model from labelled documents."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from befell.ace.calibration import calibrate
from befell.ace.fitting import Lessons, Recipe, fit, join_lessons
from befell.ace.lessons import (
    Aligned,
    argument_lessons,
    attribute_lessons,
    coreference_lessons,
    take_inventory,
    trigger_lessons,
)
from befell.ace.model import NETWORKS, Inventory, Model
from befell.ace.network import Network
from befell.ace.triggers import Lexicon, find_triggers
from befell.ace.vocabulary import discount_skimmed, learn_lexicon
from befell.records.events import ATTRIBUTES

RECIPES = {
    "triggers": Recipe(feature_dropout=0.5, vector_dropout=0.2),
    "arguments": Recipe(epochs=5, vector_dropout=0.2, embedding_rate=0.02),
    "attributes": Recipe(width=24, hidden=64, epochs=10, feature_dropout=0.5, vector_dropout=0.5),
    "coreference": Recipe(width=8, hidden=16, vector_dropout=0, embedding_rate=0.01),
}
# Starting from trained weights, gentler steps keep more of what they know.
ADAPTING = RECIPES | {
    "triggers": Recipe(
        embedding_rate=0.015, feature_dropout=0.7, vector_dropout=0.5, hidden_dropout=0.5
    )
}
# For types unlike its own, starting from a model gains nothing and finds its events as theirs.
LEAST_FAMILIAR = 0.5  # the share of the labelled triggers that it finds, of whatever type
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

    `base` lends the stages that the labels are too few for, and where it knows their kind of event,
    training starts from its weights. `on_step` is called after each stage.
    """
    everything = discount_skimmed([*documents, *held_out])
    documents, held_out = everything[: len(documents)], everything[len(documents) :]
    inventory = take_inventory(everything)
    known = base.lexicon if base and set(inventory.types) <= set(base.inventory.types) else None
    parent = base if base and (known or _is_familiar(everything, base)) else None
    recipes = ADAPTING if parent else RECIPES
    whole, part = learn_lexicon(everything, known), learn_lexicon(documents, known)
    classes = _classes(inventory)
    finals, trials = [], []
    for stage in NETWORKS:
        lessons = _lessons(stage, everything, inventory, whole)
        if base and stage in ("attributes", "coreference") and _labels(lessons) < ENOUGH_TO_REPLACE:
            final = trial = getattr(base, stage)
        else:
            start = _adapt(parent, stage, classes[stage]) if parent else None
            sizes = [len(question) for question in classes[stage]]
            final = trial = fit(join_lessons(lessons), sizes, recipes[stage], start)
            if unseen := _lessons(stage, held_out, inventory, part):
                lessons = _lessons(stage, documents, inventory, part)
                trial = fit(join_lessons(lessons), sizes, recipes[stage], start)
                calibration = calibrate(trial, join_lessons(unseen))
                final, trial = calibration.apply(final), calibration.apply(trial)
        finals.append(final)
        trials.append(trial)
        on_step()
    return Trained(Model(inventory, whole, *finals), Model(inventory, part, *trials))


def raise_cutoffs(model: Model, least: Mapping[str, float]) -> Model:
    """The model, but needing at least these probabilities to report triggers of these types."""
    floors = np.array([least.get(name, 0) for name in model.inventory.types], np.float32)
    triggers = dataclasses.replace(model.triggers, cutoff=floors.clip(min=model.triggers.cutoff))
    return dataclasses.replace(model, triggers=triggers)


def _is_familiar(documents: Sequence[Aligned], base: Model) -> bool:
    found = [
        np.isin(
            document.triggers,
            find_triggers(document.tokens, base.lexicon, base.triggers, base.inventory.types)[0][0],
        )
        for document in documents
    ]
    return bool(np.concatenate(found).mean() >= LEAST_FAMILIAR)


def _classes(inventory: Inventory) -> dict[str, list[Sequence[str]]]:
    """By stage, the names of each question's classes."""
    return {
        "triggers": [[*inventory.types, ""]],
        "arguments": [[*inventory.roles, ""]],
        "attributes": list(ATTRIBUTES.values()),
        "coreference": [["same", ""]],
    }


def _adapt(base: Model, stage: str, classes: list[Sequence[str]]) -> Network:
    """A stage of a model with new classes. Those of the same name keep their weights."""
    network: Network = getattr(base, stage)
    known = [name for question in _classes(base.inventory)[stage] for name in question]
    columns = [known.index(n) if n in known else -1 for question in classes for n in question]
    return dataclasses.replace(network, output=np.pad(network.output, ((0, 0), (0, 1)))[:, columns])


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
