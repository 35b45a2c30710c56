"""Train the scorer. Each stage learns from logits that were made without the same documents."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from befell.records.parses import Matrix, Parse
from befell.records.templates import Template, Weights
from befell.templates.answers import plain_words
from befell.templates.autoslog import Lesson
from befell.templates.scorer.cascade import Questions, Scores, run_cascade
from befell.templates.scorer.choices import Choice
from befell.templates.scorer.drafts import Drafts, make_drafts
from befell.templates.scorer.features import Reading
from befell.templates.scorer.network import FOLDS, Examples, Network, Recipe, averaged, cross_fit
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
    "event": Recipe(hidden=16, epochs=20, batch=32, deep_rate=5e-3, dropout=0.05),
    "member": Recipe(hidden=32, epochs=8, batch=128, wide_rate=0.05, deep_rate=5e-3, dropout=0.05),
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
    folds: dict[str, list[Network]] = {}
    everything, relevant = [True] * len(lessons), [bool(lesson.categories) for lesson in lessons]

    def run(stage: str, examples: list[Examples]) -> list[Matrix]:
        # Other documents have words in the same roles, which are no answers for other reasons.
        labels, taught = (words, relevant) if stage == "occurrence" else (wholes, everything)
        folds[stage] = cross_fit(examples, labels, RECIPES[stage], taught)
        return [folds[stage][n % FOLDS].logits(part) for n, part in enumerate(examples)]

    def fit(stage: str, parts: Iterable[tuple[Examples, Matrix]]) -> None:
        examples, labels = zip(*parts, strict=True)
        folds[stage] = cross_fit(examples, labels, RECIPES[stage], everything)

    scores = run_cascade(readings, run)
    fit("span", map(_span_lesson, readings, lessons))
    fit("pair", map(_pair_lesson, readings, lessons, scores, itertools.repeat(questions)))
    unseen = [{stage: each[fold] for stage, each in folds.items()} for fold in range(FOLDS)]
    drafts = [
        make_drafts(template, questions, *document)
        for document in zip(readings, scores, itertools.cycle(unseen), strict=False)
    ]
    verdicts = [_draft_labels(*each, questions) for each in zip(drafts, lessons, strict=True)]
    fit("event", ((d.events, events) for d, (events, _) in zip(drafts, verdicts, strict=True)))
    fit("member", ((d.members, members) for d, (_, members) in zip(drafts, verdicts, strict=True)))
    return pack(questions, {stage: averaged(networks) for stage, networks in folds.items()})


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


def _wording(parse: Parse, tokens: range) -> tuple[str, ...]:
    return plain_words(parse.span(tokens.start, tokens.stop)["text"])


def _span_lesson(reading: Reading, lesson: Lesson) -> tuple[Examples, Matrix]:
    """The runs around every occurrence of an answer's head word, and which of them are answers."""
    parse = reading.parse
    right = {(found.slot, _wording(parse, found.tokens)) for found in lesson.answers}
    heads = {(found.slot, parse.lowers[found.head]) for found in lesson.answers}
    choices = [
        (slot, token, span)
        for slot in sorted({slot for slot, _ in heads})
        for token in reading.candidates
        if (slot, parse.lowers[token]) in heads
        for span in span_choices(parse, token)
    ]
    labels = [(slot, _wording(parse, span)) in right for slot, _, span in choices]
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


def _draft_labels(drafts: Drafts, lesson: Lesson, questions: Questions) -> tuple[Matrix, Matrix]:
    """Which drafts stand for an event of the key, when each event goes to one draft at most.

    Then, for each draft and choice, whether that event has the filler.
    """
    right = _right_choices(drafts.choices, lesson)
    sureness = np.array([c.fill.confidence * (c.fill.value is None) for c in drafts.choices])
    gains = np.zeros((len(drafts.drafts), len(right)))
    for number, draft in enumerate(drafts.drafts):
        keys = {questions.categories[key] for key in draft.keys}
        allowed = [keys <= categories.items() for categories in lesson.categories]
        # Of drafts that share no filler with an event, the first has the best claim to it.
        gains[number] = (1 - 1e-4 * number + right @ (draft.fits**2 * sureness)) * allowed
    events = np.zeros((len(gains), 1), np.float32)
    members = np.zeros((len(gains), len(sureness)), np.float32)
    for number, event in zip(*linear_sum_assignment(gains, maximize=True), strict=True):
        if gains[number, event]:
            events[number], members[number] = 1, right[event]
    return events, members.reshape(-1, 1)


def _right_choices(choices: Sequence[Choice], lesson: Lesson) -> Matrix:
    """By event and choice, whether it is the surest choice to name one of the event's fillers."""
    parse = lesson.parse
    right = np.zeros((len(lesson.categories), len(choices)), np.float32)
    answers = [(found, _wording(parse, found.tokens)) for found in lesson.answers]
    named: set[tuple[int, str, int]] = set()
    for number, choice in enumerate(choices):
        words, head = plain_words(choice.fill.text), parse.lowers[choice.token]
        fillers = {
            (found.event, found.slot, found.filler)
            for found, wording in answers
            if found.slot == choice.fill.slot
            and (parse.lowers[found.head] == head if choice.fill.value else wording == words)
        }
        right[[event for event, _, _ in fillers - named], number] = 1
        named |= fillers
    return right
