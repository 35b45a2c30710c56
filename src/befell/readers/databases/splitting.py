"""The one record splitter: from the lines of an export to its articles."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from befell.readers.articles import Article, split_paragraphs
from befell.readers.databases import factiva, nexis, proquest
from befell.readers.files import File
from befell.readers.options import DateOrder, ReadOptions
from befell.records.documents import Document

SIGNATURE_CHARACTERS = 1 << 20  # a cover page may list a thousand headlines


class Layout(NamedTuple):
    """How to know an export, where its records part, and how to read one."""

    clue: str  # in the lower-cased text of any such export: a cheap test before the signature
    signature: re.Pattern[str]
    boundary: re.Pattern[str]  # a whole line, which ends the record before it
    parse: Callable[[list[str], DateOrder | None], Article | None]  # None for covers and footers
    has_cover: bool = False  # whether all before the first boundary is no article


LAYOUTS = (
    Layout("proquest", proquest.SIGNATURE, proquest.BOUNDARY, proquest.parse),
    Layout("ument", factiva.BOUNDARY, factiva.BOUNDARY, factiva.parse),
    Layout("ument", nexis.UNI_SIGNATURE, nexis.UNI_BOUNDARY, nexis.parse_uni),
    Layout("ument", nexis.CLASSIC_BOUNDARY, nexis.CLASSIC_BOUNDARY, nexis.parse_classic, True),
)


def find_layout(text: str) -> Layout | None:
    """The layout of an export that opens with this text, or None if it is not one."""
    text = text[:SIGNATURE_CHARACTERS]
    lower = text.lower()
    return next((it for it in LAYOUTS if it.clue in lower and it.signature.search(text)), None)


def read_export(
    lines: Iterable[str], layout: Layout, file: File, options: ReadOptions
) -> Iterator[Document]:
    """A document for each record, given lines with their ends and blank lines at paragraphs."""
    records = itertools.islice(_records(lines, layout.boundary), layout.has_cover, None)
    articles = (layout.parse(record, options.get("date_order")) for record in records if record)
    for number, article in enumerate(filter(None, articles), 1):
        yield article.document(file, f"article {number}")


def read_paragraphs(
    paragraphs: Iterable[str], file: File, options: ReadOptions
) -> Iterator[Document] | None:
    """The documents of a file that is already in paragraphs, or None if it is no export."""
    text = "\n\n".join(paragraphs)
    layout = find_layout(text)
    return read_export(text.splitlines(keepends=True), layout, file, options) if layout else None


def _records(lines: Iterable[str], boundary: re.Pattern[str]) -> Iterator[list[str]]:
    """The paragraphs of each record. What a boundary's `keep` group matches stays in it."""
    record: list[str] = []
    for line in lines:
        if match := boundary.match(line):
            yield split_paragraphs("".join(record) + "\n\n" + match.groupdict().get("keep", ""))
            record = []
        else:
            record.append(line)
    yield split_paragraphs("".join(record))
