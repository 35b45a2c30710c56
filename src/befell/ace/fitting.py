"""Fit a network: Adam for its layers, Adagrad for its embeddings, and dropout throughout."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from befell.ace.features import Examples, Index, Indices
from befell.ace.network import Network, apply_layer, softmax, sum_rows
from befell.language.parser.hashing import Hashes
from befell.records.parses import Matrix

UNLABELLED = -1
VECTOR_STEP = np.float32(1 / 24)  # vectors wait for training as bytes, in steps of this size
BATCH = 128
LESSONS_A_USE = 500  # among this many lessons, a feature needs one more use to be learned
LEAST_STEPS = 400  # so that a few dozen labels are still learned


class Recipe(NamedTuple):
    """A network's size, and how it is trained."""

    width: int = 48  # of an embedding
    hidden: int = 128
    epochs: int = 8
    most_features: int = 40_000  # kept for the model, so that it is small and loads quickly
    layer_rate: float = 1e-3
    embedding_rate: float = 0.03
    feature_dropout: float = 0.3
    vector_dropout: float = 0.3
    hidden_dropout: float = 0.3
    decay: float = 0.05


class Lessons(NamedTuple):
    """Examples with their answers, a column a question."""

    features: Hashes
    vectors: NDArray[np.int8]
    answers: Indices


def make_lessons(examples: Examples, answers: Indices) -> Lessons:
    """Pack examples with their classes, leaving out those that are wholly `UNLABELLED`."""
    kept = (answers != UNLABELLED).any(axis=1)
    vectors = np.rint(examples.vectors[kept] / VECTOR_STEP).clip(-127, 127).astype(np.int8)
    return Lessons(examples.features[kept], vectors, answers[kept])


