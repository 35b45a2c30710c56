"""Event schemas: relations between actors, as in Table 1 of the Rel-grams paper."""

from typing import Literal, NamedTuple

Source = Literal["corpus", "library"]


class Citation(NamedTuple):
    """Where a relation is stated: a document's key, and the character at which its verb starts."""

    key: int
    start: int


class Frame(NamedTuple):
    """How a binary relation lies in a clause. The roles are those of a predication."""

    verb: str
    first: str  # the role of arg1: "subject" or "object"
    second: str  # of arg2: "object", "complement", "extent" or a preposition
    noun: str = ""  # an object that is part of the relation: "claim responsibility for"

    @property
    def wording(self) -> str:
        """The relation in the paper's stemmed form: "fail", "be suspend for"."""
        marker = {"recipient": "to", "subject": "by"}.get(self.second, self.second)
        direct = marker in ("object", "complement", "extent")
        words = ("be" * (self.first != "subject"), self.verb, self.noun, marker * (not direct))
        return " ".join(filter(None, words))


class Relation(NamedTuple):
    """One tuple of a schema. Its arguments are the ids of actors."""

    arg1: str
    frame: Frame
    arg2: str
    documents: int  # of the schema's, that state it
    order: int  # from 1: where it usually comes in an article
    confidence: float  # that an article which states it tells of this kind of event
    needs: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # each argument's heads or <types>
    synonyms: tuple[str, ...] = ()  # other verbs that say the same of the same actors
    example: Citation | None = None


class Part(NamedTuple):
    """A further place where an actor is found: the object of "kidnap", whoever did it."""

    verb: str
    role: str
    confidence: float
    needs: tuple[str, ...] = ()  # its filler's heads or <types>


class Actor(NamedTuple):
    """Whoever or whatever plays one part."""

    id: str  # "A1"
    role: str  # a label for people: "suspect"
    types: tuple[str, ...]
    instances: tuple[str, ...]  # the most typical first
    words: tuple[str, ...] = ()  # any common noun seen in the part; none where it is open
    parts: tuple[Part, ...] = ()


class Cue(NamedTuple):
    """A backed-off view of a clause: its verb, alone or with the head of one argument."""

    verb: str
    role: str = ""
    word: str = ""


class Schema(NamedTuple):
    """A kind of event. Its relations are ranked, the most typical first."""

    id: str  # from its seed
    name: str
    keywords: tuple[str, ...]
    score: float
    documents: int
    source: Source
    relations: tuple[Relation, ...]
    actors: tuple[Actor, ...]
    cues: tuple[Cue, ...] = ()  # that pick out its articles
    context: tuple[str, ...] = ()  # the verbs and nouns that are typical of them
    context_share: float = 0.0  # the share of such an article's words that are those
