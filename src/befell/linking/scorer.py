"""The learned score of a pair of event mentions. `scripts/train_linker.py` makes its file."""

import functools
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from befell.bundled import DATA
from befell.linking.pairs import Features
from befell.linking.terms import Background, Floats
from befell.records.parses import Matrix

BUNDLED = DATA / "linker.npz"


class Scorer(NamedTuple):
    """A network with one hidden layer."""

    features: list[str]
    hidden: Matrix
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    correction: Floats  # the weights of `calibration.evidence`

    def score(self, features: Features) -> Floats:
        """The chance that each pair is of one occurrence."""
        inputs = np.array([features[name] for name in self.features], np.float32).T
        active = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        chances: Floats = expit(active @ self.output + self.output_bias)
        return chances


@functools.cache
def load_linker() -> tuple[Scorer, Background]:
    """The bundled scorer, and the frequencies of terms that it was trained with."""
    with np.load(BUNDLED) as arrays:
        scorer = Scorer(arrays["features"].tolist(), *(arrays[name] for name in Scorer._fields[1:]))
        return scorer, Background(*(arrays[name] for name in Background._fields))
