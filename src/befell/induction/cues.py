"""The first level: backed-off views of clauses, and the articles that share them.

Whole tuples are too rare to choose with, so the graph's nodes are cues: a verb, or a verb with
the head of one argument.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from befell.induction.clauses import Floats, Ints, Longs, Text, bounds, incidence
from befell.induction.graph import top_edges
from befell.induction.words import ANYONE, ANYTHING, EMPTY_VERBS, LIGHT_VERBS, PREPOSITIONS
from befell.records.schemas import Cue

ROLES = PREPOSITIONS | {"subject", "object", "complement"}
PASSAGE = 8  # clauses
REACH = 1  # passages on either side, within which two cues meet
LEAST_SHARED = 3  # articles, for two cues to be joined
LEAST_LIFT = 2.0
BLOCK = 2000  # cues whose pairs are counted at once
CORE = 4  # the first cues of a schema, of which each of its articles has one
LEAST_VERBS = 2  # that an article shares with a schema
LEAST_EXCESS = 1.3  # of a schema's articles over those that chance would give it


class Cues(NamedTuple):
    """The cues that are common enough to count, and where they occur."""

    cues: list[Cue]
    numbers: dict[Cue, int]
    verbs: Ints
    matrix: sparse.csr_array  # a row a cue, a column a document
    firsts: sparse.csr_array  # a column a passage: the one where a document first has the cue
    around: sparse.csr_array  # a row a passage, a column a cue: whether it is there or near

    @property
    def counts(self) -> Longs:
        """The number of documents with each."""
        return np.asarray(np.diff(self.matrix.indptr), np.int64)


class Matching(NamedTuple):
    """The articles that match some cues, the best first."""

    loosely: Longs
    closely: Longs  # by at least one more verb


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
    matrix = incidence(cue, clauses.document[owners], (len(distinct), len(text.keys)))
    common = np.diff(matrix.indptr) >= least
    cue, owners = (np.cumsum(common) - 1)[cue[common[cue]]], owners[common[cue]]
    frames, words = np.divmod(distinct[common], size)
    verbs, role = np.divmod(frames, len(roles))
    parts = zip(verbs.tolist(), roles[role].tolist(), words.tolist(), strict=True)
    cues = [Cue._make(text.strings[part] for part in each) for each in parts]
    numbers = {cue: number for number, cue in enumerate(cues)}
    return Cues(
        cues,
        numbers,
        verbs.astype(np.int32),
        matrix[common],
        *_passages(text, cue, owners, len(cues)),
    )


def _passages(
    text: Text, cue: Longs, clause: Longs, count: int
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The matrices `firsts` and `around`, given each occurrence of a cue."""
    document = text.clauses.document
    position = np.arange(len(document)) - bounds(document, len(text.keys))[document]
    opens = position % PASSAGE == 0
    holder, passage = document[opens], (np.cumsum(opens) - 1)[clause]
    order = np.argsort(clause, kind="stable")
    _, firsts = np.unique((cue * len(text.keys) + document[clause])[order], return_index=True)
    firsts = order[firsts]
    own = np.repeat(np.arange(len(holder)), 2 * REACH + 1)
    near = np.clip(own + np.tile(np.arange(-REACH, REACH + 1), len(holder)), 0, len(holder) - 1)
    same = holder[own] == holder[near]
    reach = incidence(own[same], near[same], (len(holder), len(holder)))
    return (
        incidence(cue[firsts], passage[firsts], (count, len(holder))).astype(np.int32),
        reach @ incidence(passage, cue, (len(holder), count)),
    )


def surprise(seen: Floats, expected: Floats) -> Floats:
    """Minus the logarithm of Chernoff's bound on so large a Poisson count."""
    return np.asarray(seen * np.log(seen / expected) - (seen - expected))


def cue_edges(cues: Cues) -> sparse.csr_array:
    """Each cue's strongest ties to cues of other verbs, by discounted normalised PMI.

    An edge must be so surprising that shuffled articles would give a cue less than one.
    """
    counts = cues.counts.astype(np.float64)
    passages = cues.around.shape[0]
    chance = np.bincount(cues.around.indices, minlength=len(counts)) / max(passages, 1)
    around = cues.around.astype(np.int32)
    floor = np.log(max(len(counts), 1))
    blocks = [sparse.csr_array((0, len(counts)))]
    for first in range(0, len(counts), BLOCK):
        shared = cues.firsts[first : first + BLOCK] @ around
        shared.data[shared.data < LEAST_SHARED] = 0
        shared.eliminate_zeros()
        pairs = shared.tocoo()
        row, column, seen = pairs.row, pairs.col, pairs.data.astype(np.float64)
        expected = counts[first + row] * chance[column]
        kept = (seen >= LEAST_LIFT * expected) & (cues.verbs[first + row] != cues.verbs[column])
        kept[kept] = surprise(seen[kept], expected[kept]) >= floor
        seen, expected = seen[kept], expected[kept]
        weight = np.log(seen / expected) / -np.log(seen / (passages + 1)) * seen / (seen + 5)
        places = (row[kept], column[kept])
        blocks.append(top_edges(sparse.csr_array((weight, places), shape=shared.shape)))
    return sparse.vstack(blocks, format="csr")


def matching_documents(cues: Cues, chosen: Sequence[int]) -> Matching:
    """The articles with one of the first cues, and more of the others' verbs than chance explains.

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
    central = central[np.argsort(-match[central], kind="stable")]
    for least in range(LEAST_VERBS, len(by_verb) + 1):
        found = central[verbs[central] >= least]
        if len(found) >= LEAST_EXCESS * len(central) * by_chance[least - 1 :].sum():
            return Matching(found, found[verbs[found] > least])
    return Matching(central[:0], central[:0])


def dwelling_documents(text: Text, verb: int) -> Longs:
    """The articles that have a verb more than once, those where it is densest first."""
    clauses, size = text.clauses, len(text.keys)
    mentions = np.bincount(clauses.document[clauses.verb == verb], minlength=size)
    density = mentions / (np.bincount(clauses.document, minlength=size) + 2 * PASSAGE)
    ranked = np.argsort(-density, kind="stable")
    return ranked[mentions[ranked] > 1]


def typical_cues(cues: Cues, documents: Longs) -> list[int]:
    """All the cues, from the one that sets these articles apart most."""
    shared = np.diff(cues.matrix[:, documents].indptr)
    expected = cues.counts * len(documents) / cues.matrix.shape[1]
    return list(np.argsort((expected - shared) / np.sqrt(expected + 1), kind="stable").tolist())
