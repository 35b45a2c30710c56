"""The fillers that a document's logits put forward, each with its span."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from befell.records.parses import Matrix
from befell.records.templates import Fill, Slot
from befell.templates.answers import plain_words
from befell.templates.matching import has_type
from befell.templates.scorer.cascade import Scores
from befell.templates.scorer.features import Reading, word_vectors
from befell.templates.scorer.network import Network
from befell.templates.scorer.pairs import MOST_WORDS, Word, occurrences
from befell.templates.scorer.spans import span_choices, span_examples
from befell.templates.values import slot_value

LABEL = "scorer"  # the pattern of a filler that no concept node extracted
LEAST_CHANCE = 0.06
OCCURRENCE_WEIGHT = 0.15  # in the choice of a span, against its fit
STEM = 5  # letters
BESIDE = 3  # tokens
BRACKETED = 8  # tokens from a name to its acronym, or the other way


class Choice(NamedTuple):
    """A filler, with the word and the token that it came from."""

    fill: Fill
    word: Word
    token: int
    occurrences: dict[int, float]
    fit: float  # the logit of its span


def choose_fillers(
    reading: Reading, scores: Scores, slots: Sequence[Slot], spans: Network
) -> list[Choice]:
    """The fillers of all the slots, the surest first, with one for each chain of mentions."""
    chances = expit(scores.words[:, : len(slots)]) * expit(scores.document[0])
    likely = [Word(slot, bag) for bag, slot in np.argwhere(chances >= LEAST_CHANCE).tolist()]
    likely.sort(key=lambda word: -chances[word.bag, word.slot])
    taken: list[set[object]] = [set() for _ in slots]
    choices = []
    for word in likely[:MOST_WORDS]:
        chance = float(chances[word.bag, word.slot])
        logits = occurrences(reading, scores, word)
        if choice := _best_span(reading, slots[word.slot], word, logits, chance, spans):
            mention = reading.layers.entities.at.get(choice.token)
            words = plain_words(choice.fill.text)
            marks = {words, mention.cluster if mention else words}
            if taken[word.slot].isdisjoint(marks):
                choices.append(choice)
            taken[word.slot] |= marks | {words[:n] for n in range(2, len(words))}
    return choices


def _best_span(
    reading: Reading,
    slot: Slot,
    word: Word,
    logits: dict[int, float],
    chance: float,
    spans: Network,
) -> Choice | None:
    """A word's best span, among those of its best occurrences."""
    layers, parse = reading.layers, reading.parse
    choices = [(slot.name, t, span) for t in logits for span in span_choices(parse, t)]
    fits = spans.logits(span_examples(parse, choices))[:, 0]
    totals = OCCURRENCE_WEIGHT * np.array([logits[t] for _, t, _ in choices]) + log_expit(fits)
    _, token, tokens = choices[totals.argmax()]
    span = parse.span(tokens.start, tokens.stop)
    start, end = span["start"], span["end"]
    value = None if slot.fill == "string" else slot_value(slot, parse.text, start, end, layers)
    if (slot.fill != "string" and not value) or (
        slot.types and not has_type(layers, slot, start, end)
    ):
        return None
    nodes = (reading.concepts.get((t, slot.name)) for t in (token, *logits))
    pattern = next((node.label for node in nodes if node), LABEL)
    fill = Fill(slot.name, **span, value=value, pattern=pattern, confidence=chance)
    return Choice(fill, word, token, logits, float(fits[totals.argmax()]))


def echoes(reading: Reading, choices: Sequence[Choice]) -> Matrix:
    """For each choice, the signs that it only renames a surer one of its slot."""
    vectors = word_vectors(reading.layers.vectors, [choice.token for choice in choices])
    stems = [{word[:STEM] for word in plain_words(choice.fill.text)} for choice in choices]
    signs = np.zeros((len(choices), 4), np.float32)
    for (first, surer), (second, choice) in itertools.combinations(enumerate(choices), 2):
        if surer.word.slot == choice.word.slot:
            tokens = itertools.product(surer.occurrences, choice.occurrences)
            gaps = [range(*sorted(pair)) for pair in tokens]
            between = (reading.parse.tags[t] for gap in gaps if len(gap) <= BRACKETED for t in gap)
            found = [
                not stems[first].isdisjoint(stems[second]),
                vectors[first] @ vectors[second],
                any(len(gap) <= BESIDE for gap in gaps),
                "-LRB-" in between,
            ]
            signs[second] = np.maximum(signs[second], surer.fill.confidence * np.array(found))
    return signs
