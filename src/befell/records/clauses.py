"""The one clause analysis that triples, events, patterns and schemas share."""

from typing import Literal, NamedTuple

Form = Literal["active", "passive", "copula", "noun"]


class Argument(NamedTuple):
    """One argument of a clause. Positions are tokens of the parse.

    The role is grammatical: "subject", "object", "recipient", "complement", "time" (a bare
    "Monday"), "extent" (rose "5%"), "clause", "adverbial", "modifier" (a noun before an event
    noun), or a preposition.
    """

    role: str
    head: int
    first: int  # the whole phrase, with its preposition and its conjuncts
    stop: int
    members: tuple[int, ...] = ()  # the head of each conjunct, Y in "a group of Y"; no verbs


class Clause(NamedTuple):
    """A predicate with its arguments, the subject first if it has one."""

    head: int  # the verb, event noun or apposed noun
    predicate: tuple[int, ...]  # with auxiliaries and "tried to"; empty for an apposition
    form: Form
    arguments: tuple[Argument, ...]
    negated: bool
    speaker: int  # the head token of whoever it is attributed to, or -1
    confidence: float
    hypothetical: bool = False  # modal, future, conditional, asked, wanted or planned


class Participant(NamedTuple):
    """An argument, normalised. Positions are characters of the user's text.

    Each conjunct is a participant of its own, so a role may repeat.
    """

    role: str  # semantic: a passive's subject is "object", and its agent "subject"
    word: str  # the head; a pronoun takes its antecedent's, or "" where it has none
    types: tuple[str, ...]
    named: bool  # `word` is a name
    cluster: int  # -1 for what is no entity, such as an adjective
    start: int
    end: int
    temporal: bool = False  # it only says when: "on Monday", "last year", "in 2008"


class Predication(NamedTuple):
    """A clause, normalised so that it can be counted and matched without its parse.

    A copula or apposition has the verb "be", its noun or adjective as "complement", and that
    word's prepositional phrases as participants of its own: "be", "suburb", "of" Baghdad. An
    object's prepositional phrases, except "of", count as the verb's: "buy", "stake", "in" Acme.
    """

    sentence: int
    start: int  # of the predicate's head word
    end: int
    verb: str  # the lemma with any particle ("step down"); for an event noun, its verb's
    word: str  # the head word's own lemma ("resignation")
    form: Form
    negated: bool
    participants: tuple[Participant, ...]
    hypothetical: bool = False


class Statement(NamedTuple):
    """A clause, worded for a reader. Positions are tokens of the parse."""

    subject: range
    predicate: tuple[int, ...]
    implicit: bool  # the predicate starts with a "be" that the text leaves out
    arguments: tuple[range, ...]


class Triple(NamedTuple):
    """A binary projection of a clause. Positions are tokens of the parse."""

    arg1: range
    relation: tuple[int, ...]
    arg2: range
    implicit: bool
    negated: bool
    confidence: float
