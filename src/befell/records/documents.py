"""Articles as the user gave them, and the ones set aside."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict

Json = dict[str, Any]


class Span(TypedDict):
    """Characters of the user's text, end excluded."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Document:
    """One article. Every offset in befell indexes `text`."""

    id: str
    text: str
    date: datetime.date | None = None
    title: str | None = None
    source: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # other columns, as JSON values
    file: str = ""
    place: str = ""  # where in the file: "line 12", "article 3"

    @property
    def where(self) -> str:
        """Its file and place, for a message."""
        return _where(self)

    def row(self) -> Json:
        """The fields with which a row of annotations opens."""
        return {"id": self.id, "date": self.date and self.date.isoformat(), "text": self.text}


@dataclass(frozen=True, slots=True)
class Rejection:
    """An article or file that was set aside. `reason` is a short category, for counting."""

    file: str
    place: str
    reason: str
    detail: str
    id: str | None = None

    @property
    def where(self) -> str:
        """Its file and place, for a message."""
        return _where(self)


def _where(item: Document | Rejection) -> str:
    return ", ".join(filter(None, (item.file, item.place)))
