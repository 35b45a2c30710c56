"""Texts as bags of hashed terms, weighted by their rarity.

Terms are cut from the raw text, so that comparing articles needs none of their parses.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

Indices = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Rows = tuple[NDArray[np.int32], NDArray[np.int32], Floats]  # of a sparse matrix

TERMS = 1 << 22  # hashes
STEM = 7  # letters
SPACE, LOWER, CAPITAL, DIGIT = range(4)
PRIOR_ARTICLES = 300  # how many articles the bundled frequencies count for
RAREST = 0.004  # without a floor, scores would shift with the corpus's size
COMMONEST = 0.6  # the share of articles past which a term says nothing


class Terms(NamedTuple):
    """The words and numbers of some texts, which lie end to end with a character between."""

    ids: Indices
    starts: Indices
    ends: Indices
    shapes: Indices  # of the first character
    texts: Indices  # which text each is in
    offsets: Indices  # where each text starts


class Background(NamedTuple):
    """The common terms of news in general."""

    ids: NDArray[np.int32]
    shares: Floats  # of the articles that have each
    plain: Flags  # usually in lower case


class Vocabulary(NamedTuple):
    """What is known of each term's hash in one corpus."""

    rarity: Floats  # inverse document frequency, from 0 to 1
    plain: Flags

    def names(self, terms: Terms) -> Flags:
        """Which terms are parts of names."""
        names: Flags = (terms.shapes == CAPITAL) & ~self.plain[terms.ids]
        return names


def find_terms(texts: Sequence[str]) -> Terms:
    """Every run of letters or of digits."""
    joined = ("\n".join(texts) + "\n").encode("utf-32-le", "surrogatepass")
    ids, starts, ends, shapes = _scan(np.frombuffer(joined, np.uint32), *_characters())
    offsets = np.cumsum([0, *(len(text) + 1 for text in texts)])
    owners = np.repeat(np.arange(len(texts)), np.diff(np.searchsorted(starts, offsets)))
    return Terms(ids, starts, ends, shapes, owners, offsets)


def count_texts(terms: Terms) -> NDArray[np.int32]:
    """For each hash, how many of the texts have it."""
    counts = make_bags(terms.texts, terms.ids, len(terms.offsets))
    return np.bincount(counts.indices, minlength=TERMS).astype(np.int32)


def make_vocabulary(counts: NDArray[np.int32], articles: int, background: Background) -> Vocabulary:
    """Rarity in this corpus, or in news at large where the corpus is too small to tell."""
    smoothed = counts.astype(np.float32) + 0.5
    smoothed[background.ids] += PRIOR_ARTICLES * background.shares
    rarity = np.log(np.clip(smoothed / (articles + PRIOR_ARTICLES) / COMMONEST, RAREST, 1))
    plain = np.zeros(TERMS, np.bool_)
    plain[background.ids] = background.plain
    return Vocabulary((rarity / np.log(RAREST)).astype(np.float32), plain)


def make_bags(rows: Indices, ids: Indices, size: int) -> csr_array:
    """A row a bag, with how often it has each term."""
    places = rows.astype(np.int32), ids.astype(np.int32)
    return csr_array((np.ones(len(ids), np.float32), places), shape=(size, TERMS))


def weigh(bags: csr_array, vocabulary: Vocabulary) -> csr_array:
    """Turn counts into tf-idf vectors of unit length, in place."""
    bags.data = (1 + np.log(bags.data)) * vocabulary.rarity[bags.indices]
    bags.eliminate_zeros()
    rows = np.repeat(np.arange(bags.shape[0]), np.diff(bags.indptr))
    bags.data /= np.sqrt(np.bincount(rows, bags.data**2), dtype=np.float32)[rows]
    return bags


def dot_rows(
    bags: csr_array, ones: Indices, others: Indices, of: csr_array | None = None
) -> Floats:
    """The dot product of each pair of rows. The `others` may be rows `of` another matrix."""
    of = bags if of is None else of
    ours, theirs = ((m.indptr.astype(np.int32), m.indices, m.data) for m in (bags, of))
    return _dot_rows(ours, theirs, np.ascontiguousarray(ones), np.ascontiguousarray(others))


def number_values(values: Sequence[str]) -> Indices:
    """Each string's place among the distinct ones, sorted."""
    numbers = {value: number for number, value in enumerate(sorted(set(values)))}
    return np.array([numbers[value] for value in values], np.intp)


def spread(firsts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Every number of every range, after the place of its range."""
    sizes = stops - firsts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(sizes))[owners]


@functools.cache
def _characters() -> tuple[Indices, Indices]:
    """The shape and the lower case of each character. The last stands for all the rest."""
    characters = [*map(chr, range(0x530)), " "]
    shapes = [DIGIT if c.isdigit() else c.isalpha() + c.isupper() for c in characters]
    return np.array(shapes), np.array([ord(c.lower()[0]) for c in characters])


@njit(cache=True)
def _scan(text: NDArray[np.uint32], shapes: Indices, lowers: Indices) -> Indices:
    """Rows of hashes, starts, ends and shapes. A word is hashed without -s, -ed or -ing."""
    found = np.empty((len(text), 4), np.intp)
    codes = np.minimum(text, np.uint32(len(shapes) - 1))
    count = start = 0
    while start < len(text):
        shape, end = shapes[codes[start]], start + 1
        if shape != SPACE:
            while shapes[codes[end]] != SPACE and (shapes[codes[end]] == DIGIT) == (shape == DIGIT):
                end += 1
            stop = end
            if stop - start > 3 and lowers[codes[stop - 1]] == ord("s"):
                stop -= 1
            ending = 0
            for at in range(max(start + 3, stop - 3), stop):
                ending = ending << 8 | lowers[codes[at]]
            stop -= 3 if ending == 0x696E67 else 2 if ending & 0xFFFF == 0x6564 else 0  # ing, ed
            state = 0
            for at in range(start, min(stop, start + STEM)):
                state = (state + lowers[codes[at]]) * 2654435761 % 2147483647
            found[count, 0], found[count, 1] = state % TERMS, start
            found[count, 2], found[count, 3] = end, shape
            count += 1
        start = end
    return found[:count].T.copy()


@njit(cache=True)
def _dot_rows(ours: Rows, theirs: Rows, ones: Indices, others: Indices) -> Floats:
    pointers, ids, weights = ours
    their_pointers, their_ids, their_weights = theirs
    products = np.zeros(len(ones), np.float32)
    for pair in range(len(ones)):
        low, stop = their_pointers[others[pair]], their_pointers[others[pair] + 1]
        for at in range(pointers[ones[pair]], pointers[ones[pair] + 1]):
            while low + 16 < stop and their_ids[low + 16] < ids[at]:  # it may be a whole article
                low += 16
            while low < stop and their_ids[low] < ids[at]:
                low += 1
            if low < stop and their_ids[low] == ids[at]:
                products[pair] += weights[at] * their_weights[low]
    return products
