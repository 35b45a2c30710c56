"""Adjust the pair score for given mentions, whose triggers are sure but whose facts are not."""

import numpy as np

from befell.linking.clustering import overlap
from befell.linking.pairs import Features
from befell.linking.pool import Pool
from befell.linking.terms import Floats, Indices, dot_rows

DOUBT = -0.5  # the score of two mentions whose facts conflict; no veto, as some are misread
STRANGE = 0.5  # the share of a name that an article lacks
SPEECH = 0.6  # the factor for a verb like "said", since a source says many things
LIKEST = (0.05, 0.5)  # the range for an article's likest other, so that a copy sets no standard


class Doubts:
    """Lowers the scores of a pool's pairs. `pairs` are its `article_pairs`."""

    def __init__(self, pool: Pool, pairs: tuple[Indices, Indices], bounds: Indices) -> None:
        self._owner, self._bounds = pool.owner, bounds
        ones, others = pairs
        likeness = sum(dot_rows(pool.whole[name], ones, others) for name in ("text", "names")) / 2
        likest = np.zeros(len(pool.articles), np.float32)
        np.maximum.at(likest, np.concatenate(pairs), np.tile(likeness * (ones != others), 2))
        self._likest = likest.clip(*LIKEST)

    def __call__(self, a: Indices, b: Indices, features: Features, scores: Floats) -> Floats:
        """The scores, less where each article has a much liker one, which is then its story."""
        likest = np.minimum(self._likest[self._owner[a]], self._likest[self._owner[b]])
        likeness = (features["text"] ** 2 + features["names"] ** 2) / 2 + features["together"]
        scores = scores * np.sqrt(np.minimum(likeness / likest, 1))
        scores = np.where(features["most_speech"], SPEECH * scores, scores)
        # A party may go by two names, but not if neither article has the other's.
        clash = np.logical_and(features["clashes"], features["least_stranger"] > STRANGE)
        lows, highs = self._bounds
        return np.where(clash | ~overlap(lows, highs, a, b), DOUBT, scores).astype(np.float32)
