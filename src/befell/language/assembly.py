"""Derive a parse's lookup columns from the ones that a parser gives and a store keeps."""

from itertools import pairwise
from typing import NamedTuple

from befell.records.parses import Parse


class Annotations(NamedTuple):
    """What a parser says of each token."""

    lemmas: list[str]
    tags: list[str]
    pos: list[str]
    deps: list[str]
    heads: list[int]
    names: list[tuple[int, int, str]]  # first token, stop, label


def assemble(
    text: str,
    starts: list[int],
    ends: list[int],
    words: list[str],
    annotations: Annotations,
    furniture: list[range],
) -> Parse:
    """A whole parse. `furniture` holds the tokens of the passages that aren't prose."""
    lemmas, tags, pos, deps, heads, names = annotations
    size = len(words)
    children: list[list[int]] = [[] for _ in words]
    order = []
    for token, head in enumerate(heads):
        if head == token:
            order.append(token)
        else:
            children[head].append(token)
    roots = order.copy()
    for token in order:  # grows as it goes: breadth first
        order += children[token]
    lefts, rights = list(range(size)), list(range(size))
    for token in reversed(order):
        head = heads[token]
        if lefts[token] < lefts[head]:
            lefts[head] = lefts[token]
        if rights[token] > rights[head]:
            rights[head] = rights[token]

    edges = sorted(lefts[root] for root in roots)
    sentences = [range(first, stop) for first, stop in pairwise([*edges, size])]
    sentence_of: list[int] = []
    for number, sentence in enumerate(sentences):
        sentence_of += [number] * len(sentence)
    prose = [True] * len(sentences)
    for passage in furniture:
        for token in passage:
            prose[sentence_of[token]] = False
    labels = [""] * size
    for first, stop, label in names:
        labels[first:stop] = [label] * (stop - first)
    return Parse(
        text=text,
        starts=starts,
        ends=ends,
        words=words,
        lowers=list(map(str.lower, words)),
        lemmas=lemmas,
        tags=tags,
        pos=pos,
        deps=deps,
        heads=heads,
        children=children,
        lefts=lefts,
        rights=rights,
        labels=labels,
        names=[range(first, stop) for first, stop, _ in names],
        sentences=sentences,
        sentence_of=sentence_of,
        prose=prose,
    )
