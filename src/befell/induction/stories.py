"""Running stories. Fifty articles on one trial are one witness to what trials are like."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from befell.induction.clauses import Ints, Longs, Text, ranges

LEAST_ARTICLES = 4  # with one name, to be a running story
LEAST_MENTIONS = 3  # of the name that an article is about
MOST_SHARE = 0.02  # of a large corpus: a name in more of it is in many stories
FEW = 50  # articles, which may be one story in any corpus


class Stories(NamedTuple):
    """Names go by their last word, so that a surname is the whole name."""

    firsts: Ints  # for each document, the first that is mainly about the same person
    names: sparse.csr_array  # a row a document, a column a name that may mark a story

    def longest(self, documents: Longs | Ints) -> int:
        """The most of these distinct documents that have one such name, and at least 1."""
        pointers = self.names.indptr
        names = self.names.indices[ranges(pointers[documents], pointers[documents + 1])]
        return int(np.unique(names, return_counts=True)[1].max(initial=1))


def find_stories(text: Text) -> Stories:
    """The corpus's running stories, by the names that they share."""
    participants, size = text.participants, len(text.keys)
    rows = np.flatnonzero(participants.named)
    words, word = np.unique(participants.word[rows], return_inverse=True)
    last_words = [text.strings[each].rpartition(" ")[2] for each in words.tolist()]
    surnames, surname = np.unique(np.array(last_words, np.object_), return_inverse=True)
    places = (text.clauses.document[participants.clause[rows]], surname[word])
    shape = (size, len(surnames) + 1)
    names = sparse.csr_array((np.ones(len(rows), np.int32), places), shape=shape)
    bearers = np.bincount(names.indices, minlength=shape[1])
    marks = (bearers >= LEAST_ARTICLES) & (bearers <= max(MOST_SHARE * size, FEW))
    personal = text.among({"person"})[participants.type[rows]] & marks[places[1]]
    people = sparse.csr_array((personal.astype(np.int32), places), shape=shape)
    about = np.flatnonzero(people.max(axis=1).toarray().ravel() >= LEAST_MENTIONS)
    _, earliest, story = np.unique(
        people.argmax(axis=1)[about], return_index=True, return_inverse=True
    )
    firsts = np.arange(size, dtype=np.int32)
    firsts[about] = about[earliest[story]]
    return Stories(firsts, names[:, np.flatnonzero(marks)])
