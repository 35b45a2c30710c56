"""The messages of MUC-3 and MUC-4."""

import re
from collections.abc import Iterator

from befell.readers.articles import Article, split_paragraphs, tidy
from befell.readers.dates import find_date
from befell.readers.files import File, UnreadableError
from befell.readers.options import ReadOptions
from befell.records.documents import Document

ID_LINE = re.compile(r"^ *((?:DEV|TST\d)-MUC\d-\d{4}).*$", re.MULTILINE)
# PLACE, DATE (SOURCE) -- [TAG] [TAG]
OPENING = re.compile(
    r"\s*(?P<dateline>[^\[]{0,200}?)\s*(?:--|(?=\[))\s*(?P<tags>(?:\[[^\]]*\]\s*)*)"
)


def read(file: File, _: ReadOptions) -> Iterator[Document]:
    """A document for each message, dated by its dateline."""
    if not ID_LINE.match(file.opening.lstrip()):
        raise UnreadableError("a MUC answer key, which holds no articles", "not an article")
    parts = ID_LINE.split(file.text())
    for number, (name, message) in enumerate(zip(parts[1::2], parts[2::2], strict=True), 1):
        opening = OPENING.match(message)
        fields = opening.groupdict() if opening else {}
        body = split_paragraphs(message[opening.end() if opening else 0 :])
        date = find_date(tidy(fields.get("dateline", "")))
        yield Article(body, date=date, id=name, fields=fields).document(file, f"article {number}")
