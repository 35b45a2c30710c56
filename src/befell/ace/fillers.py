"""Describe an argument from its head: its mention, best name, type, time and count."""

from befell.ace.tokens import Tokens
from befell.language.numbers import read_number
from befell.records.events import Filler
from befell.records.parses import Parse

NUMERIC_LABELS = frozenset(["MONEY", "QUANTITY", "PERCENT", "DATE", "TIME"])
OUTSIDE_PHRASE = frozenset(["punct", "cc", "conj", "appos", "relcl", "advcl"])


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
