"""The scorer's stages, each of which reads the logits of those before it.

Training and use run the same cascade. They differ in how a stage turns examples into logits.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from befell.records.parses import Matrix
from befell.templates.scorer.features import Reading
from befell.templates.scorer.network import Examples, make_examples, pool

RunStage = Callable[[str, list[Examples]], list[Matrix]]
FLOOR = -8.0  # logits below this all mean "no"


class Questions(NamedTuple):
    """The networks' outputs.

    Documents and sentences have relevance, the categories, the slots, and whether there are several
    events. Words have the slots and their events' categories, given that the document is relevant.
    """

    categories: list[tuple[str, str]]
    slots: list[str]


class Scores(NamedTuple):
    """One document's logits."""

    document: Matrix
    sentences: Matrix
    occurrences: Matrix  # a row for each candidate
    words: Matrix  # a row for each bag of candidates


def run_cascade(readings: Sequence[Reading], run: RunStage) -> list[Scores]:
    """The scores of each document."""
    topics = run("topic", [reading.document for reading in readings])
    sentences = run("sentence", [reading.sentences for reading in readings])
    contexts = [
        np.hstack([t[0], np.logaddexp.reduce(s)]) for t, s in zip(topics, sentences, strict=True)
    ]
    occurrences = run("occurrence", list(map(_in_context, readings, contexts, sentences)))
    pooled = [pool(o, r.words.sizes) for r, o in zip(readings, occurrences, strict=True)]
    documents = run("document", list(map(_whole, contexts, pooled)))
    return list(map(Scores, (d[0] for d in documents), sentences, occurrences, pooled))


def scaled(logits: Matrix) -> Matrix:
    """Logits as inputs to a later network."""
    inputs: Matrix = (np.clip(logits, FLOOR, -FLOOR) + 2) / np.float32(3)
    return inputs


def _in_context(reading: Reading, context: Matrix, sentences: Matrix) -> Examples:
    """The candidates, with the relevance of their sentences, the neighbours and the document."""
    at = np.array([reading.parse.sentence_of[token] for token in reading.candidates], np.intp)
    padded = np.pad(sentences[:, :1], ((1, 1), (0, 0)), constant_values=FLOOR)
    around = [sentences[at], padded[at], padded[at + 2], np.tile(context, (len(at), 1))]
    numbers = np.hstack([reading.words.numbers, scaled(np.hstack(around)).astype(np.float16)])
    return reading.words._replace(numbers=numbers)


def _best(words: Matrix) -> Matrix:
    """For each output, the three highest logits of the words."""
    padded = np.pad(words, ((3, 0), (0, 0)), constant_values=FLOOR)
    return np.sort(padded, axis=0)[:-4:-1]


def _whole(context: Matrix, words: Matrix) -> Examples:
    return make_examples([()], scaled(np.hstack([context, _best(words).ravel()]))[None])
