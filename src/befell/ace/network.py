"""The small classifier that every stage uses.

The features' embeddings are summed. The sum and the word vectors feed one hidden layer, and the sum
also reaches the output directly, which lets a rare feature count as it would in a linear model.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba import njit
from numpy.typing import NDArray

from befell.ace.features import Examples, Index, Indices
from befell.records.parses import Matrix


@dataclass(frozen=True, slots=True)
class Network:
    """Answers one or more questions about each example, each with a choice among classes."""

    index: Index  # of the features that it knows
    embeddings: NDArray[np.int8]
    scales: Matrix  # of each embedding
    hidden: Matrix  # its inputs are the sum, the vectors and a constant
    output: Matrix  # its inputs are the sum, the hidden layer and a constant
    edges: Indices  # where each question's classes start and stop
    # The least probability at which a finding is worth reporting: one, or one for each kind.
    cutoff: float | Matrix = 0.4

    def scores(self, examples: Examples) -> Matrix:
        """Every class's logit."""
        summed = sum_rows(self.embeddings, self.scales, self.index.find(examples.features))
        active = np.maximum(apply_layer(self.hidden, summed, examples.vectors), 0)
        return apply_layer(self.output, summed, active)

    def predict(self, examples: Examples) -> list[Matrix]:
        """For each question, every class's probability."""
        scores = self.scores(examples)
        return [softmax(scores[:, first:stop]) for first, stop in pairwise(self.edges)]


def apply_layer(weights: Matrix, summed: Matrix, rest: Matrix) -> Matrix:
    """An affine layer over the summed embeddings and its other inputs."""
    width = summed.shape[1]
    outputs: Matrix = summed @ weights[:width] + rest @ weights[width:-1] + weights[-1]
    return outputs


def softmax(scores: Matrix) -> Matrix:
    """Each row's logits as probabilities."""
    shares: Matrix = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


@njit(cache=True, fastmath=True)
def sum_rows(table: NDArray[np.int8] | Matrix, scales: Matrix, rows: NDArray[np.int32]) -> Matrix:
    """For each example, the sum of its scaled rows of the table. -1 stands for no row."""
    sums = np.zeros((len(rows), table.shape[1]), np.float32)
    for example in range(len(rows)):
        total = sums[example]
        for row in rows[example]:
            if row >= 0:
                scale, values = scales[row], table[row]
                for i in range(len(total)):
                    total[i] += scale * np.float32(values[i])
    return sums
