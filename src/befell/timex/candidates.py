"""Find the phrases that the grammar can read, looking only around lexical triggers."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from befell.records.parses import Parse
from befell.timex import numerals
from befell.timex.chart import Grammar
from befell.timex.grammar import clocks, dates, durations, numbers
from befell.timex.lexicon import TRIGGERS
from befell.timex.meanings import Meaning

# The grammar cuts its own words, as the tokeniser splits dates in too many ways.
WORD = re.compile(
    r"\d{4}-\d\d-\d\dt[\d:.]+\dz?|\d+(?:-\d+){2,}|\d+(?:st|nd|rd|th|(?<=0)'?s)\b"
    r"|\d{4}(?=/\d\d(?![\d/]))|\d+(?:[.,:/]\d+)*"
    r"|[ap]\.m\b|b\.c(?:\.e)?\b|a\.d\b|o'clock|'s\b|[^\W\d_]+|\S"
)
DOTTED = frozenset(("a.m", "p.m", "b.c", "b.c.e", "a.d"))
TELLING_NUMBER = re.compile(
    r"[12]\d{3}(?:\d{4})?|\d+[:/]\d.*|\d+\.\d+\.\d+|\d\d?(?:st|nd|rd|th)|\d*0'?s|0\d{3}"
)
PLAIN_MARKS = str.maketrans("’‘–—‑", "''---")
# In order of preference, where the same words can be more than one.
PHRASES = ("SPECIAL", "SET", "TIME", "DATE", "DISTANT", "DURATION", "REFERENCE")
LONGEST_ISLAND = 40  # tokens
LONGEST_TOKEN = 40  # characters
OUTSIDE, INSIDE, TRIGGER = range(3)


class Reading(NamedTuple):
    """Characters of an island, and what they would mean as a time."""

    start: int
    end: int
    meaning: Meaning


class Candidate(NamedTuple):
    """A reading in its place in a document."""

    first: int
    stop: int
    start: int
    end: int
    meaning: Meaning


def word_before(parse: Parse, candidate: Candidate) -> str:
    """The token before the candidate in lower case, or "" where there is none."""
    return parse.lowers[candidate.first - 1] if candidate.first else ""


def word_after(parse: Parse, candidate: Candidate) -> str:
    """The token after the candidate in lower case, or "" where there is none."""
    return parse.lowers[candidate.stop] if candidate.stop < len(parse.lowers) else ""


@functools.cache
def _grammar() -> Grammar:
    rules = (*numbers.RULES, *dates.RULES, *clocks.RULES, *durations.RULES)
    return Grammar(rules, numerals.classify)


@functools.lru_cache(maxsize=1 << 16)
def role(token: str) -> int:
    """Whether a token in lower case is a TRIGGER, can be INSIDE a time, or is OUTSIDE any."""
    if len(token) > LONGEST_TOKEN:
        return OUTSIDE
    words = WORD.findall(token.translate(PLAIN_MARKS))
    if any(word in TRIGGERS or TELLING_NUMBER.fullmatch(word) for word in words):
        return TRIGGER
    known = _grammar().words
    return INSIDE if all(word in known or word[0].isdecimal() for word in words) else OUTSIDE


def find_islands(parse: Parse) -> Iterator[tuple[int, int]]:
    """The runs of tokens that hold a trigger and nothing that the grammar doesn't know."""
    roles = bytes(map(role, parse.lowers))
    stop = 0
    while (trigger := roles.find(TRIGGER, stop)) >= 0:
        floor = max(stop, trigger - LONGEST_ISLAND // 2)
        first = max(roles.rfind(OUTSIDE, floor, trigger) + 1, floor)
        ceiling = min(len(roles), trigger + LONGEST_ISLAND)
        stop = roles.find(OUTSIDE, trigger, ceiling)
        stop = ceiling if stop < 0 else stop
        yield first, stop


@functools.lru_cache(maxsize=1 << 15)
def read_island(text: str) -> tuple[Reading, ...]:
    """Every way to read some of the text as a time, the longest first."""
    plain = text.replace("İ", "I").lower().translate(PLAIN_MARKS)  # İ alone would change length
    plain = plain.replace(" - ", " ~ ")  # a dash between spaces joins no words
    matches = [
        match
        for match in WORD.finditer(plain)
        if match[0] != "." or plain[max(match.start() - 3, 0) : match.start()] not in DOTTED
    ]
    found: dict[tuple[int, int, int], Reading] = {}
    for first, column in enumerate(_grammar().parse([match[0] for match in matches])):
        for rank, category in enumerate(PHRASES):
            for stop, meaning in column.get(category, {}).items():
                last = matches[stop - 1]
                end = last.end() + (last[0] in DOTTED and plain.startswith(".", last.end()))
                found[first - stop, first, rank] = Reading(matches[first].start(), end, meaning)
    return tuple(found[key] for key in sorted(found))
