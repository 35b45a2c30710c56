"""Make a network's probabilities true of lessons that it never saw."""

import dataclasses
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from befell.ace.features import Examples, Indices
from befell.ace.fitting import UNLABELLED, VECTOR_STEP, Lessons
from befell.ace.network import Network, softmax
from befell.records.parses import Matrix

TEMPERATURES = np.geomspace(0.5, 4, 43).astype(np.float32)
LEAST_CUTOFF = 0.2
PRIOR = 5  # the weight, in lessons, of the belief that the network needs no change


class Calibration(NamedTuple):
    """What held-out lessons say of a network."""

    temperatures: list[float]  # by question: the divisor of its logits (Guo et al., 2017)
    cutoff: float

    def apply(self, network: Network) -> Network:
        """The calibrated network."""
        divisors = np.repeat(self.temperatures, np.diff(network.edges)).astype(np.float32)
        return dataclasses.replace(network, output=network.output / divisors, cutoff=self.cutoff)


def calibrate(network: Network, unseen: Lessons) -> Calibration:
    """The temperatures that best explain the lessons, and the first question's cutoff."""
    scores = network.scores(Examples(unseen.features, unseen.vectors * VECTOR_STEP))
    questions = [
        (scores[answers != UNLABELLED, first:stop], answers[answers != UNLABELLED])
        for answers, (first, stop) in zip(unseen.answers.T, pairwise(network.edges), strict=True)
    ]
    temperatures = [_temperature(*question) for question in questions]
    logits, answers = questions[0]
    return Calibration(temperatures, _cutoff(softmax(logits / temperatures[0]), answers))


def _temperature(logits: Matrix, answers: Indices) -> float:
    right = np.arange(len(answers)), answers
    losses = [
        PRIOR * np.log(t) ** 2 - np.log(softmax(logits / t)[right] + 1e-9).sum()
        for t in TEMPERATURES
    ]
    return float(TEMPERATURES[np.argmin(losses)])


def _cutoff(shares: Matrix, answers: Indices) -> float:
    """Half of F1, where F1 is highest (Lipton et al., 2014). The last class is "nothing"."""
    nothing = shares.shape[1] - 1
    guesses = shares.argmax(axis=1)
    right = ((guesses == answers) & (answers != nothing)).sum()
    total = (guesses != nothing).sum() + (answers != nothing).sum()
    return max(float((right + 0.8 * PRIOR) / (total + 2 * PRIOR)), LEAST_CUTOFF)
