"""Train the scorer. Each stage learns from logits that were made without the same documents."""

import itertools
from collections.abc import Sequence

import numpy as np

from befell.records.parses import Matrix
from befell.records.templates import Template, Weights
from befell.templates.answers import plain_words
from befell.templates.autoslog import Lesson
from befell.templates.scorer.cascade import Questions, Scores, run_cascade
from befell.templates.scorer.features import Reading
from befell.templates.scorer.network import Examples, Network, Recipe, cross_fit
from befell.templates.scorer.pairs import MOST_WORDS, Word, pair_examples
from befell.templates.scorer.spans import span_choices, span_examples
from befell.templates.scorer.weights import pack

RECIPES = {
    "topic": Recipe(hidden=8, epochs=12, batch=16, wide_rate=1.5, deep_rate=5e-4, least_count=6),
    "sentence": Recipe(hidden=32, epochs=10, batch=16, wide_rate=1.3, dropout=0.4, least_count=5),
    "occurrence": Recipe(
        hidden=48, epochs=10, batch=128, wide_rate=0.7, dropout=0.4, negatives=0.25
    ),
    "document": Recipe(hidden=32, epochs=30, batch=32, deep_rate=4e-3, dropout=0.1),
    "span": Recipe(hidden=0, epochs=5, batch=128, wide_rate=0.6, dropout=0.1),
    "pair": Recipe(hidden=16, epochs=8, batch=64, wide_rate=0.15, deep_rate=5e-3, dropout=0.1),
}


def train_scorer(
    template: Template, readings: Sequence[Reading], lessons: Sequence[Lesson]
) -> Weights:
    """The weights for the slots and categories that the lessons have answers for."""
    answered = {found.slot for lesson in lessons for found in lesson.answers}
    seen = {pair for lesson in lessons for event in lesson.categories for pair in event.items()}
    questions = Questions(
        [(s.name, value) for s in template.slots for value in s.values if (s.name, value) in seen],
        [slot.name for slot in template.slots if slot.name in answered],
    )
    wholes = [_document_labels(lesson, questions) for lesson in lessons]
    words = [_word_labels(*pair, questions) for pair in zip(readings, lessons, strict=True)]
    networks: dict[str, Network] = {}

    everything, relevant = [True] * len(lessons), [bool(lesson.categories) for lesson in lessons]

    def fit(stage: str, examples: list[Examples]) -> list[Matrix]:
        # Other documents have words in the same roles, which are no answers for other reasons.
        labels, taught = (words, relevant) if stage == "occurrence" else (wholes, everything)
        networks[stage], logits = cross_fit(examples, labels, RECIPES[stage], taught)
        return logits

    scores = run_cascade(readings, fit)
    for stage, parts in {
        "span": list(map(_span_lesson, readings, lessons)),
        "pair": [
            _pair_lesson(*each, questions) for each in zip(readings, lessons, scores, strict=True)
        ],
    }.items():
        examples, labels = zip(*parts, strict=True)
        networks[stage], _ = cross_fit(examples, labels, RECIPES[stage], everything)
    return pack(questions, networks)


def _document_labels(lesson: Lesson, questions: Questions) -> Matrix:
    seen = {pair for event in lesson.categories for pair in event.items()}
    answered = {found.slot for found in lesson.answers}
    labels = [
        bool(lesson.categories),
        *(pair in seen for pair in questions.categories),
        *(slot in answered for slot in questions.slots),
        len(lesson.categories) > 1,
    ]
    return np.array([labels], np.float32)


def _bags(reading: Reading) -> dict[int, int]:
    """Each candidate's bag."""
    sizes = reading.words.sizes
    bags = np.repeat(np.arange(len(sizes)), sizes).tolist()
    return dict(zip(reading.candidates, bags, strict=True))


def _word_labels(reading: Reading, lesson: Lesson, questions: Questions) -> Matrix:
    sizes, bags = reading.words.sizes, _bags(reading)
    columns = {name: n for n, name in enumerate([*questions.slots, *questions.categories])}
    labels = np.zeros((len(sizes), len(columns)), np.float32)
    for found in lesson.answers:
        if found.head in bags:
            names = [found.slot, *lesson.categories[found.event].items()]
            labels[bags[found.head], [columns[name] for name in names]] = 1
    return labels


def _span_lesson(reading: Reading, lesson: Lesson) -> tuple[Examples, Matrix]:
    """The runs around every occurrence of an answer's head word, and which of them are answers."""
    parse = reading.parse

    def wording(span: range) -> tuple[str, ...]:
        return plain_words(parse.span(span.start, span.stop)["text"])

    right = {(found.slot, wording(found.tokens)) for found in lesson.answers}
    heads = {(found.slot, parse.lowers[found.head]) for found in lesson.answers}
    choices = [
        (slot, token, span)
        for slot in sorted({slot for slot, _ in heads})
        for token in reading.candidates
        if (slot, parse.lowers[token]) in heads
        for span in span_choices(parse, token)
    ]
    labels = [(slot, wording(span)) in right for slot, _, span in choices]
    return span_examples(parse, choices), np.array(labels, np.float32).reshape(-1, 1)


def _pair_lesson(
    reading: Reading, lesson: Lesson, scores: Scores, questions: Questions
) -> tuple[Examples, Matrix]:
    """The pairs of a document's answers, and which of them have an event in common."""
    bags = _bags(reading)
    events: dict[Word, set[int]] = {}
    for found in lesson.answers:
        if found.head in bags:
            word = Word(questions.slots.index(found.slot), bags[found.head])
            events.setdefault(word, set()).add(found.event)
    words = sorted(events, key=lambda word: -scores.words[word.bag, word.slot])[:MOST_WORDS]
    labels = [not events[a].isdisjoint(events[b]) for a, b in itertools.combinations(words, 2)]
    return pair_examples(reading, scores, words), np.array(labels, np.float32).reshape(-1, 1)
