"""Linear models over named features."""

import functools
from collections.abc import Iterable
from pathlib import Path

import numpy as np


@functools.cache
def _load(path: Path) -> dict[str, float]:
    with np.load(path) as arrays:
        return dict(zip(arrays["features"].tolist(), arrays["weights"].tolist(), strict=True))


def log_odds(path: Path, features: Iterable[str]) -> float:
    """The sum of the features' weights in the model at `path`. An unknown one counts for 0."""
    return sum(filter(None, map(_load(path).get, features)))
