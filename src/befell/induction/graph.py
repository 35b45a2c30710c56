"""The Rel-graph, its seeds and personalised PageRank (sections 4.1 and 4.2)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from befell.induction.clauses import Longs, ranges

TOP_EDGES = 25
DAMPING = 0.85
EPSILON = 1e-3  # of the total change in one round


class Graph(NamedTuple):
    """An undirected weighted graph."""

    weights: sparse.csr_array
    strongest: sparse.csr_array  # each node's top edges


def top_edges(weights: sparse.csr_array) -> sparse.csr_array:
    """Each row's heaviest entries. Ties go to the earlier column."""
    entries = weights.tocoo()
    order = np.lexsort((entries.col, -entries.data, entries.row))
    kept = order[np.arange(len(order)) - weights.indptr[entries.row[order]] < TOP_EDGES]
    places = (entries.row[kept], entries.col[kept])
    return sparse.csr_array((entries.data[kept], places), shape=weights.shape)


def make_graph(edges: sparse.csr_array, *, normalise: bool) -> Graph:
    """The graph of edges given in either direction, or both.

    With raw weights the seed keeps nearly all the rank. `normalise` divides each by the geometric
    mean of its ends' degrees, which spreads the rank without favouring hubs.
    """
    weights = edges.maximum(edges.T).tocsr()
    strongest = top_edges(weights)
    if normalise:
        scale = sparse.diags_array(1 / np.sqrt(np.maximum(weights.sum(axis=1), 1e-12)))
        weights = (scale @ weights @ scale).tocsr()
    return Graph(weights, strongest)


def seeds(graph: Graph) -> Iterator[int]:
    """The connected nodes, by the falling sum of their top edges."""
    strength = graph.strongest.sum(axis=1)
    order = np.argsort(-strength, kind="stable")
    yield from order[strength[order] > 0].tolist()


def personalised_pagerank(graph: Graph, seed: int, size: int) -> Longs:
    """The seed, and then the best ranked of the nodes within two strong edges of it."""
    pointers, targets = graph.strongest.indptr, graph.strongest.indices
    nodes = np.array([seed])
    for _ in range(2):
        nodes = np.union1d(nodes, targets[ranges(pointers[nodes], pointers[nodes + 1])])
    weights = DAMPING * graph.weights[nodes][:, nodes]
    ranks = (nodes == seed).astype(np.float64)
    restart, change = (1 - DAMPING) * ranks, 1.0
    while change > EPSILON:
        ranks, before = restart + weights @ ranks, ranks
        change = float(np.abs(ranks - before).sum())
    best = np.lexsort((-ranks, nodes != seed))[:size]
    return nodes[best]
