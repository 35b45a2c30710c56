"""The words of a schema's articles, by which its extractor tells a verb's sense.

Candidates win and beat each other as players do, but not among goals and finals.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from befell.induction.clauses import Longs, Text, incidence
from befell.templates.confidence import PADDING

MOST_WORDS = 80
LEAST_DOCUMENTS = 3
LEAST_LIFT = 2.0


class Lemmas(NamedTuple):
    """The verbs of each article, and the heads of their arguments other than names."""

    matrix: sparse.csr_array  # a row an article, a column a string
    counts: Longs  # the number of articles with each


def find_lemmas(text: Text) -> Lemmas:
    """A corpus's lemmas."""
    clauses, participants = text.clauses, text.participants
    nouns = ~participants.named & (participants.word > 0)
    holders = np.concatenate([clauses.document, clauses.document[participants.clause[nouns]]])
    words = np.concatenate([clauses.verb, participants.word[nouns]])
    matrix = incidence(holders, words, (len(text.keys), len(text.strings)))
    return Lemmas(matrix, np.bincount(matrix.indices, minlength=len(text.strings)))


def choose_context(text: Text, lemmas: Lemmas, documents: Longs) -> tuple[tuple[str, ...], float]:
    """The words that most set these articles apart, and their share of the median one's."""
    own = lemmas.matrix[documents]
    words, seen = np.unique(own.indices, return_counts=True)
    elsewhere = (lemmas.counts[words] - seen + 2) / (len(text.keys) - len(documents) + 2)
    lift = (seen - 1) / len(documents) / elsewhere
    typical = np.flatnonzero((seen >= LEAST_DOCUMENTS) & (lift >= LEAST_LIFT))
    ranked = np.argsort(-seen[typical] * np.log(lift[typical]), kind="stable")
    chosen = words[typical[ranked[:MOST_WORDS]]]
    shares = np.diff(own[:, chosen].indptr) / (np.diff(own.indptr) + PADDING)
    share = round(float(np.median(shares)), 3)
    return tuple(text.strings[each] for each in chosen.tolist() if share), share
