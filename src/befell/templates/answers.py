"""Where in a document the answers of its key are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from befell.language.spans import tokens_overlapping
from befell.readers.dates import find_date
from befell.records.layers import Layers
from befell.records.parses import Parse
from befell.records.templates import Key, Slot, Template
from befell.templates.values import slot_value

ARTICLES = frozenset({"a", "an", "the"})
_WORD = re.compile(r"[^\W_]+")
_LEVEL = re.compile(r"\s*(?:\([^()]*\))?\s*(?::| - |$)\s*")


class Located(NamedTuple):
    """One place where an answer is written."""

    event: int
    slot: str
    tokens: range
    head: int
    filler: int  # which of its slot's fillers, in that event, it is a wording of


def plain_words(text: str) -> tuple[str, ...]:
    """A wording's words, less case, punctuation and articles."""
    return tuple(word for word in _WORD.findall(text.lower()) if word not in ARTICLES)


def place_levels(answer: str) -> list[str]:
    """The names in a place written as MUC does, the largest first: "PERU: LIMA (CITY)"."""
    return [name for name in _LEVEL.split(answer) if name]


def category(slot: Slot, answer: str) -> str | None:
    """The value of a set fill that an answer names, in whatever case and spacing."""
    return next((v for v in slot.values if plain_words(v) == plain_words(answer)), None)


def categories(template: Template, key: Key) -> list[dict[str, str]]:
    """For each event of a key, the category of each of its set fills."""
    return [
        {
            slot.name: value
            for slot in template.slots
            for wordings in answer.get(slot.name, ())
            for wording in reversed(wordings)
            if (value := category(slot, wording))
        }
        for answer in key.answers or ()
    ]


def locate_answers(template: Template, layers: Layers, key: Key) -> list[Located]:
    """Every occurrence of every wording of a key's answers, but for those of set fills."""
    if not key.answers:
        return []
    finder = _Finder(layers)
    return [
        Located(event, slot.name, tokens, _head(layers.parse, tokens), filler)
        for event, answer in enumerate(key.answers)
        for slot in template.slots
        if slot.fill not in ("set", "index")
        for filler, wordings in enumerate(answer.get(slot.name, ()))
        for wording in wordings
        for tokens in finder.find(slot, wording)
    ]


def _head(parse: Parse, tokens: range) -> int:
    """The last word before any preposition or punctuation, which is safer than a parser's head."""
    for token in tokens[1:]:
        ends = parse.tags[token] in ("IN", ",", "-LRB-", "WDT", "WP", "VBG", "VBN")
        if ends and parse.pos[token - 1] in ("NOUN", "PROPN"):
            return token - 1
    return tokens[-1]


class _Finder:
    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self.found = [w for w in _WORD.finditer(layers.parse.text) if w[0].lower() not in ARTICLES]
        self.words = [word[0].lower() for word in self.found]
        self.places: dict[str, list[int]] = {}
        for place, word in enumerate(self.words):
            self.places.setdefault(word, []).append(place)

    def find(self, slot: Slot, answer: str) -> list[range]:
        if slot.fill == "place":
            # Any level names the place, but a whole country says least.
            largest, *smaller = place_levels(answer) or [""]
            return [t for name in smaller for t in self.written(name)] or self.written(largest)
        if slot.fill == "string":
            return self.written(answer)
        return list(self.equal(slot, answer)) or self.written(answer)

    def written(self, answer: str) -> list[range]:
        words = list(plain_words(answer))
        spans = (
            (self.found[place].start(), self.found[place + len(words) - 1].end())
            for place in self.places.get(words[0] if words else "", ())
            if self.words[place : place + len(words)] == words
        )
        return [tokens_overlapping(self.layers.parse, *span) for span in spans]

    def equal(self, slot: Slot, answer: str) -> Iterator[range]:
        """The expressions whose normalised value is the answer's."""
        parse = self.layers.parse
        if slot.fill == "date":
            day = None if answer.lstrip().startswith("-") else find_date(answer)
            value = day.isoformat() if day else answer
            times = (t for t in self.layers.times if t.value.partition("T")[0] == value)
            yield from (range(timex.first, timex.stop) for timex in times)
            return
        wanted = slot_value(slot, answer, 0, len(answer), None)
        for name in parse.names if wanted else ():
            start, end = parse.starts[name.start], parse.ends[name[-1]]
            if slot_value(slot, parse.text, start, end, self.layers) == wanted:
                yield name
