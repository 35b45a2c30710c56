"""How much of a noun phrase a filler takes, which each set of answer keys decides for itself."""

from collections.abc import Iterator, Sequence

import numpy as np

from befell.language.wordnet import supersense
from befell.records.parses import Parse
from befell.templates.scorer.network import Examples, make_examples

MOST_BEFORE = 7  # tokens
MOST_AFTER = 12
NEVER_FIRST = ("PUNCT", "CCONJ", "PART", "AUX", "SCONJ", "PRON")
NOUNS = ("NOUN", "PROPN")


def span_choices(parse: Parse, token: int) -> list[range]:
    """The runs of tokens around a word that might be its filler."""
    sentence = parse.sentences[parse.sentence_of[token]]
    firsts = [token]
    for first in range(token - 1, max(token - MOST_BEFORE, sentence.start) - 1, -1):
        if first < parse.lefts[token] and parse.pos[first] not in (*NOUNS, "ADJ", "NUM"):
            inside_name = parse.labels[first] and parse.labels[first] == parse.labels[token]
            if parse.tags[first] != "HYPH" and not inside_name:
                break
        if parse.pos[first] not in NEVER_FIRST and parse.lowers[first] not in ("a", "an", "the"):
            firsts.append(first)
    stops = [token + 1]
    for last in range(token + 1, min(token + MOST_AFTER + 1, sentence.stop)):
        if parse.pos[last] in ("AUX", "SCONJ") or parse.tags[last] in (",", ".", "VBD", "-LRB-"):
            break
        if parse.pos[last] in (*NOUNS, "NUM") and not _continues(parse, last):
            stops.append(last + 1)
    return [range(first, stop) for first in firsts for stop in stops[:4]]


def _continues(parse: Parse, token: int) -> bool:
    """Whether a noun is only the start of a compound or a name."""
    return parse.pos[token + 1 : token + 2] in (["NOUN"], ["PROPN"]) and (
        parse.labels[token + 1] not in ("DATE", "TIME")
    )


def span_examples(parse: Parse, choices: Sequence[tuple[str, int, range]]) -> Examples:
    """An example for each slot, word and run of tokens."""
    rows = (
        [variant for name in _features(parse, token, span) for variant in (name, f"{slot} {name}")]
        for slot, token, span in choices
    )
    return make_examples(rows, np.zeros((len(choices), 0), np.float32))


def _features(parse: Parse, token: int, span: range) -> Iterator[str]:
    def look(place: int) -> tuple[str, str, str]:
        inside = 0 <= place < len(parse.tags)
        return (
            (parse.lowers[place], parse.tags[place], parse.labels[place]) if inside else ("",) * 3
        )

    before, first, last, after = map(look, (span.start - 1, span.start, span.stop - 1, span.stop))
    extended = span.stop > token + 1
    yield from (f"before {before[0]}", f"first {first[0]}", f"after {after[0]} {extended}")
    yield f"opens {before[1]} {first[1]} {span.start == token}"
    yield f"closes {last[1]} {after[1]} {extended}"
    yield f"names open {before[2]} {first[2]} {parse.labels[token]}"
    yield f"names close {last[2]} {after[2]} {extended}"
    yield f"whole {span.start <= parse.lefts[token]} {span.stop > parse.rights[token]}"
    yield f"sizes {token - span.start} {min(span.stop - token, 4)}"
    yield f"left {parse.tags[span.start : token + 1]} {before[1]}"
    yield f"right {parse.tags[token + 1 : span.stop]} {after[1]}"
    yield f"deps {parse.deps[span.start]} {parse.deps[span.start - 1]}"
    yield f"head {parse.lowers[token]} {span.start == token}"
    yield f"link {parse.lowers[token]} {look(token + 1)[0]} {extended}"
    for side, place in (("first", span.start), ("before", max(span.start - 1, 0))):
        yield f"{side} sense {supersense(parse.lemmas[place], 'NOUN')} {parse.pos[place]}"
    yield f"text {parse.lowers[span.start : span.stop]}"
    yield from (f"holds {parse.lowers[place]}" for place in span if place != token)
    yield from (f"holds tag {parse.tags[place]}" for place in span if place != token)
