import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp

from befell.errors import ModelError
from befell.templates.scorer.network import Recipe, averaged, cross_fit, make_examples, pool
from befell.templates.scorer.weights import unpack


@given(st.lists(st.lists(st.floats(-30, 30), min_size=1, max_size=4), min_size=1, max_size=5))
def test_a_bag_has_the_log_sum_exp_of_its_rows(bags):
    pooled = pool(np.concatenate(bags)[:, None], np.array([len(bag) for bag in bags]))
    assert pooled[:, 0] == pytest.approx([logsumexp(bag) for bag in bags], abs=1e-6)


def test_labels_on_bags_find_the_row_that_matters():
    parts = [
        make_examples([["noise"], ["sign" if n % 2 else "other"]], np.zeros((2, 1)), [2])
        for n in range(40)
    ]
    labels = [np.array([[n % 2]], np.float32) for n in range(40)]
    folds = cross_fit(parts, labels, Recipe(4, 5, 8, wide_rate=1), [True] * 40)
    for network in (averaged(folds), folds[1]):
        noise, sign = network.logits(parts[1])[:, 0]
        assert noise < 0 < sign


def test_other_arrays_are_refused():
    with pytest.raises(ModelError, match="befell learn"):
        unpack({"x": np.zeros(3)})
