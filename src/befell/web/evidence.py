"""The sentences that rows come from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from befell.records.documents import Json
from befell.web.edition import Edition
from befell.web.highlights import Highlight, Piece, cut, event_highlights

WORD = re.compile(r"\w+")
REACH = 300  # characters kept on each side, of a sentence that runs on
SENTENCES = """
    WITH wanted AS (SELECT unnest($keys::BIGINT[]) AS key, unnest($places::INTEGER[]) AS place),
    found AS (
        SELECT key, place, max(start) AS start, arg_max("end", start) AS "end"
        FROM wanted JOIN stored.sentences USING (key) WHERE start <= place GROUP BY ALL
    )
    SELECT found.*, substring(text, start + 1, "end" - start) AS text, id, c.date, source
    FROM found JOIN stored.texts USING (key) JOIN stored.catalogue c USING (key)
"""
ARGUMENTS = """
    SELECT event, role, name, value, inferred, start, start + length AS "end" FROM stored.arguments
    WHERE key IN (SELECT unnest($keys::BIGINT[])) ORDER BY inferred, start, role
"""


class Quote(NamedTuple):
    """A sentence, and where to find it."""

    key: int
    at: int
    document: str
    date: object
    source: str | None
    pieces: list[Piece]


def quotes(edition: Edition, places: Sequence[tuple[int, int, Sequence[Highlight]]]) -> list[Quote]:
    """The sentence at each document key and character, with its highlights."""
    rows = edition.rows(
        SENTENCES, keys=[key for key, _, _ in places], places=[at for _, at, _ in places]
    )
    sentences = {(row["key"], row["place"]): row for row in rows}
    return [_quote(sentences[key, at], highlights) for key, at, highlights in places]


def quote_events(edition: Edition, events: list[Json]) -> list[Json]:
    """Rows of `found_events`, each with its `arguments` and `quote`."""
    arguments = defaultdict(list)
    for row in edition.rows(ARGUMENTS, keys=[event["key"] for event in events]):
        arguments[row["event"]].append(row)
    events = [
        event
        | {"word": event["trigger"], "trigger": (event["start"], event["end"])}
        | {"arguments": arguments[event["id"]]}
        for event in events
    ]
    found = quotes(edition, [(e["key"], e["start"], list(event_highlights(e))) for e in events])
    return [event | {"quote": quote} for event, quote in zip(events, found, strict=True)]


def quote_triggers(edition: Edition, rows: list[Json]) -> list[Json]:
    """Rows that have `key`, `start` and `end`, each with a `quote` that picks those words out."""
    places = [
        (row["key"], row["start"], [Highlight(row["start"], row["end"], "trigger", "")])
        for row in rows
    ]
    return [
        row | {"quote": quote} for row, quote in zip(rows, quotes(edition, places), strict=True)
    ]


def _whole_word(highlight: Highlight, text: str, offset: int) -> Highlight:
    """A highlight with no length stands for the word that starts there."""
    if highlight.start == highlight.end and (word := WORD.match(text, highlight.start - offset)):
        return highlight._replace(end=offset + word.end())
    return highlight


def _quote(sentence: Json, highlights: Sequence[Highlight]) -> Quote:
    text, start, at = sentence["text"], sentence["start"], sentence["place"]
    highlights = [_whole_word(each, text, start) for each in highlights]
    first = max(at - start - REACH, 0)
    stop = first + 2 * REACH
    gap = [Piece("…", "", "")]
    pieces = gap * (first > 0) + cut(text[first:stop], highlights, start + first)
    pieces += gap * (stop < len(text))
    return Quote(sentence["key"], at, sentence["id"], sentence["date"], sentence["source"], pieces)
