"""Dependency paths between pairs of tokens."""

from typing import NamedTuple

import numpy as np
from numba import njit

from befell.ace.features import MIX, Indices
from befell.ace.tokens import Flags, Tokens
from befell.language.parser.hashing import Hashes

LONGEST_LEG = 6
COORDINATE = frozenset(["conj", "appos"])
PLACES = MIX ** np.arange(1, 2 * LONGEST_LEG + 1, dtype=np.uint64)


class Paths(NamedTuple):
    """Each path climbs from its source to the top, then descends to its target."""

    steps: Indices  # the tokens whose arcs it takes: from the source up, then from the target up
    top: Indices
    rise: Indices  # in arcs
    fall: Indices

    def spell(self, column: Hashes) -> Hashes:
        """One hash for each path's sequence of labels."""
        return column[self.steps] @ PLACES


def find_paths(tokens: Tokens, sources: Indices, targets: Indices, skipped: Flags) -> Paths:
    """The paths between tokens of one sentence, without the arcs of the `skipped` tokens."""
    return Paths(*_walk(tokens.head, sources, targets, skipped))


@njit(cache=True)
def _walk(
    heads: Indices, sources: Indices, targets: Indices, skipped: Flags
) -> tuple[Indices, Indices, Indices, Indices]:
    none = len(heads) - 1
    steps = np.full((len(sources), 2 * LONGEST_LEG), none)
    tops = np.empty(len(sources), np.intp)
    lengths = np.zeros((2, len(sources)), np.intp)
    visitor = np.full(len(heads), -1)
    for pair in range(len(sources)):
        token = sources[pair]
        while visitor[token] != pair:  # ends at `none`, which is its own head
            visitor[token] = pair
            token = heads[token]
        top = targets[pair]
        while visitor[top] != pair:
            top = heads[top]
        tops[pair] = top
        for leg, token in enumerate((sources[pair], targets[pair])):
            while token != top and lengths[leg, pair] < LONGEST_LEG:
                if not skipped[token]:
                    steps[pair, leg * LONGEST_LEG + lengths[leg, pair]] = token
                    lengths[leg, pair] += 1
                token = heads[token]
    return steps, tops, lengths[0], lengths[1]
