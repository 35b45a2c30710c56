"""Text cut into pieces by the spans that cover it, which may nest and cross."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from befell.records.documents import Json


class Highlight(NamedTuple):
    """Characters of an article to pick out."""

    start: int
    end: int
    kind: str  # its CSS classes
    label: str


class Piece(NamedTuple):
    """Characters under one set of highlights, which may be empty."""

    text: str
    kinds: str
    label: str


class Note(NamedTuple):
    """What was found at a place in an article, to stand in the margin there."""

    at: int
    layer: str
    found: Json


class Passage(NamedTuple):
    """A sentence or paragraph."""

    start: int
    end: int
    pieces: list[Piece]
    notes: list[Note]


def cut(text: str, highlights: Iterable[Highlight], offset: int = 0) -> list[Piece]:
    """The pieces of a text that starts `offset` characters into its article."""
    opening = defaultdict(list)
    bounds = {0, len(text)}
    for highlight in highlights:
        start, end = max(highlight.start - offset, 0), min(highlight.end - offset, len(text))
        if start < end:
            opening[start].append(highlight)
            bounds |= {start, end}
    pieces = []
    active: list[Highlight] = []
    for start, end in pairwise(sorted(bounds)):
        active = [each for each in active if each.end > start + offset] + opening[start]
        kinds = " ".join(sorted({each.kind for each in active}))
        label = ", ".join(dict.fromkeys(each.label for each in active))
        pieces.append(Piece(text[start:end], kinds, label))
    return pieces


def event_highlights(event: Json) -> Iterator[Highlight]:
    """An event's trigger and arguments."""
    start, end = event["trigger"]
    yield Highlight(start, end, "trigger", event["type"])
    for each in event["arguments"]:
        kind = "time" if each["role"] == "Time" else "argument"
        yield Highlight(each["start"], each["end"], kind, each["role"])


def passages(article: Json, starts: Sequence[int]) -> list[Passage]:
    """A row of `extract` or `fill`, cut at the given characters. No character is left out."""
    text = article["text"]
    starts = [0, *starts[1:]]
    highlights, notes = defaultdict(list), defaultdict(list)
    for note, spans in _findings(article):
        notes[bisect_right(starts, note.at)].append(note)
        for span in spans:
            for number in range(
                bisect_right(starts, span.start), bisect_right(starts, span.end) + 1
            ):
                highlights[number].append(span)
    return [
        Passage(start, end, cut(text[start:end], highlights[number], start), notes[number])
        for number, (start, end) in enumerate(pairwise([*starts, len(text)]), 1)
    ]


def _findings(article: Json) -> Iterator[tuple[Note, list[Highlight]]]:
    for event in article.get("events", ()):
        yield Note(event["trigger"][0], "event", event), list(event_highlights(event))
    for filled in article.get("templates", ()):
        spans = [
            Highlight(each["start"], each["end"], "actor", slot)
            for slot, fillers in filled["slots"].items()
            for each in fillers
            if each.get("start") is not None
        ]
        yield Note(min((span.start for span in spans), default=0), "template", filled), spans
    for time in article.get("times", ()):
        span = Highlight(time["start"], time["end"], "time", time["value"])
        yield Note(span.start, "time", time), [span]
    if "events" not in article:  # they would bury the events
        yield from _groundwork(article)


def _groundwork(article: Json) -> Iterator[tuple[Note, list[Highlight]]]:
    for entity in article.get("entities", ()):
        start, end = entity["head"]
        span = Highlight(start, end, "argument", entity["type"] or "entity")
        yield Note(span.start, "entity", entity), [span]
    statements = [
        *((each["arg1"], each["relation"], [each["arg2"]]) for each in article.get("triples", ())),
        *(
            (each["subject"], each["predicate"], each["arguments"])
            for each in article.get("clauses", ())
        ),
    ]
    for subject, verb, others in statements:
        parts = [part["text"] for part in (subject, verb, *others) if part]
        span = Highlight(verb["start"], verb["end"], "trigger", verb["text"])
        yield Note(span.start, "statement", {"parts": parts}), [span]
