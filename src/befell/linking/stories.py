"""Blocking: which articles may tell the same story, at a cost linear in their number."""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from befell.linking.terms import Floats, Indices

TELLING_TERMS = 48  # of an article
WINDOW = 30  # the articles on each side, among those with a term, that are counted as sharing it
NEIGHBOURS = 30
LEAST_LIKENESS = 0.05
TIE = 0.2  # the likeness that a tie counts for


def telling_terms(vectors: csr_array) -> csr_array:
    """Each row's heaviest entries."""
    rows = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
    order = np.argsort(2 * rows - vectors.data.astype(float), kind="stable")
    kept = order[np.arange(len(order)) - vectors.indptr[rows] < TELLING_TERMS]
    return csr_array((vectors.data[kept], (rows[kept], vectors.indices[kept])), vectors.shape)


def find_neighbours(telling: csr_array) -> tuple[Indices, Indices, Floats]:
    """Each article's likest others, and how like. Rows must be in the order of their dates."""
    postings = np.argsort(telling.indices, kind="stable")
    places = np.empty_like(postings)
    places[postings] = np.arange(len(postings))
    articles = np.repeat(np.arange(telling.shape[0]), np.diff(telling.indptr))[postings]
    terms, weights = telling.indices[postings].astype(np.int32), telling.data[postings]
    others, likeness = _search(telling.indptr.astype(np.intp), places, terms, articles, weights)
    ones, ranks = np.nonzero(likeness >= LEAST_LIKENESS)
    return ones, others[ones, ranks].astype(np.intp), likeness[ones, ranks]


def find_batches(telling: csr_array, ties: Indices, most: int) -> Indices:
    """Number the articles' batches: each under twice `most`, and parting only the least alike.

    `ties` has two rows, of articles that belong together for another reason than their words.
    """
    ones, others, likeness = find_neighbours(telling)
    ones, others = np.hstack([[ones, others], ties])
    likeness = np.append(likeness, np.full(ties.shape[1], TIE, np.float32))
    order = np.argsort(-likeness, kind="stable")
    stories = _join(ones[order], others[order], telling.shape[0], most)
    sizes = np.bincount(stories)
    batches: Indices = ((np.cumsum(sizes) - sizes) // most)[stories]
    return batches


@njit(cache=True)
def _search(
    pointers: Indices, places: Indices, terms: Indices, articles: Indices, weights: Floats
) -> tuple[NDArray[np.int32], Floats]:
    size = len(pointers) - 1
    others = np.zeros((size, NEIGHBOURS), np.int32)
    likeness = np.zeros((size, NEIGHBOURS), np.float32)
    sums = np.zeros(size, np.float32)
    touched = np.empty(size, np.intp)
    for article in range(size):
        count = 0
        for entry in range(pointers[article], pointers[article + 1]):
            own = places[entry]
            for at in range(max(0, own - WINDOW), min(len(terms), own + WINDOW + 1)):
                if terms[at] == terms[own] and at != own:
                    if sums[articles[at]] == 0:
                        touched[count] = articles[at]
                        count += 1
                    sums[articles[at]] += weights[at] * weights[own]
        for number in range(count):
            other = touched[number]
            rank = NEIGHBOURS  # an insertion sort, which keeps only the best
            while rank and sums[other] > max(likeness[article, rank - 1], LEAST_LIKENESS):
                rank -= 1
                if rank + 1 < NEIGHBOURS:
                    likeness[article, rank + 1] = likeness[article, rank]
                    others[article, rank + 1] = others[article, rank]
                likeness[article, rank], others[article, rank] = sums[other], other
            sums[other] = 0
    return others, likeness


@njit(cache=True)
def _join(ones: Indices, others: Indices, size: int, most: int) -> Indices:
    """Union-find over links in order, refusing any that would make a story too large."""
    parents, sizes = np.arange(size), np.ones(size, np.intp)
    for link in range(len(ones)):
        a, b = ones[link], others[link]
        while parents[a] != a:
            a = parents[a]
        while parents[b] != b:
            b = parents[b]
        if a != b and sizes[a] + sizes[b] <= most:
            if sizes[a] < sizes[b]:
                a, b = b, a
            parents[b] = a
            sizes[a] += sizes[b]
    for article in range(size):
        while parents[parents[article]] != parents[article]:
            parents[article] = parents[parents[article]]
    return parents
