import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from befell.induction.graph import DAMPING, TOP_EDGES, make_graph, personalised_pagerank, seeds


@given(st.integers(0, 1000), st.integers(3, 12))
def test_ranks_follow_the_solution_of_the_equations(seed, size):
    weights = np.triu(np.random.default_rng(seed).random((size, size)), 1)
    graph = make_graph(sparse.csr_array(weights), normalise=True)
    exact = np.linalg.solve(np.eye(size) - DAMPING * graph.weights.toarray(), np.eye(size)[0])
    ranked = personalised_pagerank(graph, 0, size)
    assert ranked[0] == 0
    assert np.all(np.diff(exact[ranked[1:]]) < 0.01)


def test_the_walk_keeps_within_two_hops():
    path = sparse.csr_array(np.eye(6, k=1))
    assert sorted(personalised_pagerank(make_graph(path, normalise=True), 0, 10)) == [0, 1, 2]


def test_many_weak_edges_make_no_seed():
    weights = np.zeros((200, 200))
    weights[0, 5:199] = 0.01
    weights[1, 2] = 1.1 * TOP_EDGES * 0.01
    order = list(seeds(make_graph(sparse.csr_array(weights), normalise=False)))
    assert order[:3] == [1, 2, 0]
    assert 199 not in order
