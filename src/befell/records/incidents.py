"""Event mentions as they are compared across articles, and the incidents that they make.

Positions are characters of the user's text.
"""

import datetime
from typing import NamedTuple

PLACE, DESTINATION, TIME = "Place", "Destination", "Time"  # roles


class Days(NamedTuple):
    """When something happened, as its report says."""

    earliest: datetime.date
    latest: datetime.date
    value: str  # in TimeML


class Place(NamedTuple):
    """An entry of the gazetteer. A state's or a country's coordinates are of its middle."""

    name: str
    region: str | None  # a state of the US
    country: str
    latitude: float
    longitude: float
    level: int  # TOWN, STATE or COUNTRY
    population: int


TOWN, STATE, COUNTRY = range(3)


class Party(NamedTuple):
    """Who or what takes part in an event mention, or where or when it is."""

    role: str  # "" for one that says little
    name: str
    named: bool  # `name` is a name, and no description
    count: int | None = None  # type: ignore[assignment]  # hides tuple.count
    start: int = -1


class EventMention(NamedTuple):
    """One mention of something that happened."""

    start: int  # of its trigger
    end: int
    sentence_start: int
    sentence_end: int
    word: str  # the trigger's head word, with any particle
    noun: bool
    parties: tuple[Party, ...]
    days: Days | None = None
    kind: str = ""  # only mentions of one kind are compared
    chain: int = -1  # shared by the article's mentions that are known to be of one occurrence
    induced: bool = False  # it is a schema's instance
    confidence: float = 1.0  # that its trigger is one
    place: Place | None = None
    village: str = ""  # the key of a name like a town's, which the gazetteer can't place
    setting: str | None = None  # its article's country, where it names no place of its own

    @property
    def plural(self) -> bool:
        """Whether its trigger is a noun like "attacks", which seldom names one occurrence."""
        return self.noun and self.word.lower().endswith("s")


class Article(NamedTuple):
    """An article with its event mentions."""

    text: str
    title: str | None
    date: datetime.date | None
    mentions: list[EventMention]


class Incident(NamedTuple):
    """What its mentions agree on."""

    mentions: list[int]  # by their numbers in the pool, the most telling first
    days: Days | None
    place: Place | None
    place_name: str | None  # the gazetteer's, or else a name as written
    country: str | None  # its place's, or else its articles'
    participants: list[Party]
    keywords: list[str]
