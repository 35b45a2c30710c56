"""Hashed features: how they are combined, and how a known one is found."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from befell.language.parser.hashing import Hashes, hash_strings
from befell.records.parses import Matrix

Indices = NDArray[np.intp]
Values = NDArray[Any]  # hashes, small integers or flags
MIX = np.uint64(0x9E3779B97F4A7C15)  # odd, so that multiplying by it loses nothing
LONGEST_TEMPLATE = 4


class Examples(NamedTuple):
    """What a network reads, a row an example."""

    features: Hashes  # 0 stands for none
    vectors: Matrix


def make_examples(
    atoms: Mapping[str, Values],
    templates: str,
    bags: Mapping[str, Hashes],
    vectors: Sequence[Matrix],
) -> Examples:
    """Examples with a feature for each atom, each template, and each member of each bag.

    An atom has one value an example, and a bag a row of them, padded with 0. `templates` lists
    conjunctions of atoms, as in "lemma+object lemma+tag".
    """
    parts, salts, bag_salts = _compile(tuple(atoms), templates, tuple(bags))
    values = np.array([*atoms.values(), np.zeros(len(vectors[0]), np.uint64)], np.uint64)
    features = [_conjoin(values, parts, salts)]
    features += [bag * salt for bag, salt in zip(bags.values(), bag_salts, strict=True)]
    return Examples(np.concatenate(features, axis=1), np.concatenate(vectors, axis=1))


@functools.cache
def _compile(
    atoms: tuple[str, ...], templates: str, bags: tuple[str, ...]
) -> tuple[Indices, Hashes, Hashes]:
    """Each feature's atoms, padded with -1, then the features' salts and the bags'."""
    names = [*atoms, *templates.split()]
    parts = np.full((len(names), LONGEST_TEMPLATE), -1)
    for row, name in zip(parts, names, strict=True):
        members = [atoms.index(atom) for atom in name.split("+")]
        row[: len(members)] = members
    salts = hash_strings([*names, *bags]) | np.uint64(1)
    return parts, salts[: len(names)], salts[len(names) :]


@njit(cache=True)
def _conjoin(values: Hashes, parts: Indices, salts: Hashes) -> Hashes:
    features = np.empty((values.shape[1], len(parts)), np.uint64)
    for example in range(len(features)):
        for feature in range(len(parts)):
            state = salts[feature]
            for part in range(LONGEST_TEMPLATE):
                state = (state ^ values[parts[feature, part], example]) * MIX
                state ^= state >> np.uint64(29)
            features[example, feature] = state
    return features


class Index:
    """Finds hashes among sorted keys in constant time, by their leading bits."""

    def __init__(self, keys: Hashes) -> None:
        self.keys = keys
        bits = len(keys).bit_length() + 1
        self._shift = np.uint64(64 - bits)
        sizes = np.bincount((keys >> self._shift).astype(np.intp) + 1, minlength=2**bits + 1)
        self._starts = sizes.cumsum(dtype=np.int32)

    def find(self, hashes: Hashes) -> NDArray[np.int32]:
        """Each hash's position among the keys, or -1."""
        return _find(hashes.ravel(), self.keys, self._starts, self._shift).reshape(hashes.shape)


@njit(cache=True)
def _find(
    hashes: Hashes, keys: Hashes, starts: NDArray[np.int32], shift: np.uint64
) -> NDArray[np.int32]:
    found = np.full(len(hashes), -1, np.int32)
    for i in range(len(hashes)):
        bucket = np.intp(hashes[i] >> shift)
        for position in range(starts[bucket], starts[bucket + 1]):
            if keys[position] == hashes[i]:
                found[i] = position
    return found