def join_lessons(parts: Sequence[Lessons]) -> Lessons:
    """All the lessons as one."""
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def fit(
    lessons: Lessons, classes: Sequence[int], recipe: Recipe, start: Network | None = None
) -> Network:
    """A network for questions with these numbers of classes. The same lessons give the same one.

    `start` is a network of the same shape, whose weights it begins from.
    """
    keys, counts = np.unique(lessons.features, return_counts=True)
    keys = keys[(counts >= min(len(lessons.answers) / LESSONS_A_USE, 3)) & (keys != 0)]
    index = Index(np.union1d(keys, start.index.keys) if start else keys)
    rows = index.find(lessons.features)
    edges = np.cumsum([0, *classes])
    learner = _Learner(len(index.keys), lessons.vectors.shape[1], edges, recipe)
    if start:
        learner.embeddings[index.find(start.index.keys)] = start.embeddings * start.scales[:, None]
        learner.hidden[0], learner.output[0] = start.hidden, start.output
    batches = -(-len(rows) // BATCH)
    epochs = max(recipe.epochs, -(-LEAST_STEPS // batches)) if batches else 0
    for epoch in range(epochs):
        if epoch == epochs // 2:  # early enough for the features that stay to take up the slack
            index = Index(index.keys[learner.prune()])
            rows = index.find(lessons.features)
        order = learner.random.permutation(len(rows))
        for number, batch in enumerate(np.array_split(order, batches)):
            done = (epoch * batches + number) / (epochs * batches)
            pace = min(1, 20 * done + 0.01) * (1 - done)
            learner.step(rows[batch], lessons.vectors[batch], lessons.answers[batch], pace)
    scales = np.abs(learner.embeddings).max(axis=1) / 127 + np.float32(1e-12)
    embeddings = np.rint(learner.embeddings / scales[:, None]).astype(np.int8)
    return Network(index, embeddings, scales, learner.hidden[0], learner.output[0], edges)


class _Learner:
    """A network in training. Each layer is stacked with Adam's two moments."""

    def __init__(self, features: int, vectors: int, edges: Indices, recipe: Recipe) -> None:
        self.random = np.random.default_rng(0)
        self.recipe, self.edges, self.steps = recipe, edges, 0
        self.embeddings = np.zeros((features, recipe.width), np.float32)
        self.squares = np.zeros(features, np.float32)
        self.scales = np.full(features, 1 / (1 - recipe.feature_dropout), np.float32)
        self.hidden = self._layer(recipe.width + vectors, recipe.hidden)
        self.output = self._layer(recipe.width + recipe.hidden, edges[-1])
        # Drawing fresh masks would cost as much as the products, so batches take runs of these.
        self.vector_masks = self._masks(vectors, recipe.vector_dropout) * VECTOR_STEP
        self.hidden_masks = self._masks(recipe.hidden, recipe.hidden_dropout)

    def _layer(self, inputs: int, outputs: int) -> Matrix:
        layer = np.zeros((3, inputs + 1, outputs), np.float32)
        layer[0, :-1] = self.random.normal(0, 0.5 / inputs**0.5, (inputs, outputs))
        return layer

    def _masks(self, width: int, dropout: float) -> Matrix:
        kept = self.random.random((4 * BATCH, width)) >= dropout
        return (kept / (1 - dropout)).astype(np.float32)

    def prune(self) -> Indices:
        """Drop all but the largest embeddings, and give the positions of those that stay."""
        sizes = np.linalg.norm(self.embeddings, axis=1)
        kept = np.sort(np.argsort(-sizes, kind="stable")[: self.recipe.most_features])
        self.embeddings, self.squares = self.embeddings[kept], self.squares[kept]
        return kept

    def step(
        self, rows: NDArray[np.int32], packed: NDArray[np.int8], answers: Indices, pace: float
    ) -> None:
        """Learn from one batch, at this share of the full rates."""
        recipe, width = self.recipe, self.recipe.width
        rows[self.random.random(rows.shape, np.float32) < recipe.feature_dropout] = -1
        first, second = self.random.integers(3 * BATCH, size=2)
        vectors = packed * self.vector_masks[first : first + len(rows)]
        summed = sum_rows(self.embeddings, self.scales, rows)
        active = apply_layer(self.hidden[0], summed, vectors)
        gates = (active > 0) * self.hidden_masks[second : second + len(rows)]
        active *= gates
        errors = apply_layer(self.output[0], summed, active)
        for right, (first, stop) in zip(answers.T, pairwise(self.edges), strict=True):
            shares = softmax(errors[:, first:stop])
            shares[np.arange(len(rows)), right] -= 1
            errors[:, first:stop] = shares * (right != UNLABELLED)[:, None]

        blame = errors @ self.output[0, :-1].T
        hidden_blame = blame[:, width:] * gates
        sum_blame = blame[:, :width] + hidden_blame @ self.hidden[0, :width].T
        _adagrad(self.embeddings, self.squares, rows, sum_blame, recipe.embedding_rate * pace)
        self.steps += 1
        rate = recipe.layer_rate * pace
        for layer, rest, fault in (
            (self.output, active, errors),
            (self.hidden, vectors, hidden_blame),
        ):
            slopes = np.concatenate([summed.T @ fault, rest.T @ fault, fault.sum(0, keepdims=True)])
            _adam(layer.reshape(3, -1), slopes.ravel(), rate, rate * recipe.decay, self.steps)


@njit(cache=True, fastmath=True, error_model="numpy")
def _adam(layer: Matrix, slopes: Matrix, rate: float, decay: float, steps: int) -> None:
    weights, means, squares = layer[0], layer[1], layer[2]
    step = np.float32(rate * np.sqrt(1 - 0.99**steps) / (1 - 0.9**steps))
    kept, tiny = np.float32(1 - decay), np.float32(1e-12)  # tiny keeps the moments normal numbers
    for i in range(len(slopes)):
        means[i] += np.float32(0.1) * (slopes[i] + tiny - means[i])
        squares[i] += np.float32(0.01) * (slopes[i] * slopes[i] + tiny - squares[i])
        weights[i] = kept * weights[i] - step * means[i] / (np.sqrt(squares[i]) + np.float32(1e-4))


@njit(cache=True, fastmath=True, error_model="numpy")
def _adagrad(
    embeddings: Matrix, squares: Matrix, rows: NDArray[np.int32], slopes: Matrix, rate: float
) -> None:
    """One accumulator a row. Its floor keeps a feature first seen in an easy example small."""
    for example in range(len(rows)):
        slope = slopes[example]
        size = np.mean(slope * slope)
        if size < 1e-9:
            continue
        for row in rows[example]:
            if row >= 0:
                squares[row] += size
                step, values = np.float32(rate / np.sqrt(squares[row] + 0.01)), embeddings[row]
                for i in range(len(slope)):
                    values[i] -= step * slope[i]
