"""Describe an argument from its head: its mention, best name, type, time and count."""

import re

from befell.ace.tokens import Tokens
from befell.records.events import Filler
from befell.records.parses import Parse
from befell.timex.lexicon import SMALL_NUMBERS, TENS

NUMERIC_LABELS = frozenset(["MONEY", "QUANTITY", "PERCENT", "DATE", "TIME"])
OUTSIDE_PHRASE = frozenset(["punct", "cc", "conj", "appos", "relcl", "advcl"])
NUMBERS = SMALL_NUMBERS | TENS
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,3})?", re.ASCII)
VAGUE = frozenset(["several", "few", "many", "couple", "half"])
LARGEST_COUNT = 10**12


def describe(tokens: Tokens, head: int, role: str, confidence: float, *, phrasal: bool) -> Filler:
    """The argument at a head. A `phrasal` one, such as a crime, runs on to its phrase's end."""
    parse = tokens.parse
    mention, time = tokens.entities.at.get(head), tokens.times.get(head)
    kind = mention.types[0] if mention and mention.types else None
    name = entity = count = None
    if time:
        first, stop = core = time.first, time.stop
        kind = "time_unit"
    elif parse.labels[head] in NUMERIC_LABELS:
        first, stop = core = _name_around(tokens, head)
    elif mention:
        first, stop, entity = mention.first, mention.stop, mention.cluster
        core = mention.core_first, mention.core_stop
        best = tokens.entities.best[entity]
        if best.kind == "name" and not phrasal:
            name = best.word
        elif mention.kind == "pronoun":
            name = parse.span(best.first, best.stop)["text"]
        count = _count(parse, head)
    else:
        first, stop = core = _name_around(tokens, head)
    if phrasal and not time:
        stop = max(stop, _phrase_stop(parse, head))
    name = " ".join((name or parse.span(first, stop)["text"]).split())
    return Filler(role, head, first, stop, *core, name, kind, entity, time, count, confidence)


def _name_around(tokens: Tokens, head: int) -> tuple[int, int]:
    """The recognised name or amount that a token is in, or else the token alone."""
    parse = tokens.parse
    first, stop = head, head + 1
    if label := parse.labels[head]:
        while first > parse.lefts[head] and (
            parse.labels[first - 1] == label or parse.tags[first - 1] == "$"
        ):
            first -= 1
        while stop <= parse.rights[head] and parse.labels[stop] == label:
            stop += 1
    return first, stop


def _phrase_stop(parse: Parse, head: int) -> int:
    """Where a phrase ends, short of its first comma, conjunct or subordinate clause."""
    stop = head + 1
    while stop <= parse.rights[head]:
        dep, own = parse.deps[stop], parse.heads[stop] == head
        if parse.tags[stop] in (",", ":", ".", "WP", "WDT") or (own and dep in OUTSIDE_PHRASE):
            break
        stop += 1
    return stop


def _count(parse: Parse, head: int) -> int | None:
    """How many there are, where the head is a number or has one before it."""
    if parse.pos[head] != "NUM":
        numbers = [c for c in parse.children[head] if c < head and parse.deps[c] == "nummod"]
        if not numbers or parse.labels[numbers[0]] in NUMERIC_LABELS:
            return None
        head = numbers[0]
    return read_number(parse.lowers[parse.lefts[head] : head + 1])


def read_number(words: list[str]) -> int | None:
    """The whole number that words spell, hedges aside. A range or "several hundred" is none."""
    total = group = 0.0
    room = None  # how much may still be added: 9 after "twenty", and nothing after "20"
    for word in words:
        if word in VAGUE:
            return None
        if word in SCALES:
            group = (group or 1) * SCALES[word]
            room = SCALES[word] - 1
            if SCALES[word] >= 1000:
                total, group = total + group, 0
        elif word in NUMBERS or DIGITS.fullmatch(word):
            value = NUMBERS[word] if word in NUMBERS else float(word.replace(",", ""))
            if room is not None and value > room:
                return None
            group += value
            room = 9 if word in NUMBERS and value >= 20 else 0
    total = round(total + group, 3)
    return int(total) if room is not None and total <= LARGEST_COUNT and total % 1 == 0 else None
