"""The scorer's stages, each of which reads the logits of those before it.

Training and use run the same cascade. They differ in how a stage turns examples into logits.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from befell.records.parses import Matrix
from befell.templates.scorer.features import SIDEWAYS, Reading
from befell.templates.scorer.network import Examples, make_examples, pool

RunStage = Callable[[str, list[Examples]], list[Matrix]]
FLOOR = -8.0  # logits below this all mean "no"


class Questions(NamedTuple):
    """The networks' outputs.

    Documents and sentences have relevance, then the categories, then the slots. Words have the
    slots, then the categories of their events.
    """

    categories: list[tuple[str, str]]
    slots: list[str]


class Scores(NamedTuple):
    """One document's logits."""

    document: Matrix
    sentences: Matrix
    occurrences: Matrix  # a row for each candidate
    words: Matrix  # a row for each bag of candidates


def run_cascade(readings: Sequence[Reading], questions: Questions, run: RunStage) -> list[Scores]:
    """The scores of each document."""
    topics = run("topic", [reading.document for reading in readings])
    sentences = run("sentence", [reading.sentences for reading in readings])
    contexts = [
        np.hstack([t[0], np.logaddexp.reduce(s)]) for t, s in zip(topics, sentences, strict=True)
    ]
    occurrences = run("occurrence", list(map(_in_context, readings, contexts, sentences)))
    pooled = [pool(o, r.words.sizes) for r, o in zip(readings, occurrences, strict=True)]
    documents = run("document", list(map(_whole, contexts, pooled)))
    slots = len(questions.slots)
    rivals = (
        _among_rivals(reading, document[0], logits, slots)
        for reading, document, logits in zip(readings, documents, pooled, strict=True)
    )
    words = run("word", list(rivals))
    return list(map(Scores, (d[0] for d in documents), sentences, occurrences, words))


def _scaled(logits: Matrix) -> Matrix:
    scaled: Matrix = (np.clip(logits, FLOOR, -FLOOR) + 2) / 3
    return scaled


def _in_context(reading: Reading, context: Matrix, sentences: Matrix) -> Examples:
    """The candidates, with the relevance of their sentences, the neighbours and the document."""
    at = np.array([reading.parse.sentence_of[token] for token in reading.candidates], np.intp)
    padded = np.pad(sentences[:, :1], ((1, 1), (0, 0)), constant_values=FLOOR)
    around = [sentences[at], padded[at], padded[at + 2], np.tile(context, (len(at), 1))]
    numbers = np.hstack([reading.words.numbers, _scaled(np.hstack(around)).astype(np.float16)])
    return reading.words._replace(numbers=numbers)


def _best(words: Matrix) -> Matrix:
    """For each output, the three highest logits of the words."""
    padded = np.pad(words, ((3, 0), (0, 0)), constant_values=FLOOR)
    return np.sort(padded, axis=0)[:-4:-1]


def _whole(context: Matrix, words: Matrix) -> Examples:
    return make_examples([()], _scaled(np.hstack([context, _best(words).ravel()]))[None])


def _among_rivals(reading: Reading, document: Matrix, words: Matrix, slots: int) -> Examples:
    """Each word's logits beside the document's, the best words' and its own companions'."""
    own = words[:, :slots]
    best = _best(own)
    shared = np.tile(np.hstack([document, best[:2].ravel()]), (len(words), 1))
    numbers = [words, own - best[0], *_companions(reading, own), shared]
    sizes = reading.words.sizes
    firsts = (reading.candidates[row] for row in np.cumsum(sizes) - sizes)
    parse = reading.parse
    rows = (
        (
            f"word {parse.lowers[t]}",
            f"tag {parse.tags[t]}",
            f"name {parse.labels[t]}",
            f"{min(n, 6)}",
        )
        for t, n in zip(firsts, sizes, strict=True)
    )
    return make_examples(rows, _scaled(np.hstack(numbers)))


def _companions(reading: Reading, logits: Matrix) -> list[Matrix]:
    """For each word, the best logits of the others in its chains, its lists and its sentences."""
    parse, at = reading.parse, reading.entities.at
    groups: list[dict[int, set[int]]] = [defaultdict(set) for _ in range(3)]
    bags = np.repeat(np.arange(len(logits)), reading.words.sizes).tolist()
    lists: dict[int, int] = {}
    for token, dep in enumerate(parse.deps):
        lists[token] = lists.get(parse.heads[token], token) if dep in SIDEWAYS else token
    for token, bag in zip(reading.candidates, bags, strict=True):
        groups[0][at[token].cluster if token in at else -1 - token].add(bag)
        groups[1][lists[token]].add(bag)
        groups[2][parse.sentence_of[token]].add(bag)
    found = []
    for grouping in groups:
        others = np.full_like(logits, FLOOR)
        for members in (sorted(group) for group in grouping.values() if len(group) > 1):
            second, first = np.sort(logits[members], axis=0)[-2:]
            rivals = np.where(logits[members] == first, second, first)
            others[members] = np.maximum(others[members], rivals)
        found.append(others)
    return found
