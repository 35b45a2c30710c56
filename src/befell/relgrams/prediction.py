"""Score a tuple as the next one after several others, backing off through types and relations.

Few tuples of a new text were ever counted, so the score is a weighted sum of log ratios, each of
which says how much likelier the context makes one view of the tuple than it is at large.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from befell.language.wordnet import noun_types
from befell.relgrams.associations import Associations, argument_word, relation_words
from befell.relgrams.inflections import stems
from befell.relgrams.pairs import WINDOW

Wording = Sequence[str]  # an argument, a relation and an argument, inflected or not
PEOPLE = frozenset({"i", "me", "we", "us", "you", "he", "him", "she", "her"})
FIT_SMOOTHING = 1.0


class Evidence(NamedTuple):
    """The log ratios for one tuple, from its narrowest view to its widest."""

    tuples: float  # its views, in words or types, after the context's views
    relation: float  # its relation's words, after the context's words
    repeated: float  # whether the context has its verb, as a word isn't paired with itself
    arguments: float  # its new arguments' words, after the context's words
    fit: float  # its arguments' words, given its verb


# Fitted on cmcnc-dev and on items made from BBC articles that were kept out of the counts.
WEIGHTS = Evidence(tuples=0.2, relation=3.25, repeated=0.7, arguments=5.0, fit=0.1)


class Predictor:
    """The Rel-grams of a database, in memory, with the word associations behind them."""

    def __init__(self, db: DuckDBPyConnection, associations: Associations) -> None:
        self._rows = {word: row for row, word in enumerate(associations.words)}
        self._vectors = associations.vectors.astype(np.float32)
        self._scales = associations.scales
        # Views that differ only in voice or preposition are pooled, as a typed relation has none.
        self._counts: Counter[tuple[str, str, str]] = Counter()
        self._slots: Counter[tuple[int, str, str]] = Counter()
        views = {}
        query = "SELECT id, arg1, rel, arg2, count FROM stored.tuples WHERE rel NOT LIKE 'not %'"
        for number, arg1, rel, arg2, count in db.sql(query).fetchall():
            view = views[number] = (
                argument_word(arg1),
                _verb(relation_words(rel)),
                argument_word(arg2),
            )
            self._counts[view] += count
            for slot in (0, 2):
                for verb, filler in product((view[1], ""), (view[slot], "")):
                    self._slots[slot, verb, filler] += count
        self._total = self._counts.total()
        self._pairs: Counter[tuple[Wording, Wording]] = Counter()
        query = "SELECT t1, t2, sum(count)::INTEGER FROM stored.bigrams GROUP BY ALL"
        for t1, t2, count in db.sql(query).fetchall():
            if t1 in views and t2 in views:
                self._pairs[views[t1], views[t2]] += count

    def scores(self, context: Sequence[Wording], candidates: Sequence[Wording]) -> list[float]:
        """Each candidate's score: the higher, the likelier it is to follow the context."""
        return [float(np.dot(WEIGHTS, each)) for each in self.evidence(context, candidates)]

    def frequency(self, candidate: Wording) -> int:
        """How often the commonest view of a tuple occurs, whatever comes before it."""
        return max(self._counts[view] for view in self._views(self._stem(candidate)))

    def evidence(self, context: Sequence[Wording], candidates: Sequence[Wording]) -> list[Evidence]:
        """What `scores` weighs."""
        stemmed = [self._stem(each) for each in context]
        seen = {word for arg1, words, arg2 in stemmed for word in (arg1, *words, arg2)}
        known = sorted(self._rows[word] for word in seen if word in self._rows)
        topic = self._vectors[known].sum(axis=0) * self._scales / max(len(known), 1)
        given = sorted(
            {view for each in stemmed for view in self._views(each) if view in self._counts}
        )

        def pull(word: str) -> float:
            return float(self._vectors[self._rows[word]] @ topic) if word in self._rows else 0.0

        found = []
        for candidate in map(self._stem, candidates):
            arg1, words, arg2 = candidate
            verb, slots = _verb(words), ((0, arg1), (2, arg2))
            found.append(
                Evidence(
                    max(self._lift(given, view) for view in self._views(candidate)),
                    sum(map(pull, words)) / math.sqrt(max(len(words), 1)),
                    float(not seen.isdisjoint(words)),
                    sum(pull(word) for _, word in slots if word not in seen),
                    sum(self._fit(slot, verb, word) for slot, word in slots),
                )
            )
        return found

    def _stem(self, wording: Wording) -> tuple[str, list[str], str]:
        """Each word as its commonest known stem."""

        def stem(word: str) -> str:
            return min(stems(word), key=lambda each: self._rows.get(each, len(self._rows)))

        arg1, rel, arg2 = wording
        words = relation_words(" ".join(map(stem, rel.lower().split())))
        return stem(argument_word(arg1)), words, stem(argument_word(arg2))

    @staticmethod
    def _views(stemmed: tuple[str, list[str], str]) -> list[tuple[str, str, str]]:
        arg1, words, arg2 = stemmed
        return list(product((arg1, _type_of(arg1)), [_verb(words)], (arg2, _type_of(arg2))))

    def _lift(self, given: Sequence[tuple[str, str, str]], view: tuple[str, str, str]) -> float:
        if view not in self._counts:
            return 0.0
        share = WINDOW * self._counts[view] / self._total
        ratios = [
            (self._pairs[each, view] + 1) / (self._counts[each] * share + 1) for each in given
        ]
        return math.log(max([1.0, *ratios]))

    def _fit(self, slot: int, verb: str, filler: str) -> float:
        expected = self._slots[slot, verb, ""] * self._slots[slot, "", filler] / self._total
        return math.log(
            (self._slots[slot, verb, filler] + FIT_SMOOTHING) / (expected + FIT_SMOOTHING)
        )


def _verb(words: list[str]) -> str:
    return words[0] if words else "be"


def _type_of(word: str) -> str:
    """A word's likeliest semantic type, or else the word."""
    types = ("person",) if word in PEOPLE else noun_types(word)
    return f"<{types[0]}>" if types else word
