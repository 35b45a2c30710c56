"""What the readers of prose share: paragraphs, and the making of a document from them."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from befell.readers.files import File
from befell.records.documents import Document

BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")


class Article(NamedTuple):
    """An article as found, before its white space is tidied."""

    paragraphs: Iterable[str]
    title: str | None = None
    date: datetime.date | None = None
    source: str | None = None
    id: str | None = None
    fields: Mapping[str, object] = {}

    def document(self, file: File, place: str = "") -> Document:
        """The document, with a line a paragraph and blank lines between them."""
        text = "\n\n".join(filter(None, map(tidy, self.paragraphs)))
        title, source = tidy(self.title or "") or None, tidy(self.source or "") or None
        name = tidy(self.id or "") or content_id(text, title, self.date)
        fields = {
            label: tidy(value) if isinstance(value, str) else value
            for label, value in self.fields.items()
            if value
        }
        return Document(name, text, self.date, title, source, fields, file.name, place)


def tidy(paragraph: str) -> str:
    """One line, with single spaces."""
    return " ".join(INVISIBLE.sub("", paragraph).split())


def split_paragraphs(text: str) -> list[str]:
    """The stretches between blank lines."""
    return [part.strip() for part in BLANK_LINE.split(text.replace("\ufeff", "")) if part.strip()]


def split_indented(text: str) -> list[str]:
    """The paragraphs of wire copy, which opens each with an indent or a blank line."""
    return re.split(r"\n(?=[ \t\n])", text)


def content_id(text: str, title: str | None = None, date: datetime.date | None = None) -> str:
    """An id for an article that has none."""
    content = f"{text}\0{title or ''}\0{date or ''}"
    return hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12]
