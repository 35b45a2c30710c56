"""Correct the pair score for whole news feeds.

ECB+ tells each story many times and has few like it, and no dates. A feed is the reverse: most
mentions that look alike are of different meetings, payments or attacks. Its triggers are also
found by a model, so some are of no occurrence at all.
"""

import numpy as np
from scipy.special import expit, logit

from befell.linking.pairs import Features
from befell.linking.pool import LEAD, Pool
from befell.linking.terms import Flags, Floats, Indices, dot_rows
from befell.records.incidents import EventMention
from befell.records.parses import Matrix

FEATURES = (
    *("trigger", "sentence", "near_names", "parties", "roles_alike", "counts_alike"),
    *("least_parties_near", "most_parties_near", "most_window_told", "least_place"),
    *("least_stranger", "figures_unlike", "counts_unlike"),
    *("same_day", "both_dated", "staleness"),
)
MONEY, OWNERSHIP = "Transaction.Transfer-Money", "Transaction.Transfer-Ownership"
RECURRING = ("Contact.", "Movement.", MONEY)
CLASH = -1.0  # the score of two mentions that name different parties in one role
SAME_DAY_AND_PLACE = 2.0  # in log odds; too rare in the labels to be learned
COPY_SENTENCE, COPY_TEXT, COPY_GAP = 0.95, 0.8, np.log1p(2.5)
INSTANCE_GAP = np.log1p(14.5)
STORY = {"text": 0.6, "names": 0.7, "lead": 0.45}  # the least likeness of articles on one story
STORY_CHANCE = 0.9
SEQUEL = {"text": 0.5, "names": 0.8, "lead": 0.55}  # and of a report and its follow-up
SEQUEL_GAP, SEQUEL_SCORE = np.log1p(2.5), 0.4
ROUTINE_SENTENCE = 0.5  # the likeness past which a follow-up is only the next of a series


class Calibration:
    """Turns the learned scores of a pool's pairs into the chances that each is one occurrence."""

    def __init__(self, pool: Pool, weights: Floats) -> None:
        self._pool, self._weights = pool, weights
        traits = np.array(list(map(_traits, pool.mentions)), np.float32).T
        self._confidence, self._stated, self._opening, self._induced, *self._kinds = traits
        self._repeats = np.log(np.bincount(pool.chains)[pool.chains])
        groups = pool.owner * (pool.kinds.max() + 1) + pool.kinds
        # The chains of a mention's kind in its article, any of which a vague mention may be.
        self._rivals = np.log(np.bincount(groups[np.unique(pool.chains)])[groups])
        _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
        leading = (pool.chains == firsts[places]) & (pool.place[pool.chains] < LEAD)
        self._main = leading & (sum(self._kinds) == 0)  # what its article is about
        self._figures = pool.local["near_numbers"].power(2)  # each row sums to 1

    def evidence(self, a: Indices, b: Indices, features: Features, scores: Floats) -> Matrix:
        """A row for each pair, with 1 as its last column."""
        money, ownership, recurring = (kind[a] for kind in self._kinds)
        gap = features["gap"] * np.logical_not(features["both_dated"])
        # A report's first verb tells its news, which is seldom that of another day's report.
        news = np.maximum(self._opening[a], self._opening[b]) * (1 - features["least_noun"])
        columns = [
            logit(np.clip(scores, 0.001, 0.99)),
            *(features[name] for name in FEATURES),
            *(money, ownership, gap, gap * (recurring + ownership), gap * news),
            np.minimum(self._confidence[a], self._confidence[b]),
            np.maximum(self._confidence[a], self._confidence[b]),
            np.maximum(self._stated[a], self._stated[b]),
            np.minimum(self._repeats[a], self._repeats[b]),
            np.maximum(self._rivals[a], self._rivals[b]),
            np.minimum(self._untold(a, b), self._untold(b, a)),
            np.ones(len(a)),
        ]
        return np.array(columns, np.float32).T

    def __call__(self, a: Indices, b: Indices, features: Features, scores: Floats) -> Floats:
        """The chance for each pair, or `CLASH`."""
        coincide = np.logical_and(features["same_day"], features["same_place"])
        odds = self.evidence(a, b, features, scores) @ self._weights + SAME_DAY_AND_PLACE * coincide
        # The labelled pairs all scored well, so the correction can't speak for one that doesn't.
        chances = np.minimum(expit(odds), 2.5 * scores + coincide * 0.5)
        # A follow-up changes the toll and the wording, but leads with the same occurrence.
        sequel = _are_alike(features, SEQUEL) & (features["gap"] < SEQUEL_GAP)
        sequel &= self._main[a] & self._main[b] & (scores > SEQUEL_SCORE)
        chances = np.maximum(chances, sequel * STORY_CHANCE)
        copied = (
            (features["sentence"] > COPY_SENTENCE)
            & (features["text"] > COPY_TEXT)
            & (features["gap"] < COPY_GAP)
            & (features["trigger"] > 0)
        )
        return np.select(
            [features["clashes"] > 0, copied, features["together"] > 0, self._induced[a] > 0],
            [CLASH, 1, scores, _instance_chances(features, scores, sequel)],
            chances,
        ).astype(np.float32)

    def _untold(self, mentions: Indices, others: Indices) -> Floats:
        """The share of the figures in each mention's sentence that the other's article lacks."""
        told = dot_rows(self._figures, mentions, self._pool.owner[others], self._pool.told)
        untold: Floats = (np.diff(self._figures.indptr)[mentions] > 0) * (1 - told)
        return untold


def _traits(mention: EventMention) -> tuple[float, ...]:
    opening, close = mention.sentence_start, mention.sentence_end
    return (
        mention.confidence,
        min(sum(opening <= party.start < close for party in mention.parties), 3),
        opening == 0,
        mention.induced,
        *(mention.kind.startswith(kinds) for kinds in (MONEY, OWNERSHIP, RECURRING)),
    )


def _are_alike(features: Features, least: dict[str, float]) -> Flags:
    alike: Flags = np.logical_and.reduce([features[name] > least[name] for name in least])
    return alike


def _instance_chances(features: Features, scores: Floats, sequel: Flags) -> Floats:
    """An instance stands for its whole article, so it is linked by its place or by its story.

    A story has many happenings, so the two must also state one day or be in a report and its
    follow-up. A schema also fits every report of a routine figure. Those differ in their numbers,
    and in little else.
    """
    near = (features["most_stranger"] < 0.5) & (features["gap"] < INSTANCE_GAP)
    placed = np.logical_and(features["same_place"], scores > 0.5)
    story = _are_alike(features, STORY)
    routine = np.logical_and(features["both_near_numbers"], features["near_numbers"] < 0.9)
    told = np.logical_and(story & ~routine, features["same_day"])
    retold = sequel & (features["gap"] > 0) & (features["sentence"] < ROUTINE_SENTENCE)
    chances: Floats = (near & (placed | told | retold)) * np.float32(STORY_CHANCE)
    return chances
