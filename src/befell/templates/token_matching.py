"""Pre-filler, filler and post-filler patterns over tokens: `[POS: V, Hypernym: KILL] [Phrase: NP]`.

All the positions that a pattern can have reached advance together, so nothing backtracks.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from befell.errors import InputError
from befell.language.wordnet import hypernyms
from befell.records.entities import Mention
from befell.records.layers import Layers
from befell.records.templates import Triple
from befell.templates.syntax import Classes, alternatives, semantic_type, suggestion

MOST_REPEATS = 12
REPEATS = {"": (1, 1), "?": (0, 1), "*": (0, MOST_REPEATS), "+": (1, MOST_REPEATS)}
PHRASES = ("NP", "VP", "PP")
_ENTITIES = """PERSON NORP FAC ORG GPE LOC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE DATE TIME PERCENT
MONEY QUANTITY ORDINAL CARDINAL"""
_TAGS = """ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X N V CC CD
DT EX FW HYPH IN JJ JJR JJS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP TO UH VB VBD VBG VBN
VBP VBZ WDT WP WP$ WRB"""
CLOSED = {"phrase": PHRASES, "entity": tuple(_ENTITIES.split()), "pos": tuple(_TAGS.split())}
ATTRIBUTES = ("Word", "POS", "Phrase", "Entity", "Type", "Hypernym")
_ELEMENT = re.compile(r"\s*(?:\[([^\[\]]*)\]|([^\s\[\]]+?))([?*+]?)(?=[\s\[]|$)")


class Element(NamedTuple):
    """A token, or a phrase, that passes every test. A test holds if any of its values does."""

    tests: dict[str, frozenset[str]]
    least: int
    most: int


class Tokens:
    """A document's tokens, and the phrases that begin at each."""

    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self.parse = layers.parse

    @cached_property
    def mentions(self) -> dict[int, list[Mention]]:
        """Noun phrases by their first token, and names by theirs too."""
        found: dict[int, list[Mention]] = {}
        for mention in self.layers.entities.mentions:
            for first in {mention.first, mention.core_first}:
                found.setdefault(first, []).append(mention)
        return found

    @cached_property
    def names(self) -> dict[int, range]:
        """Named entities by their first token."""
        return {name.start: name for name in self.parse.names}

    def reach(self, element: Element, first: int) -> Iterator[int]:
        """Where one occurrence of an element that begins at `first` can stop."""
        for head, stop in self._units(element.tests, first):
            if all(
                not values.isdisjoint(self._values(n, head))
                for n, values in element.tests.items()
                if n != "phrase"
            ):
                yield stop

    def _units(self, tests: dict[str, frozenset[str]], first: int) -> Iterator[tuple[int, int]]:
        """The heads and stops of what begins at `first`: phrases, a name, or else the token."""
        parse = self.parse
        phrases = tests.get("phrase", {"NP"} if "type" in tests else ())
        if "NP" in phrases:
            yield from ((m.head, m.stop) for m in self.mentions.get(first, ()))
        if "PP" in phrases and parse.pos[first] == "ADP":
            yield from ((m.head, m.stop) for m in self.mentions.get(first + 1, ()))
        if "VP" in phrases:
            head = parse.heads[first] if parse.deps[first] in ("aux", "auxpass") else first
            if parse.tags[head].startswith("V") and head >= first:
                particle = parse.deps[head + 1 : head + 2] == ["prt"]
                yield head, head + 1 + particle
        if not phrases and "entity" not in tests:
            yield first, first + 1
        elif not phrases and (name := self.names.get(first)):
            yield name[-1], name.stop

    def _values(self, attribute: str, token: int) -> frozenset[str] | tuple[str, ...]:
        parse = self.parse
        if attribute == "word":
            return parse.lowers[token], parse.lemmas[token].lower()
        if attribute == "pos":
            return parse.pos[token], parse.tags[token], parse.tags[token][:1]
        if attribute == "entity":
            return (parse.labels[token],)
        if attribute == "type":
            mention = self.layers.entities.at.get(token)
            return mention.types if mention else ()
        return hypernyms(parse.lemmas[token], parse.pos[token])


class TokenPattern:
    """A triple of element sequences. A match lies within one sentence."""

    def __init__(self, triple: Triple, classes: Classes) -> None:
        self.pre, self.filler, self.post = (_elements(text, classes) for text in triple)
        if not any(element.least for element in self.filler):
            raise InputError("The filler must match at least one token, as '[Phrase: NP]' does.")

    def find(self, tokens: Tokens) -> Iterator[range]:
        """The tokens of each filler: the leftmost, then the longest, and none overlapping."""
        for sentence in tokens.parse.sentences:

            def step(element: Element, first: int, limit: int = sentence.stop) -> Iterator[int]:
                stops = tokens.reach(element, first) if first < limit else ()
                return (stop for stop in stops if stop <= limit)

            free = sentence.start
            for first in sorted(_advance(self.pre, set(sentence), step)):
                reached = _advance(self.filler, {first}, step) if first >= free else ()
                if stops := [stop for stop in reached if _advance(self.post, {stop}, step)]:
                    free = max(stops)
                    yield range(first, free)


def _advance(
    elements: list[Element], positions: set[int], step: Callable[[Element, int], Iterator[int]]
) -> set[int]:
    """Every position that the elements can lead to from any of these."""
    for element in elements:
        frontier, positions = positions, set() if element.least else set(positions)
        for _ in range(element.most):
            frontier = {stop for first in frontier for stop in step(element, first)} - positions
            positions |= frontier
        if not positions:
            break
    return positions


def _elements(text: str, classes: Classes) -> list[Element]:
    elements, position = [], 0
    while text[position:].strip():
        if not (found := _ELEMENT.match(text, position)):
            raise InputError(f"The brackets of {text!r} don't pair up. Write it like '[POS: V]'.")
        tests = [f"Word: {found[2]}"] if found[2] else found[1].split(",")
        parsed = dict(_test(test, classes) for test in tests if test.strip())
        elements.append(Element(parsed, *REPEATS[found[3]]))
        position = found.end()
    return elements


def _test(text: str, classes: Classes) -> tuple[str, frozenset[str]]:
    written, _, choices = (part.strip() for part in text.partition(":"))
    attribute = written.lower()
    if attribute not in map(str.lower, ATTRIBUTES):
        raise InputError(f"Tokens have no attribute {written!r}. {suggestion(written, ATTRIBUTES)}")
    values = [choice.strip() for choice in choices.split("|")]
    if attribute == "type":
        return attribute, frozenset(semantic_type(value.strip("<>")) for value in values)
    if known := CLOSED.get(attribute):
        if wrong := [value for value in values if value.upper() not in known]:
            raise InputError(f"{wrong[0]!r} is no {written}. {suggestion(wrong[0], known)}")
        return attribute, frozenset(map(str.upper, values))
    words, types = alternatives(choices, classes)
    if types:
        raise InputError(f"Among tokens, write a semantic type like this: [Type: {types[0]}].")
    return attribute, frozenset(words)
