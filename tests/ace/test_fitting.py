import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from befell.ace.calibration import calibrate
from befell.ace.features import Index, make_examples
from befell.ace.fitting import Recipe, fit, make_lessons

HASHES = st.lists(st.integers(0, 2**64 - 1))


@given(HASHES, HASHES)
def test_the_index_finds_its_keys_and_no_others(keys, others):
    keys = sorted(set(keys))
    found = Index(np.array(keys, np.uint64)).find(np.array(keys + others, np.uint64))
    assert found.tolist() == [keys.index(key) if key in keys else -1 for key in keys + others]


def noisy_parity(seed):
    """Two bits whose sum is the answer four times in five."""
    random = np.random.default_rng(seed)
    left, right = random.integers(2, size=(2, 3000))
    noise = random.normal(size=(3000, 4)).astype(np.float32)
    examples = make_examples({"left": left, "right": right}, "left+right", {}, [noise])
    answers = left ^ right ^ (random.random(3000) < 0.2)
    return examples, make_lessons(examples, answers[:, None]), left ^ right


def test_a_network_learns_a_conjunction_and_its_odds():
    network = fit(noisy_parity(0)[1], [2], Recipe(width=8, hidden=8))
    examples, lessons, parity = noisy_parity(1)
    (shares,) = calibrate(network, lessons).apply(network).predict(examples)
    assert (shares.argmax(axis=1) == parity).all()
    assert abs(shares.max(axis=1).mean() - 0.8) < 0.03
