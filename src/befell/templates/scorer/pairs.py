"""Whether two fillers of a document belong to the same event."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from befell.records.parses import Parse
from befell.templates.scorer.cascade import Scores, scaled
from befell.templates.scorer.features import Reading, governor, magnitude
from befell.templates.scorer.network import Examples, make_examples

MOST_WORDS = 60  # of a document, as all their pairs are compared
MOST_OCCURRENCES = 4
OPENING = 3  # words of a sentence, among which "meanwhile" or "in another attack" would be


class Word(NamedTuple):
    """A bag of candidates as the filler of a slot."""

    slot: int
    bag: int


def occurrences(reading: Reading, scores: Scores, word: Word) -> dict[int, float]:
    """The tokens that best show a word in its slot, with their logits, the best first."""
    first = int(reading.words.sizes[: word.bag].sum())
    logits = scores.occurrences[first : first + reading.words.sizes[word.bag], word.slot]
    best = np.argsort(-logits, kind="stable")[:MOST_OCCURRENCES]
    return {reading.candidates[first + row]: float(logits[row]) for row in best}


def pair_examples(reading: Reading, scores: Scores, words: Sequence[Word]) -> Examples:
    """An example for each pair of words, in the order of `itertools.combinations`."""
    tokens = {word: list(occurrences(reading, scores, word)) for word in words}
    pairs = [sorted(pair, key=tokens.__getitem__) for pair in itertools.combinations(words, 2)]
    rows = (_features(reading.parse, a, b, tokens[a], tokens[b]) for a, b in pairs)
    first, second = (scores.words[[pair[side].bag for pair in pairs]] for side in (0, 1))
    # Logits relative to each word's highest say what kind of event it belongs to.
    first, second = (scaled(side - side.max(axis=1, keepdims=True)) for side in (first, second))
    whole = np.tile(scaled(scores.document), (len(pairs), 1))
    return make_examples(rows, np.hstack([abs(first - second), np.minimum(first, second), whole]))


def _features(
    parse: Parse, a: Word, b: Word, earlier: list[int], later: list[int]
) -> Iterator[str]:
    sentence_of = parse.sentence_of
    one, other = earlier[0], later[0]
    slots = f"{min(a.slot, b.slot)} {max(a.slot, b.slot)}"
    gap = sentence_of[other] - sentence_of[one]
    least = min(abs(sentence_of[x] - sentence_of[y]) for x in earlier for y in later)
    governed = any(governor(parse, x) == governor(parse, y) for x in earlier for y in later)
    facts = [f"gap {magnitude(gap)}", f"least {magnitude(least)}", f"governed {governed}"]
    for labels in (("GPE", "LOC"), ("DATE", "TIME")):
        here, there = (_names(parse, sentence_of[token], labels) for token in (one, other))
        facts.append(f"{labels} {bool(here)} {bool(there)} {bool(here & there)} {gap > 0}")
    yield from facts
    yield from (f"{slots} {fact}" for fact in facts)
    yield f"order {a.slot} {b.slot}"
    yield f"tokens {magnitude(other - one)}"
    yield f"counts {len(earlier)} {len(later)} {least > 0}"
    yield f"position {magnitude(sentence_of[one])} {least > 0}"
    yield from (f"governor {parse.lemmas[governor(parse, t)]} {least > 0}" for t in (one, other))
    if gap:
        sentence = parse.sentences[sentence_of[other]]
        yield from (f"later {parse.lowers[t]}" for t in sentence if parse.pos[t] in ("ADV", "DET"))
        for number in range(max(sentence_of[one], sentence_of[other] - 3), sentence_of[other]):
            yield from (f"opens {parse.lowers[t]}" for t in parse.sentences[number + 1][:OPENING])


def _names(parse: Parse, sentence: int, labels: tuple[str, ...]) -> set[str]:
    return {parse.lowers[t] for t in parse.sentences[sentence] if parse.labels[t] in labels}
