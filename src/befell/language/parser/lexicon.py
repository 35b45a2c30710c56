"""Tokenise documents, doing the work that depends on a word alone once for each word."""

import re
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from befell.language.layout import find_passages
from befell.language.parser.encoder import WIDTH, Indices, embed
from befell.language.parser.hashing import hash_strings
from befell.language.parser.tokenizer import Token, Tokenizer
from befell.language.parser.weights import Weights
from befell.language.truecase import in_capitals, truecase

CAPACITY = 150_000  # word types remembered, at 1.2 kB each
REPEATS = re.compile(r"(.)\1{4,}")


class Tokens(NamedTuple):
    """A document's tokens. `types` index the lexicon until it tokenises another document."""

    types: Indices
    words: list[str]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    spaced: NDArray[np.bool_]  # white space follows, within the passage
    edges: list[int]  # the first token of each passage, then the number of tokens
    furniture: list[range]


class Shapes(dict[int, str]):
    """The table for `str.translate` that gives spaCy's word shapes."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        letter = "X" if char.isupper() else "x"
        self[code] = letter if char.isalpha() else "d" if char.isdigit() else char
        return self[code]


class Lexicon:
    """The word types met so far, with their embeddings."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._tokenizer = Tokenizer(weights.rules)
        self._shapes = Shapes()
        self._chunks: dict[str, list[int]] = {}
        self._types: dict[Token, int] = {}
        self.words: list[str] = []
        self.norms: list[str] = []
        self._reserve(0)

    def tokenise(self, text: str) -> Tokens:
        """Cut a text into passages and tokens, restoring its case where it is in capitals."""
        if len(self.words) > CAPACITY or len(self._chunks) > 3 * CAPACITY:
            for memo in (self._chunks, self._types, self.words, self.norms):
                memo.clear()
        chunks: list[list[int]] = []
        edges, furniture = [0], []
        for start, end, prose in find_passages(text):
            passage = text[start:end]
            found = self._look_up((truecase(passage) if in_capitals(passage) else passage).split())
            if found:
                chunks += found
                edges.append(edges[-1] + sum(map(len, found)))
                if not prose:
                    furniture.append(range(*edges[-2:]))
        self._describe_new_types()
        listed = list(chain.from_iterable(chunks))
        types = np.array(listed, np.int32)
        # Tokens cover exactly the characters that aren't white space, in order.
        inked = np.flatnonzero(~np.strings.isspace(_characters(text)))
        lengths = self._lengths[types]
        stops = np.cumsum(lengths)
        starts, ends = inked[stops - lengths], inked[stops - 1] + 1
        spaced = np.zeros(len(types), np.bool_)
        spaced[:-1] = starts[1:] > ends[:-1]
        spaced[[stop - 1 for _, stop in pairwise(edges)]] = False
        words = list(map(self.words.__getitem__, listed))
        return Tokens(types, words, starts, ends, spaced, edges, furniture)

    def _look_up(self, chunks: list[str]) -> list[list[int]]:
        known = self._chunks.get
        return [known(chunk) or self._add(chunk) for chunk in chunks]

    def _add(self, chunk: str) -> list[int]:
        types = self._types
        found = [types.setdefault(token, len(types)) for token in self._tokenizer.split(chunk)]
        self._chunks[chunk] = found
        return found

    def _describe_new_types(self) -> None:
        first, stop = len(self.words), len(self._types)
        if first == stop:
            return
        newest = reversed(self._types)
        tokens = [next(newest) for _ in range(first, stop)][::-1]
        words = [word for word, _ in tokens]
        keys = self._keys(words)
        listed = self._weights.rules["norms"]
        norms = [
            norm or listed.get(str(key)) or word.lower()
            for (word, norm), key in zip(tokens, keys.tolist(), strict=True)
        ]
        features = [
            feature
            for word, norm in zip(words, norms, strict=True)
            for feature in (norm, word[0], word[-3:], self._shape(word))
        ]
        hashes = self._keys(features).reshape(-1, 4)
        places = np.searchsorted(self._weights.vector_keys[:-1], keys)
        known = self._weights.vector_keys[places] == keys
        rows = np.where(known, self._weights.vector_rows[places], -1)
        if stop > len(self.rows):
            self._reserve(first, max(2 * stop, 4096))
        self.rows[first:stop] = rows
        self._lengths[first:stop] = list(map(len, words))
        self.syntax[first:stop] = embed(self._weights.syntax, hashes, rows)
        self.naming[first:stop] = embed(self._weights.naming, hashes, rows)[:, 0]
        self.words += words
        self.norms += norms

    def _reserve(self, used: int, size: int = 0) -> None:
        old: list[Any] = [self.rows, self._lengths, self.syntax, self.naming] if used else []
        self.rows: Indices = np.empty(size, np.int32)
        self._lengths: NDArray[np.int64] = np.empty(size, np.int64)
        self.syntax: NDArray[np.float32] = np.empty((size, 2, WIDTH), np.float32)
        self.naming: NDArray[np.float32] = np.empty((size, WIDTH), np.float32)
        grown: list[NDArray[Any]] = [self.rows, self._lengths, self.syntax, self.naming]
        for new, kept in zip(grown, old, strict=False):
            new[:used] = kept[:used]

    def _keys(self, strings: list[str]) -> NDArray[np.uint64]:
        keys = hash_strings(strings)
        symbols = self._weights.rules["symbols"]
        for i, string in enumerate(strings):
            if string in symbols:
                keys[i] = symbols[string]
        return keys

    def _shape(self, word: str) -> str:
        if len(word) >= 100:
            return "LONG"
        return REPEATS.sub(lambda run: run.group()[:4], word.translate(self._shapes))


def _characters(text: str) -> NDArray[np.str_]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<U1")
