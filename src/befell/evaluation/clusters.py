"""The measures of coreference: MUC (Vilain et al. 1995), B³ (Bagga and Baldwin 1998), CEAF-e (Luo
2005), and their mean."""

from collections import Counter
from collections.abc import Hashable, Iterable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from befell.evaluation.rates import f1, percent, rates, ratio
from befell.records.documents import Json


def score_clusters(mentions: Iterable[tuple[Hashable, Hashable]]) -> Json:
    """The measures, given each mention's true cluster and the one that it was put in."""
    golds: dict[Hashable, int] = {}
    guesses: dict[Hashable, int] = {}
    shared = Counter(
        (golds.setdefault(gold, len(golds)), guesses.setdefault(guess, len(guesses)))
        for gold, guess in mentions
    )
    rows, columns = np.array(list(shared), dtype=np.int32).reshape(-1, 2).T
    counts = np.array(list(shared.values()), dtype=float)
    gold_sizes = np.bincount(rows, counts)[rows]
    guess_sizes = np.bincount(columns, counts)[columns]
    total, links = shared.total(), shared.total() - len(shared)

    # Each true cluster has a spare column, so that all can be matched; none is worth 0.
    similarity = sparse.csr_array(
        (1 + 2 * counts / (gold_sizes + guess_sizes), (rows, columns)), (len(golds), len(guesses))
    )
    choices = sparse.hstack([similarity, sparse.eye_array(len(golds))], format="csr")
    matching = min_weight_full_bipartite_matching(choices, maximize=True)
    aligned = float(choices[matching].sum()) - len(golds) if total else 0.0
    scores = {
        "muc": (ratio(links, total - len(guesses)), ratio(links, total - len(golds))),
        "b3": (
            ratio(float(np.sum(counts**2 / guess_sizes)), total),
            ratio(float(np.sum(counts**2 / gold_sizes)), total),
        ),
        "ceaf_e": (ratio(aligned, len(guesses)), ratio(aligned, len(golds))),
    }
    return {
        **{name: rates(*pair) for name, pair in scores.items()},
        "conll_f1": percent(sum(f1(*pair) for pair in scores.values()) / len(scores)),
        "mentions": total,
    }
