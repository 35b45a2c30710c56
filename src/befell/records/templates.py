"""Templates, their patterns, and what fills them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The lecture's normalised fill is one of "date", "number", "money" and "place".
FillKind = Literal["string", "set", "date", "number", "money", "place", "index"]
# The first four are the forms of a predication. The rest narrow them, and need the parse.
Voice = Literal[
    "active", "passive", "copula", "noun", "infinitive", "verb-infinitive", "gerund", "participle"
]
Weights = Mapping[str, NDArray[np.generic]]


@dataclass(frozen=True, slots=True)
class Slot:
    """One kind of information about an event."""

    name: str
    fill: FillKind = "string"
    types: tuple[str, ...] = ()  # a filler must have one of these semantic types
    values: tuple[str, ...] = ()  # the categories of a set fill
    default: str = ""  # the category where no pattern gives one
    part: str = ""  # the template that an index fill points to
    required: bool = False
    repeated: bool = False
    key: bool = False  # another filler here means another event
    fallback: str = ""  # a slot whose sure fillers it takes where it has no sure one
    answers: tuple[str, ...] = ()  # its other names in answer keys


class Triple(NamedTuple):
    """What must come before a filler, the filler, and what must come after it."""

    pre: str = ""
    filler: str = ""
    post: str = ""


@dataclass(frozen=True, slots=True)
class Pattern:
    """An extraction rule. It has exactly one of `clause`, `tokens` and `regex`."""

    clause: str = ""
    tokens: Triple | None = None
    regex: Triple | None = None
    slot: str = ""  # that a triple's filler goes to
    name: str = ""
    enabled_by: Voice | None = None
    constants: Mapping[str, str] = field(default_factory=dict)  # categories that a match implies
    confidence: float = 0.9

    @property
    def label(self) -> str:
        """What its fillers cite."""
        return self.name or self.clause or " ".join(filter(None, self.tokens or self.regex or ()))


@dataclass(frozen=True, slots=True)
class Template:
    """The slots of one kind of event, and the patterns that fill them."""

    name: str
    slots: tuple[Slot, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    description: str = ""
    classes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the words of C-Name
    parts: tuple["Template", ...] = ()  # filled only where an index fill points to them
    min_patterns: int = 1  # distinct patterns that must match for it to be filled
    min_verbs: int = 0  # distinct verbs, likewise
    min_confidence: float = 0.0
    context: tuple[str, ...] = ()  # the lemmas that are typical of its articles
    context_share: float = 0.0  # of an article's lemmas; with fewer of those, confidence falls
    concepts: tuple[Pattern, ...] = ()  # learned patterns: the scorer's evidence, if there is one
    scorer: Weights | None = field(default=None, compare=False, repr=False)


class Fill(NamedTuple):
    """One filler of one slot. Positions are characters of the user's text."""

    slot: str
    text: str
    start: int
    end: int
    value: str | None  # of any fill but a string
    pattern: str
    confidence: float

    @property
    def identity(self) -> str:
        """What two fillers share if they are the same thing."""
        return self.value or " ".join(self.text.lower().split())


class Match(NamedTuple):
    """One place where a pattern matched."""

    pattern: str
    verb: str  # "" for a triple
    start: int  # of the trigger, or of a triple's filler
    end: int
    confidence: float
    fills: tuple[Fill, ...]


class Filled(NamedTuple):
    """One event in one document."""

    template: str
    number: int  # from 1, among the document's events of this template
    slots: dict[str, list[Fill]]
    confidence: float
    matches: tuple[Match, ...]  # in text order

    @property
    def type(self) -> str:
        """The category in the slot called `type` if there is one, and else the template's name."""
        fills = self.slots.get("type")
        return (fills[0].value if fills else None) or self.template


Answer = Mapping[str, list[tuple[str, ...]]]  # by slot, each filler's alternative wordings


class Key(NamedTuple):
    """What is known of one training document."""

    relevant: bool
    answers: list[Answer] | None  # an answer an event; None where only relevance is marked
