"""A document's tokens with their tags, dependencies and names."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from befell.records.documents import Span

Matrix = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Parse:
    """One document as columns, indexed by token. White space is never a token.

    Labels are those of spaCy's English pipelines: Penn tags, ClearNLP dependencies and OntoNotes
    names. The columns are plain lists because rules read them one token at a time.
    """

    text: str
    starts: list[int]
    ends: list[int]
    words: list[str]  # truecased where the text is in capitals
    lowers: list[str]
    lemmas: list[str]
    tags: list[str]
    pos: list[str]
    deps: list[str]
    heads: list[int]  # a root is its own head
    children: list[list[int]]  # in text order
    lefts: list[int]  # the first token of each token's subtree
    rights: list[int]  # its last token
    labels: list[str]  # the label of the name that each token is in, or ""
    names: list[range]  # the tokens of each named entity
    sentences: list[range]
    sentence_of: list[int]
    prose: list[bool]  # by sentence: false for a dateline, byline, credit or teaser

    def span(self, first: int, stop: int) -> Span:
        """The user's own characters under tokens `first` to `stop - 1`."""
        start, end = self.starts[first], self.ends[stop - 1]
        return {"text": self.text[start:end], "start": start, "end": end}


@dataclass(frozen=True, slots=True)
class Vectors:
    """What the parser's networks made of each token. Too large to store."""

    syntax: Matrix  # (tokens, 96): what the tagger and the parser read
    naming: Matrix  # (tokens, 96): what the entity recogniser read
    rows: NDArray[np.int32]  # each token's row in `table`, or -1 for an unknown word
    table: Matrix  # (20000, 300): the model's word vectors, shared by all documents
