"""The first level: backed-off views of clauses, and the articles that share them.

Whole tuples are too rare to choose with, so the graph's nodes are cues: a verb, or a verb with
the head of one argument.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from befell.induction.clauses import Floats, Ints, Longs, Text
from befell.induction.graph import top_edges
from befell.induction.words import ANYONE, ANYTHING, EMPTY_VERBS, LIGHT_VERBS, PREPOSITIONS
from befell.records.schemas import Cue

ROLES = PREPOSITIONS | {"subject", "object", "complement"}
LEAST_SHARED = 3  # articles, for two cues to be joined
LEAST_LIFT = 2.0
BLOCK = 2000  # cues whose pairs are counted at once
CORE = 4  # the first cues of a schema, of which each of its articles has one
LEAST_VERBS = 3  # that an article shares with a schema
LEAST_EXCESS = 4.0  # of a schema's articles over those that chance would give it


class Cues(NamedTuple):
    """The cues that are common enough to count, and where they occur."""

    cues: list[Cue]
    verbs: Ints
    matrix: sparse.csr_array  # a row a cue, a column a document

    @property
    def counts(self) -> Longs:
        """The number of documents with each."""
        return np.diff(self.matrix.indptr).astype(np.int64)


def find_cues(text: Text, least: int) -> Cues:
    """The cues of at least `least` documents."""
    clauses, participants, size = text.clauses, text.participants, len(text.strings)
    empty = text.among(EMPTY_VERBS)
    bare = np.flatnonzero(~(empty | text.among(LIGHT_VERBS))[clauses.verb])
    vague = text.among(ANYONE | ANYTHING) | text.wordless()
    rows = np.flatnonzero(
        ~participants.named
        & ~vague[participants.word]
        & ~text.among({"number"})[participants.type]
        & text.among(ROLES)[participants.role]
        & ~empty[clauses.verb[participants.clause]]
    )
    owners = np.concatenate([bare, participants.clause[rows]])
    roles, role = np.unique(np.append(participants.role[rows], 0), return_inverse=True)
    codes = clauses.verb[owners].astype(np.int64) * len(roles) * size
    codes[len(bare) :] += role[:-1] * size + participants.word[rows]
    distinct, cue = np.unique(codes, return_inverse=True)
    places = (cue, clauses.document[owners])
    matrix = sparse.csr_array(
        (np.ones(len(cue), np.bool_), places), shape=(len(distinct), len(text.keys))
    )
    common = np.flatnonzero(np.diff(matrix.indptr) >= least)
    frames, words = np.divmod(distinct[common], size)
    verbs, role = np.divmod(frames, len(roles))
    parts = zip(verbs.tolist(), roles[role].tolist(), words.tolist(), strict=True)
    cues = [Cue._make(text.strings[part] for part in each) for each in parts]
    return Cues(cues, verbs.astype(np.int32), matrix[common].astype(np.int32))


def surprise(seen: Floats, expected: Floats) -> Floats:
    """Minus the logarithm of Chernoff's bound on so large a Poisson count."""
    return np.asarray(seen * np.log(seen / expected) - (seen - expected))


def cue_edges(cues: Cues) -> sparse.csr_array:
    """Each cue's strongest ties to cues of other verbs, by discounted normalised PMI.

    An edge must be so surprising that shuffled articles would give a cue less than one.
    """
    matrix, counts = cues.matrix, cues.counts.astype(np.float64)
    transposed = matrix.T.tocsr()
    lengths = np.diff(transposed.indptr).astype(np.float64)
    # Any two cues meet in long articles more often than equal lengths would have them.
    chance = (lengths**2).sum() / max(lengths.sum() ** 2, 1)
    floor = np.log(max(len(counts), 1))
    blocks = [sparse.csr_array((0, len(counts)))]
    for first in range(0, len(counts), BLOCK):
        shared = matrix[first : first + BLOCK] @ transposed
        shared.data[shared.data < LEAST_SHARED] = 0
        shared.eliminate_zeros()
        pairs = shared.tocoo()
        row, column, seen = pairs.row, pairs.col, pairs.data.astype(np.float64)
        expected = counts[first + row] * counts[column] * chance
        kept = (seen >= LEAST_LIFT * expected) & (cues.verbs[first + row] != cues.verbs[column])
        kept[kept] = surprise(seen[kept], expected[kept]) >= floor
        seen, expected = seen[kept], expected[kept]
        weight = np.log(seen / expected) / -np.log(seen / (len(lengths) + 1)) * seen / (seen + 5)
        places = (row[kept], column[kept])
        blocks.append(top_edges(sparse.csr_array((weight, places), shape=shared.shape)))
    return sparse.vstack(blocks, format="csr")


def matching_documents(cues: Cues, chosen: Sequence[int]) -> Longs:
    """The articles with more of these cues' verbs than chance explains, the best match first.

    A cue that the corpus lacks is given as -1.
    """
    pointers, total = cues.matrix.indptr, cues.matrix.shape[1]
    holders = {
        cue: cues.matrix.indices[pointers[cue] : pointers[cue + 1]] for cue in chosen if cue >= 0
    }
    by_verb = defaultdict(list)
    for cue in sorted(holders, key=lambda cue: len(holders[cue])):
        by_verb[cues.verbs[cue]].append(holders[cue])
    verbs, match, by_chance = np.zeros(total, np.int32), np.zeros(total), np.ones(1)
    last_verb = np.full(total, -1, np.int32)
    for verb, rarest_first in by_verb.items():
        share = 0.0
        for documents in rarest_first:
            fresh = documents[last_verb[documents] != verb]
            last_verb[fresh] = verb
            verbs[fresh] += 1
            match[fresh] += np.log((total + 1) / len(documents))
            share += len(fresh) / total
        by_chance = np.convolve(by_chance, [1 - share, share])
    core = [holders[cue] for cue in chosen[:CORE] if cue >= 0]
    central = np.unique(np.concatenate([np.zeros(0, np.int64), *core]))
    for least in range(LEAST_VERBS, len(by_verb) + 1):
        if np.count_nonzero(verbs >= least) >= LEAST_EXCESS * total * by_chance[least:].sum():
            found = central[verbs[central] >= least]
            return found[np.argsort(-match[found], kind="stable")]
    return central[:0]
