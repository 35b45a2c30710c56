"""A wide and deep classifier that learns from bags of rows.

An answer key says that a word fills a slot, but not which of its occurrences shows it. So labels
belong to bags, and a bag's logit is the log-sum-exp of its rows'.
"""

import itertools
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from befell.records.parses import Matrix

Indices = NDArray[np.intp]
FOLDS = 5
LEAST_STEPS = 150


class Examples(NamedTuple):
    """Rows of hashed features and of numbers, in bags of neighbouring rows."""

    hashes: NDArray[np.uint32]
    lengths: Indices  # the features of each row
    numbers: NDArray[np.float16]
    sizes: Indices  # the rows of each bag


class Recipe(NamedTuple):
    """A network's size, and how it is trained."""

    hidden: int
    epochs: int
    batch: int  # bags
    wide_rate: float = 0.3
    deep_rate: float = 2e-3
    dropout: float = 0.3
    negatives: float = 1.0  # the share of bags with no label that an epoch samples
    least_count: int = 3


class Network(NamedTuple):
    """Features go straight to the outputs; numbers go there and through a hidden layer too."""

    hashes: NDArray[np.uint32]  # sorted
    wide: Matrix
    hidden: Matrix  # its last row is the bias
    output: Matrix  # rows for the hidden layer, the numbers and the bias

    def logits(self, examples: Examples) -> Matrix:
        """A row for each row, and a column for each output."""
        inputs = _with_bias(examples.numbers)
        both = np.hstack([np.maximum(inputs @ self.hidden, 0), inputs])
        logits: Matrix = _features(examples, self.hashes) @ self.wide + both @ self.output
        return logits


def make_examples(
    rows: Iterable[Iterable[str]], numbers: Matrix, sizes: Sequence[int] | None = None
) -> Examples:
    """Examples from named features. With no `sizes`, each row is a bag."""
    hashed = [sorted({zlib.crc32(name.encode()) for name in row}) for row in rows]
    return Examples(
        np.array([value for row in hashed for value in row], np.uint32),
        np.array([len(row) for row in hashed], np.intp),
        numbers.astype(np.float16),
        np.ones(len(hashed), np.intp) if sizes is None else np.array(sizes, np.intp),
    )


def pool(logits: Matrix, sizes: Indices) -> Matrix:
    """Each bag's logits."""
    pooled: Matrix = (
        np.logaddexp.reduceat(logits, np.cumsum(sizes) - sizes) if len(sizes) else logits
    )
    return pooled


def _with_bias(numbers: NDArray[np.float16]) -> Matrix:
    inputs = np.ones((len(numbers), numbers.shape[1] + 1), np.float32)
    inputs[:, :-1] = numbers
    return inputs


def _features(examples: Examples, known: NDArray[np.uint32]) -> csr_array:
    """A column for each known feature, scaled so that long rows weigh no more than short ones."""
    columns = np.searchsorted(known, examples.hashes)
    found = np.append(known, 0)[columns] == examples.hashes
    values = np.repeat(np.maximum(examples.lengths, 1) ** -0.5, examples.lengths)[found]
    starts = np.concatenate([[0], np.cumsum(found)])[np.cumsum([0, *examples.lengths])]
    shape = len(examples.lengths), len(known)
    return csr_array((values.astype(np.float32), columns[found], starts), shape)


def cross_fit(
    parts: Sequence[Examples], labels: Sequence[Matrix], recipe: Recipe, taught: Sequence[bool]
) -> list[Network]:
    """A network for each fold. Document n is in fold n % FOLDS, whose network never sees it.

    `parts`, `labels` and `taught` have an entry for each document, and only those `taught` are
    learned from.
    """
    examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    seen = np.concatenate([part.hashes for part in itertools.compress(parts, taught)])
    hashes, counts = np.unique(seen, return_counts=True)
    hashes = hashes[counts >= recipe.least_count]
    features, wanted = _features(examples, hashes), np.concatenate(labels)
    owners = np.repeat(np.arange(len(parts)), [len(part.sizes) for part in parts])
    bag_folds, usable = owners % FOLDS, np.array(taught)[owners]
    return [
        _Learner(examples, features, hashes, wanted, recipe, fold).fit(
            np.flatnonzero(usable & (bag_folds != fold))
        )
        for fold in range(FOLDS)
    ]


