"""Articles and their event mentions as bags of terms, ready to be compared."""

import functools
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from befell.linking.terms import (
    DIGIT,
    Indices,
    Terms,
    Vocabulary,
    find_terms,
    make_bags,
    spread,
    weigh,
)
from befell.linking.wording import Wording
from befell.records.incidents import PLACE, Article

LEAD = 50  # terms
SENTENCE, WINDOW = 30, 4  # terms on each side of a trigger
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
ROLE_BITS = 32


def full_text(text: str, title: str | None) -> str:
    """The text, with the title after it so that offsets hold."""
    return f"{text}\n{title or ''}"


def _codes(values: Sequence[object]) -> Indices:
    """Number values in their sorted order."""
    numbers = {value: number for number, value in enumerate(sorted(set(values), key=str))}
    return np.array([numbers[value] for value in values], np.intp)


class Pool:
    """The mentions of some articles, laid out for comparison. They are numbered in order.

    `terms` are those of each article's `full_text`.
    """

    def __init__(self, articles: Sequence[Article], terms: Terms, vocabulary: Vocabulary) -> None:
        self.articles, self.vocabulary = articles, vocabulary
        self.mentions = [mention for article in articles for mention in article.mentions]
        self.owner = np.repeat(np.arange(len(articles)), [len(a.mentions) for a in articles])
        self.kinds = _codes([mention.kind for mention in self.mentions])
        self.wording = Wording(self.mentions)
        self.terms = terms
        self._read_articles(self.terms)
        self._read_sentences(self.terms)
        self._read_parties()

    def _vectors(self, rows: Indices, ids: Indices, size: int) -> csr_array:
        return weigh(make_bags(rows, ids, size), self.vocabulary)

    def _read_articles(self, terms: Terms) -> None:
        size = len(self.articles)
        self.firsts = np.searchsorted(terms.starts, terms.offsets)
        place = np.arange(len(terms.ids)) - self.firsts[terms.texts]
        title_starts = terms.offsets[:-1] + [len(article.text) for article in self.articles]
        self.names = self.vocabulary.names(terms)
        parts = {
            "text": slice(None),
            "names": self.names,
            "numbers": terms.shapes == DIGIT,
            "lead": (place < LEAD) | (terms.starts > title_starts[terms.texts]),
            "weekdays": np.isin(terms.ids, _weekdays(), kind="sort"),
        }
        self.whole = {
            name: self._vectors(terms.texts[chosen], terms.ids[chosen], size)
            for name, chosen in parts.items()
        }

    def _read_sentences(self, terms: Terms) -> None:
        size = len(self.mentions)
        spans = np.array([mention[:4] for mention in self.mentions], np.intp).reshape(-1, 4)
        first, stop, opening, close = np.searchsorted(
            terms.starts, spans.T + terms.offsets[self.owner]
        )
        self.place = first - self.firsts[self.owner]
        self.sentence = opening
        rows, near = spread(
            np.maximum(np.minimum(opening, first), first - SENTENCE),
            np.minimum(np.maximum(close, stop), first + SENTENCE),
        )
        self.near = rows, near  # each mention, and the terms of its sentence
        before, after = first[rows] - near, near - stop[rows] + 1
        around = (before > 0) | (after > 0)
        parts = {
            "trigger": ~around,
            "sentence": around,
            "left": (before > 0) & (before <= WINDOW),
            "right": (after > 0) & (after <= WINDOW),
            "window": around & (np.maximum(before, after) <= 2 * WINDOW),
            "near_names": around & self.names[near],
            "near_numbers": around & (terms.shapes[near] == DIGIT),
        }
        self.local = {
            name: self._vectors(rows[chosen], terms.ids[near[chosen]], size)
            for name, chosen in parts.items()
        }

    def _read_parties(self) -> None:
        size = len(self.mentions)
        parties = [party for mention in self.mentions for party in mention.parties]
        rows = np.repeat(np.arange(size), [len(mention.parties) for mention in self.mentions])
        roles = _codes([party.role for party in parties]) % ROLE_BITS
        terms = find_terms([party.name for party in parties])
        self.local["parties"] = self._vectors(rows[terms.texts], terms.ids, size)
        # A row for each role of each mention.
        slots, slot = np.unique(rows * ROLE_BITS + roles, return_inverse=True)
        self.slots = slots
        self.slot_terms = self._vectors(slot[terms.texts], terms.ids, len(slots))
        # "Iraq" and "Mosul" don't clash, so places are left to the gazetteer.
        self.slot_named = np.bincount(slot, [p.named and p.role != PLACE for p in parties]) > 0
        self.slot_counts = np.bincount(slot, [party.count or 0 for party in parties])
        self.slot_minor = np.bincount(slot, [party.role == "" for party in parties]) > 0
        self.slot_firsts = np.searchsorted(slots, np.arange(size + 1) * ROLE_BITS)


@functools.cache
def _weekdays() -> Indices:
    return find_terms([WEEKDAYS]).ids
