"""The bundled word vectors, which `scripts/build_word_vectors.py` makes."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from befell.ace.features import Index
from befell.bundled import DATA

PATH = DATA / "events-words.npz"
STEP = np.float32(1 / 16)  # of the bytes, for vectors whose parts have a mean square of 1


class Meanings(NamedTuple):
    """Vectors of one length for common words, in lower case."""

    words: Index
    table: NDArray[np.int8]  # its last row, of zeros, is for any other word


@functools.cache
def load_meanings() -> Meanings:
    """The process's one copy."""
    with np.load(PATH) as arrays:
        return Meanings(Index(arrays["keys"]), arrays["table"])
