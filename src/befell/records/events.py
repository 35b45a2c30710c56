"""Event mentions, as the ACE programme defines them."""

from typing import NamedTuple

from befell.records.times import Timex

ATTRIBUTES = {
    "polarity": ("positive", "negative"),
    "modality": ("asserted", "other"),
    "genericity": ("specific", "generic"),
    "tense": ("past", "present", "future", "unspecified"),
}
STATUSES = ("happened", "denied", "planned", "possible", "generic")


class Filler(NamedTuple):
    """An argument of an event. Positions are tokens of the parse."""

    role: str
    head: int
    first: int  # the whole mention
    stop: int
    core_first: int  # its head word, or the whole name, time or amount
    core_stop: int
    name: str  # the best name in its coreference chain, or else its own words
    type: str | None  # semantic
    entity: int | None  # its chain among the document's entities
    time: Timex | None
    count: int | None  # type: ignore[assignment]  # 7 in "killed 7" and in "seven people"
    confidence: float
    inferred: bool = False  # taken from another sentence


class Event(NamedTuple):
    """One mention of an event. Positions are tokens of the parse."""

    type: str
    trigger: int
    confidence: float
    arguments: tuple[Filler, ...] = ()
    polarity: str = "positive"
    modality: str = "asserted"
    genericity: str = "specific"
    tense: str = "past"
    speaker: str | None = None  # who says so
    cluster: int = 0  # shared by the mentions of one occurrence, numbered from 0 in each document

    @property
    def status(self) -> str:
        """The attributes in one word. Only "happened" says that the event took place."""
        if self.polarity == "negative":
            return "denied"
        if self.genericity == "generic":
            return "generic"
        if self.tense == "future":
            return "planned"
        return "possible" if self.modality == "other" else "happened"

    @property
    def time(self) -> Timex | None:
        """When: the likeliest Time argument, a dated one first. A length of time doesn't count."""
        times = [
            (bool(time.earliest or time.latest), filler.confidence, position)
            for position, filler in enumerate(self.arguments)
            if filler.role == "Time" and (time := filler.time)
            if time.type in ("DATE", "TIME") or time.earliest
        ]
        return self.arguments[max(times)[-1]].time if times else None

    @property
    def place(self) -> str | None:
        """Where: the names of the Place arguments, or else of where a journey ends."""
        for role in "Place", "Destination":
            if names := [filler.name for filler in self.arguments if filler.role == role]:
                return ", ".join(names)
        return None
