"""A BIO sequence labeller that judges the grammar's doubtful readings.

The grammar limits the label sequences to two: B I ... I over the reading, or all O. A linear
model scores the first against the second, from features of each labelled token and its window.
"""

import functools
import re

from befell.bundled import DATA
from befell.records.parses import Parse
from befell.timex.candidates import TRIGGER, Candidate, role
from befell.timex.weights import log_odds

WEIGHTS = DATA / "times.npz"
# The kinds of phrase that it judges. The guards alone settle the rest.
DOUBTS = frozenset(
    (
        "year",
        "month",
        "season",
        "quarter",
        "short decade",
        "dial",
        "part",
        "unit",
        "length",
        "units",
        "frequency",
        "reference",
    )
)
WINDOW = 8  # tokens on each side
CHUNKS = {"NOUN": "NP", "PROPN": "NP", "NUM": "NP", "VERB": "VP", "AUX": "VP", "ADP": "PP"}


@functools.lru_cache(maxsize=4096)
def _shape(word: str) -> str:
    """The shape: Xx for May, and dddd for 1993."""
    return re.sub(r"\d", "d", re.sub("[A-Z]+", "X", re.sub("[a-z]+", "x", word)))


def features(parse: Parse, candidate: Candidate) -> list[str]:
    """What is true if the candidate's tokens are labelled B and I, and its neighbours O."""
    first, stop, doubt = candidate.first, candidate.stop, candidate.meaning.doubt
    lowers, tags, last = parse.lowers, parse.tags, stop - 1
    found = [doubt, f"{doubt} name {parse.labels[last]}", f"name {parse.labels[last]}"]
    for token in range(first, stop):
        label, shape = "B" if token == first else "I", _shape(parse.words[token])
        found += (
            f"{label} token {shape if 'd' in shape else lowers[token]}",
            f"{label} shape {shape} {role(lowers[token]) == TRIGGER}",
            f"{label} tag {tags[token]} {doubt}",
        )
    if doubt == "year":  # counts are mostly round numbers, and years mostly recent ones
        digits = parse.text[candidate.start : candidate.start + 4]
        found += (
            f"century {digits[:2]} {digits[2:] == '00'}",
            f"decade {digits[:3]} {digits[3] == '0'}",
        )
    elif doubt == "quarter":  # only the topic tells a year's quarter from a game's
        window = range(max(first - WINDOW, 0), min(stop + WINDOW, len(lowers)))
        found += (f"near {parse.lemmas[t]}" for t in window if parse.pos[t] in ("NOUN", "VERB"))
    head = parse.heads[last]
    found += (
        f"{doubt} chunk {CHUNKS.get(parse.pos[head])} {head > last}",
        f"{doubt} link {parse.deps[last]}",
        f"{doubt} head {lowers[head]}",
    )
    for side, token in (("before", first - 1), ("after", stop)):
        if 0 <= token < len(lowers):
            found += (
                f"{side} token {lowers[token]}",
                f"{doubt} {side} token {lowers[token]}",
                f"{doubt} {side} tag {tags[token]}",
                f"{doubt} {side} shape {_shape(parse.words[token])}",
            )
    return found


def accepts(parse: Parse, candidate: Candidate) -> bool:
    """Whether the reading is a time. One of a kind outside `DOUBTS` always is."""
    if candidate.meaning.doubt not in DOUBTS:
        return True
    return log_odds(WEIGHTS, features(parse, candidate)) >= 0
