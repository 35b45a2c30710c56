"""Restore the case of text in capitals, which the parser reads badly."""

import functools
import gzip
import re

from befell.bundled import DATA

WORD = re.compile(r"[^\W\d_]+")
SENTENCE_START = re.compile(r"(?:^\W*|(?:[^\W\d_]{2}|\d)[.?!][\"”’)\]]*\s+\W*|:\s+[\"“])(\w)")
ABBREVIATIONS = re.compile(r"\b(?:Inc|Corp|Co|Ltd|Jr|Sr|vs|etc)\.\s+\W*$")
FEWEST_CAPITALS = 12  # fewer may be acronyms alone


def in_capitals(passage: str) -> bool:
    """Whether a passage is written in capitals throughout."""
    if not passage[:40].isupper() and not passage[-40:].isupper():
        return False
    capitals = sum(map(str.isupper, passage))
    return capitals >= FEWEST_CAPITALS and sum(map(str.islower, passage)) * 20 < capitals


def truecase(passage: str) -> str:
    """The passage as news would case it, character for character, so that offsets hold."""
    forms = _forms()
    matches = list(WORD.finditer(passage))
    lowers = [match.group().lower() for match in matches]
    words = [forms.get(lower) or lower.capitalize() for lower in lowers]
    for i in range(1, len(words)):
        if pair := forms.get(
            lowers[i - 1] + passage[matches[i - 1].end() : matches[i].start()] + lowers[i]
        ):
            left, right = pair[: len(lowers[i - 1])], pair[-len(lowers[i]) :]
            # A capital won from the pair before stays: "National Liberation" + "liberation of".
            words[i - 1], words[i] = min(words[i - 1], left), right
    cased = list(passage)
    for match, word in zip(matches, words, strict=True):
        if len(word) == len(match.group()):
            cased[match.start() : match.end()] = word
    text = "".join(cased)
    for match in SENTENCE_START.finditer(text):
        at = match.start(1)
        if not ABBREVIATIONS.search(text, max(0, at - 12), at):
            cased[at] = passage[at]
    return "".join(cased)


@functools.cache
def _forms() -> dict[str, str]:
    """The usual spelling of words, and of the word pairs that depart from it, by lower case."""
    with gzip.open(DATA / "truecase.txt.gz", "rt", encoding="utf-8") as file:
        return {form.lower(): form for form in file.read().splitlines()}
