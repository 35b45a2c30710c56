"""The language model's widest back-off: how much likelier one word makes another nearby.

The words are those of tuples: each argument's head, and the relation's verb and noun. Their
smoothed log co-occurrence ratios are kept as a low-rank product: small, and with no unseen pairs.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import eigsh

from befell.bundled import DATA
from befell.relgrams.pairs import WINDOW

BUNDLED = DATA / "library" / "relgram_words.npz"
SMOOTHING = 2.0  # added to both the seen and the expected count
_FUNCTION_WORDS = """
    be not of in on at to for with by from as into about over after before during since under
    through against between without up out off down than like near across around per within upon
    toward towards among despite until because
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


class Associations(NamedTuple):
    """The log ratio of two words is the product of their vectors, weighted by `scales`."""

    words: list[str]  # the commonest first
    vectors: NDArray[np.int8]
    scales: NDArray[np.float32]


def load_associations() -> Associations:
    """The bundled library's."""
    with np.load(BUNDLED) as saved:
        return Associations(saved["words"].tolist(), saved["vectors"], saved["scales"])


def argument_word(argument: str) -> str:
    """An argument's head in lower case: of a name, the last word."""
    return argument.lower().rpartition(" ")[2]


def relation_words(rel: str) -> list[str]:
    """A relation's verb and any noun."""
    return [word for word in rel.lower().split() if word not in FUNCTION_WORDS]


def learn_associations(parts: Iterable[pa.Table], *, size: int, rank: int) -> Associations:
    """Factorise the co-occurrence of the `size` commonest words in tables of `EXTRACTIONS`."""
    numbers: dict[str, int] = {}
    blocks = [_passages(part, numbers) for part in parts if part.num_rows]
    for block in blocks:
        block.resize(block.shape[0], len(numbers))
    passages = sparse.vstack(blocks, "csc")
    spread = np.diff(passages.indptr)
    words = sorted(numbers, key=lambda word: (-spread[numbers[word]], word))[:size]
    passages = passages[:, [numbers[word] for word in words]]
    ratios = (passages.T @ passages).toarray()
    np.fill_diagonal(ratios, 0)
    totals = ratios.sum(axis=1)
    # Rare words' ratios are noisy, and so weigh less in the fit.
    weights = np.clip(totals / totals.mean(), 1e-3, 3) ** 0.25
    shares = totals / totals.sum()
    for row, total, weight in zip(ratios, totals, weights, strict=True):
        row[:] = np.log((row + SMOOTHING) / (total * shares + SMOOTHING)) * weight * weights
    values, vectors = eigsh(ratios, rank, v0=weights, tol=1e-2)
    vectors /= weights[:, None]
    steps = np.abs(vectors).max(axis=0) / 127
    return Associations(words, np.rint(vectors / steps).astype(np.int8), values * steps**2)


def _passages(extractions: pa.Table, numbers: dict[str, int]) -> sparse.csr_array:
    """Which words each passage has, a passage being two windows long. Numbers any new word."""
    rows, columns = [], []
    passages: dict[tuple[int, int], int] = {}
    fields = extractions.select(["key", "position", "args1", "rel", "args2"]).to_pydict().values()
    for key, position, args1, rel, args2 in zip(*fields, strict=True):
        passage = passages.setdefault((key, position // (2 * WINDOW)), len(passages))
        for word in argument_word(args1[0]), *relation_words(rel), argument_word(args2[0]):
            rows.append(passage)
            columns.append(numbers.setdefault(word, len(numbers)))
    found = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)))
    return found.minimum(1)