def averaged(networks: list[Network]) -> Network:
    """One network whose logits are the mean of theirs: the hidden layers lie side by side."""
    width = networks[0].hidden.shape[1]
    direct = np.mean([network.output[width:] for network in networks], axis=0)
    return Network(
        networks[0].hashes,
        np.mean([network.wide for network in networks], axis=0),
        np.hstack([network.hidden for network in networks]),
        np.vstack([*(network.output[:width] / len(networks) for network in networks), direct]),
    )


class _Learner:
    """A network in training: Adagrad for the features, and Adam for the layers."""

    def __init__(
        self,
        examples: Examples,
        features: csr_array,
        hashes: NDArray[np.uint32],
        labels: Matrix,
        recipe: Recipe,
        seed: int,
    ) -> None:
        self.examples, self.features, self.labels, self.recipe = examples, features, labels, recipe
        self.firsts = np.cumsum(examples.sizes) - examples.sizes
        self.random = np.random.default_rng(seed)
        inputs, outputs = examples.numbers.shape[1] + 1, labels.shape[1]
        hidden = self.random.standard_normal((inputs, recipe.hidden), np.float32) / inputs**0.5
        output = np.zeros((recipe.hidden + inputs, outputs), np.float32)
        output[-1] = np.log((labels.sum(axis=0) + 0.5) / (len(examples.lengths) + 1))
        self.network = Network(hashes, np.zeros((len(hashes), outputs), np.float32), hidden, output)
        self.squares = np.full_like(self.network.wide, 0.02)
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in (hidden, output)]
        self.steps = 0

    def fit(self, bags: Indices) -> Network:
        recipe = self.recipe
        shares = np.where(self.labels.any(axis=1), 1, recipe.negatives).astype(np.float32)
        batches = max(int(shares[bags].sum()) // recipe.batch, 1)
        epochs = max(recipe.epochs, -(-LEAST_STEPS // batches))
        for _ in range(epochs):
            sampled = bags[self.random.random(len(bags)) < shares[bags]]
            for batch in np.array_split(self.random.permutation(sampled), batches):
                if len(batch):
                    self._step(batch, 1 / shares[batch], 1 - self.steps / (epochs * batches))
        return self.network

    def _dropped(self, shape: tuple[int, ...]) -> Matrix:
        kept = self.random.integers(256, size=shape, dtype=np.uint8) >= 256 * self.recipe.dropout
        return kept * np.float32(1 / (1 - self.recipe.dropout))

    def _step(self, bags: Indices, weights: Matrix, pace: float) -> None:
        _, wide, hidden, output = self.network
        sizes = self.examples.sizes[bags]
        rows = np.repeat(self.firsts[bags] - np.cumsum(sizes) + sizes, sizes) + np.arange(
            sizes.sum()
        )
        chosen = self.features[rows]
        used, columns = np.unique(chosen.indices, return_inverse=True)
        values = chosen.data * self._dropped(chosen.data.shape)
        features = csr_array((values, columns, chosen.indptr), (len(rows), len(used)))
        inputs = _with_bias(self.examples.numbers[rows])
        inputs[:, :-1] *= self._dropped(inputs[:, :-1].shape)
        active = inputs @ hidden
        gates = (active > 0) * self._dropped(active.shape)
        both = np.hstack([active * gates, inputs])
        logits = features @ wide[used] + both @ output

        pooled = pool(logits, sizes)
        errors = np.repeat((expit(pooled) - self.labels[bags]) * weights[:, None], sizes, axis=0)
        errors *= np.exp(np.maximum(logits - np.repeat(pooled, sizes, axis=0), -30))
        slopes = features.T @ errors
        self.squares[used] = squares = self.squares[used] + slopes**2
        wide[used] -= self.recipe.wide_rate * pace * slopes / np.sqrt(squares)
        blame = errors @ output[: hidden.shape[1]].T * gates
        self.steps += 1
        rate = self.recipe.deep_rate * pace * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for layer, slope, (mean, square) in zip(
            (hidden, output), (inputs.T @ blame, both.T @ errors), self.moments, strict=True
        ):
            # The tiny terms keep the moments from becoming subnormal numbers, which are slow.
            mean += 0.1 * (slope + 1e-12 - mean)
            square += 0.01 * (slope**2 + 1e-12 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-4)
