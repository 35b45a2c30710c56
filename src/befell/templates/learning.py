"""Learn a template's patterns from whatever its keys say."""

import dataclasses
import logging
from collections.abc import Iterable, Sequence

from befell.errors import InputError
from befell.records.layers import Layers
from befell.records.templates import Key, Template
from befell.templates.answers import categories, locate_answers
from befell.templates.autoslog import Concepts, Lesson, autoslog, autoslog_ts
from befell.templates.frames import find_frames
from befell.templates.scorer.features import read
from befell.templates.scorer.training import train_scorer

logger = logging.getLogger(__name__)
LEAST_ALONE = 0.25  # the confidence of a concept that fills slots by itself
LEAST_AS_EVIDENCE = 0.15
LEAST_FOR_SCORER = 40  # documents with answers


def learn_template(
    template: Template, documents: Sequence[tuple[Layers, Key]], *, scorer: bool = True
) -> Template:
    """The template with new concepts, and with a scorer if one is wanted and can be trained.

    Uses AutoSlog where there are answers, and AutoSlog-TS where there is only relevance.
    """
    template = dataclasses.replace(template, concepts=(), scorer=None)
    documents = [(layers, key) for layers, key in documents if layers.parse.words]
    documents.sort(key=lambda pair: (pair[0].document.text, pair[0].document.id))
    if not any(key.answers for _, key in documents):
        return _from_relevance(template, documents)
    # A relevant document with no answers would teach that its fillers are none.
    documents = [(layers, key) for layers, key in documents if key.answers or not key.relevant]
    lessons = [
        Lesson(
            layers.parse,
            find_frames(layers),
            locate_answers(template, layers, key),
            categories(template, key),
        )
        for layers, key in documents
    ]
    answered = sum(bool(lesson.answers) for lesson in lessons)
    if not answered:
        raise InputError(
            "No answer was found in its document. Check that the keys use the template's slot "
            "names, and that each answer is copied from the text."
        )
    if scorer and answered < LEAST_FOR_SCORER:
        message = "Documents with answers: %d. A scorer needs %d, so the concepts will work alone."
        logger.info(message, answered, LEAST_FOR_SCORER)
        scorer = False
    nodes = autoslog(template, lessons, least=LEAST_AS_EVIDENCE if scorer else LEAST_ALONE)
    template = dataclasses.replace(template, concepts=tuple(nodes))
    if not scorer:
        return _fillable(template, {found.slot for lesson in lessons for found in lesson.answers})
    concepts = Concepts(template)
    readings = [
        read(layers, lesson.frames, concepts)
        for (layers, _), lesson in zip(documents, lessons, strict=True)
    ]
    template = dataclasses.replace(template, scorer=train_scorer(template, readings, lessons))
    taught = {slot for lesson in lessons for event in lesson.categories for slot in event}
    return _fillable(template, taught | {a.slot for lesson in lessons for a in lesson.answers})


def _from_relevance(template: Template, documents: Sequence[tuple[Layers, Key]]) -> Template:
    relevant = [key.relevant for _, key in documents]
    if all(relevant) or not any(relevant):
        raise InputError(
            "The keys have no answers, so they must mark some documents relevant and some not."
        )
    frames = [(layers.document.text, find_frames(layers)) for layers, _ in documents]
    return _fillable(autoslog_ts(template, frames, relevant), ())


def _fillable(template: Template, taught: Iterable[str]) -> Template:
    """The template, no longer requiring any slot that nothing could fill."""
    rules = template.patterns + template.concepts
    filled = {*taught, *(name for rule in rules for name in (rule.slot, *rule.constants))}
    slots = []
    for slot in template.slots:
        named = slot.name in filled or any(f"{{{slot.name}" in rule.clause for rule in rules)
        if slot.required and not (named or slot.default or slot.part):
            logger.info("Nothing learned fills %s, so it is no longer required.", slot.name)
            slot = dataclasses.replace(slot, required=False)
        slots.append(slot)
    return dataclasses.replace(template, slots=tuple(slots))
