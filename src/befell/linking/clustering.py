"""Average-link clustering over a sparse graph, in which some clusters must stay apart."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from befell.linking.terms import Flags, Floats, Indices

# Pairs that were never compared count as unlike, up to this many for each member of the smaller
# cluster. So one link can't join two large clusters, and blocking doesn't keep them apart.
EXPECTED_LINKS = 8


class Links(NamedTuple):
    """Scored pairs of items."""

    ones: Indices
    others: Indices
    scores: Floats


def cluster(links: Links, groups: Indices, bounds: Indices, least: float) -> Indices:
    """Merge clusters while their mean score reaches `least`, and name each by its least item.

    Items start in their `groups`. `bounds`, of shape (2, facts, items), holds the lowest and the
    highest value that each item allows each fact, and clusters merge only if their ranges meet.
    Each round merges all the clusters that are one another's best.
    """
    size = len(groups)
    _, firsts, inverse = np.unique(groups, return_index=True, return_inverse=True)
    labels = firsts[inverse]
    lows, highs = group_bounds(bounds, labels)
    sizes = np.bincount(labels, minlength=size)
    a, b, sums, counts = labels[links.ones], labels[links.others], links.scores, None
    while True:
        a, b, sums, counts = _gather(a, b, sums, counts, size)
        smaller, larger = np.sort([sizes[a], sizes[b]], axis=0)
        means = sums / np.maximum(counts, smaller * np.minimum(larger, EXPECTED_LINKS))
        meet = overlap(lows, highs, a, b)
        strong = meet & (means >= least)
        if not strong.any():
            return labels
        kept, lost = _mutual_best(a[strong], b[strong], means[strong], size)
        lows[:, kept] = np.maximum(lows[:, kept], lows[:, lost])
        highs[:, kept] = np.minimum(highs[:, kept], highs[:, lost])
        sizes[kept] += sizes[lost]
        renamed = np.arange(size)
        renamed[lost] = kept
        live = _connected(a, b, meet & (sums >= least * counts), size)
        labels, a, b = renamed[labels], renamed[a[live]], renamed[b[live]]
        sums, counts = sums[live], counts[live]


def overlap(lows: Indices, highs: Indices, a: Indices, b: Indices) -> Flags:
    """Whether the ranges of each pair of items meet, for every fact."""
    meet: Flags = np.logical_and.reduce((lows[:, a] <= highs[:, b]) & (lows[:, b] <= highs[:, a]))
    return meet


def group_bounds(bounds: Indices, labels: Indices) -> tuple[Indices, Indices]:
    """The lowest and highest values that each group allows, in the column of its label."""
    lows, highs = bounds.copy()
    np.maximum.at(lows.T, labels, bounds[0].T)
    np.minimum.at(highs.T, labels, bounds[1].T)
    # A group at odds with itself allows whatever lies between its members.
    return np.minimum(lows, highs), np.maximum(lows, highs)


def _gather(
    a: Indices, b: Indices, sums: Floats, counts: Floats | None, size: int
) -> tuple[Indices, Indices, Floats, Floats]:
    """One link for each two clusters."""
    apart = a != b
    keys = (np.minimum(a, b) * size + np.maximum(a, b))[apart]
    distinct, places = np.unique(keys, return_inverse=True)
    sums = np.bincount(places, sums[apart]).astype(np.float32)
    counts = np.bincount(places, None if counts is None else counts[apart]).astype(np.float32)
    return *np.divmod(distinct, size), sums, counts


def _mutual_best(a: Indices, b: Indices, means: Floats, size: int) -> tuple[Indices, Indices]:
    # Ties fall to the links between near numbers, so that many equal items pair off at once.
    order = np.lexsort((a ^ b, -means))
    a, b, ranks = a[order], b[order], np.arange(len(order))
    best = np.full(size, len(order))
    np.minimum.at(best, np.concatenate([a, b]), np.tile(ranks, 2))
    mutual = (best[a] == ranks) & (best[b] == ranks)
    return a[mutual], b[mutual]


def _connected(a: Indices, b: Indices, strong: Flags, size: int) -> Flags:
    """The links that can still matter: those within a component of the strong ones."""
    graph = coo_array((strong[strong], (a[strong], b[strong])), shape=(size, size))
    _, components = connected_components(graph, directed=False)
    same: Flags = components[a] == components[b]
    return same
