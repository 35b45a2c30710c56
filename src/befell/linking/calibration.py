"""Correct the pair score for whole news feeds.

ECB+ tells each story many times and has few like it, and no dates. A feed is the reverse: most
mentions that look alike are of different meetings, payments or attacks.
"""

import numpy as np
from scipy.special import expit, logit

from befell.linking.pairs import Features
from befell.linking.pool import Pool
from befell.linking.terms import Floats, Indices
from befell.records.parses import Matrix

FEATURES = (
    *("trigger", "parties", "least_parties_near", "most_parties_told", "most_window_told"),
    *("least_stranger", "names_unlike", "figures_unlike", "counts_unlike"),
    *("same_day", "staleness"),
)
RECURRING = ("Contact.", "Movement.", "Transaction.Transfer-Money")
SAME_DAY_AND_PLACE = 2.0  # in log odds; too rare in the labels to be learned
COPY_SENTENCE, COPY_TEXT, COPY_GAP = 0.95, 0.8, np.log1p(2.5)
INSTANCE_GAP = np.log1p(14.5)
STORY = {"text": 0.6, "names": 0.7, "lead": 0.45}  # the least likeness of articles on one story
STORY_GAP, STORY_CHANCE = np.log1p(3.5), 0.9


def evidence(pool: Pool, a: Indices, b: Indices, features: Features, scores: Floats) -> Matrix:
    """A row for each pair, with 1 as its last column."""
    mentions = pool.mentions
    recurring = np.array([mention.kind.startswith(RECURRING) for mention in mentions])
    plural = np.array([mention.plural for mention in mentions])
    repeats = np.log(np.bincount(pool.chains)[pool.chains])
    columns = [
        logit(np.clip(scores, 0.001, 0.99)),
        *(features[name] for name in FEATURES),
        features["gap"] * np.logical_not(features["both_dated"]),
        recurring[a],
        plural[a] | plural[b],
        np.maximum(repeats[a], repeats[b]),
        np.ones(len(a)),
    ]
    return np.array(columns, np.float32).T


def calibrate(
    pool: Pool, a: Indices, b: Indices, features: Features, scores: Floats, weights: Floats
) -> Floats:
    """The chance that each pair of a store's mentions is of one occurrence."""
    coincide = np.logical_and(features["same_day"], features["same_place"])
    odds = evidence(pool, a, b, features, scores) @ weights + SAME_DAY_AND_PLACE * coincide
    # The labelled pairs all scored well, so the correction can't speak for one that doesn't.
    chances = np.minimum(expit(odds), 2.5 * scores + coincide * 0.5)
    induced = np.array([mention.induced for mention in pool.mentions])[a]
    chances = np.where(induced, _instance_chances(features, scores), chances)
    copied = (
        (features["sentence"] > COPY_SENTENCE)
        & (features["text"] > COPY_TEXT)
        & (features["gap"] < COPY_GAP)
        & (features["trigger"] > 0)
    )
    return np.select([copied, features["together"] > 0], [1, scores], chances).astype(np.float32)


def _instance_chances(features: Features, scores: Floats) -> Floats:
    """An instance stands for its whole article, so it is linked by its place or by its story.

    A schema also fits every report of a routine figure. Those differ in their numbers.
    """
    near = (features["most_stranger"] < 0.5) & (features["gap"] < INSTANCE_GAP)
    placed = np.logical_and(features["same_place"], scores > 0.5)
    story = np.all([features[name] > least for name, least in STORY.items()], axis=0)
    routine = np.logical_and(features["both_near_numbers"], features["near_numbers"] < 0.9)
    told = story & ~routine & (features["gap"] < STORY_GAP)
    chances: Floats = (near & (placed | told)) * np.float32(STORY_CHANCE)
    return chances
