"""The one clause analysis that triples, events, patterns and schemas share."""

from typing import Literal, NamedTuple

Form = Literal["active", "passive", "copula", "noun"]


class Argument(NamedTuple):
    """One argument of a clause. Positions are tokens of the parse."""

    role: str  # grammatical: "subject", "object", "recipient", "complement", or a preposition
    head: int
    first: int  # the whole phrase, with its preposition
    stop: int


class Clause(NamedTuple):
    """A predicate with its arguments, the subject first if it has one."""

    head: int  # the verb, event noun or apposed noun
    predicate: tuple[int, ...]
    form: Form
    arguments: tuple[Argument, ...]
    negated: bool
    speaker: int  # the head token of whoever it is attributed to, or -1
    confidence: float


class Participant(NamedTuple):
    """An argument, normalised. Positions are characters of the user's text."""

    role: str  # semantic: a passive's subject is "object", and its agent "subject"
    word: str  # the head; a pronoun takes its antecedent's, or "" where it has none
    types: tuple[str, ...]
    named: bool  # `word` is a name
    cluster: int
    start: int
    end: int


class Predication(NamedTuple):
    """A clause, normalised so that it can be counted and matched without its parse."""

    sentence: int
    start: int  # of the predicate's head word
    end: int
    verb: str  # the lemma with any particle ("step down"); for an event noun, its verb's
    word: str  # the head word's own lemma ("resignation")
    form: Form
    negated: bool
    participants: tuple[Participant, ...]
