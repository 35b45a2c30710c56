"""Run the model's networks over one document at a time, so that no result depends on another."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from befell.language.assembly import Annotations
from befell.language.parser.encoder import REACH, WIDTH, Indices, encode
from befell.language.parser.lexicon import Lexicon, Tokens
from befell.language.parser.morphology import Morphology
from befell.language.parser.transitions import (
    ARC_KINDS,
    NAME_KINDS,
    attach,
    recognise,
    slot_features,
)
from befell.language.parser.weights import Weights
from befell.records.parses import Vectors

BLOCK = 600  # tokens computed together: few enough for the processor's cache
LIFTED = "||"  # joins a label to its true head's, where training made an arc projective


class FastModel:
    """The encoders, tagger, parser and entity recogniser."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.lexicon = Lexicon(weights)
        self._morphology = Morphology(weights.rules)
        arcs, names = weights.rules["parser_moves"], weights.rules["ner_moves"]
        self._arc_kinds = np.array([ARC_KINDS.index(move[0]) for move in arcs], np.int32)
        self._deps = [move[2:] for move in arcs] + ["ROOT"]
        self._lifted = np.array([LIFTED in dep for dep in self._deps])
        never = len(NAME_KINDS)  # the model has one move without a label, which is never valid
        kinds = [NAME_KINDS.index(move[0]) if move == "O" or move[2:] else never for move in names]
        self._name_kinds = np.array(kinds, np.int32)
        self._labels = [move[2:] for move in names]
        place = {move: i for i, move in enumerate(names)}
        closing = [[place.get(kind + move[1:], 0) for kind in "IL"] for move in names]
        self._closing = np.array(closing, np.int32)

    def encode(self, tokens: Tokens) -> Vectors:
        """The tokens' vectors in context."""
        lexicon, weights = self.lexicon, self._weights
        syntax, naming = np.empty((2, len(tokens.words), WIDTH), np.float32)
        for block, edges in _blocks(tokens.edges):
            passage = np.repeat(np.arange(1, len(edges)), np.diff(edges))
            rows = np.arange(len(passage)) + REACH * passage
            types, spaced = tokens.types[block], tokens.spaced[block].astype(np.intp)
            syntax[block] = encode(weights.syntax, lexicon.syntax[types, spaced], rows)
            naming[block] = encode(weights.naming, lexicon.naming[types], rows)
        return Vectors(syntax, naming, lexicon.rows[tokens.types], weights.vectors)

    def annotate(self, tokens: Tokens, vectors: Vectors) -> Annotations:
        """Tags, dependencies, lemmas and names."""
        weights = self._weights
        heads, moves = np.empty((2, len(tokens.words)), np.int32)
        names: list[tuple[int, int, str]] = []
        for block, edges in _blocks(tokens.edges):
            features = slot_features(weights.parser, vectors.syntax[block])
            heads[block], moves[block], opens = attach(
                features, edges, weights.parser, self._arc_kinds
            )
            heads[block] += block.start
            features = slot_features(weights.recogniser, vectors.naming[block])
            found = recognise(features, opens, weights.recogniser, self._name_kinds, self._closing)
            names += [
                (block.start + first, block.start + stop, self._labels[move])
                for first, stop, move in found.tolist()
            ]
        best = (vectors.syntax @ weights.tagger + weights.tagger_bias).argmax(1)
        tags = list(map(weights.rules["tags"].__getitem__, best.tolist()))
        deps = list(map(self._deps.__getitem__, moves.tolist()))
        for token in np.flatnonzero(self._lifted[moves]).tolist():
            _lower_arc(token, heads, deps, tokens.edges)
        pos, lemmas = self._morphology.analyse(tokens.words, tags, deps)
        return Annotations(lemmas, tags, pos, deps, heads.tolist(), names)


def _blocks(edges: list[int]) -> Iterator[tuple[slice, Indices]]:
    """Runs of whole passages, each with its passages' edges counted from its own start."""
    first = 0
    for stop in range(1, len(edges)):
        if edges[stop] - edges[first] >= BLOCK or stop == len(edges) - 1:
            inner = np.array(edges[first : stop + 1], np.int32) - edges[first]
            yield slice(edges[first], edges[stop]), inner
            first = stop


def _lower_arc(token: int, heads: Indices, deps: list[str], edges: list[int]) -> None:
    """Undo a lift (Nivre and Nilsson, 2005): the true head is the nearest with its label."""
    deps[token], _, wanted = deps[token].partition(LIFTED)
    at = bisect_right(edges, token)
    first, passage = edges[at - 1], heads[edges[at - 1] : edges[at]]
    queue = [int(heads[token])]
    for head in queue:
        for child in (first + np.flatnonzero(passage == head)).tolist():
            if child not in (token, head):
                if deps[child] == wanted:
                    heads[token] = child
                    return
                queue.append(child)
