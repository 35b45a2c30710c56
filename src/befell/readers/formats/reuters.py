"""The SGML of Reuters-21578."""

import html
import re
from collections.abc import Iterator

from befell.readers.articles import Article, split_indented
from befell.readers.dates import find_date
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.records.documents import Document

CATEGORIES = ("TOPICS", "PLACES", "PEOPLE", "ORGS", "EXCHANGES", "COMPANIES")
SIGN_OFF = re.compile(r"(?i)\breuter[s.]*\s*\Z")


def read(file: File, _: ReadOptions) -> Iterator[Document]:
    """A document for each record. A brief has only a title."""
    records = re.split(r"<REUTERS\b", file.text())[1:]
    for number, record in enumerate(records, 1):
        yield _article(record).document(file, f"article {number}")


def _article(record: str) -> Article:
    def inside(tag: str) -> str:
        return record.partition(f"<{tag}")[2].partition(">")[2].partition(f"</{tag}>")[0]

    attributes = dict(re.findall(r'(\w+)="(.*?)"', record.partition(">")[0]))
    body = inside("TEXT") if '<TEXT TYPE="UNPROC"' in record else inside("BODY")
    fields: dict[str, object] = {
        tag.lower(): re.findall("<D>(.*?)</D>", inside(tag)) for tag in CATEGORIES
    }
    fields |= {"dateline": html.unescape(inside("DATELINE")), "split": attributes.get("LEWISSPLIT")}
    paragraphs = split_indented(SIGN_OFF.sub("", html.unescape(body)))
    title, date = html.unescape(inside("TITLE")), find_date(inside("DATE"))
    return Article(paragraphs, title, date, id=attributes.get("NEWID"), fields=fields)
