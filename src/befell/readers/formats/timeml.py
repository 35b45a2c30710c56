"""TimeML. The annotations are dropped."""

import re
from collections.abc import Iterator

from lxml import etree

from befell.readers.articles import Article, split_indented
from befell.readers.dates import find_date
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.records.documents import Document

CREATION_TIME = ".//TIMEX3[contains(@functionInDocument, '_TIME')]/@value"
HEADER = ("DOCID", "DOCNO", "DCT", "TITLE", "HL", "HEADLINE", "SO", "EXTRAINFO")


def read(file: File, _: ReadOptions) -> Iterator[Document]:
    """The file's one article, dated by its creation time."""
    parser = etree.XMLParser(resolve_entities=False, encoding="utf-8")
    root = etree.fromstring(file.text().strip().encode(errors="replace"), parser)

    def text(*tags: str) -> str:
        return next(("".join(element.itertext()) for element in root.iter(*tags)), "")

    title = re.sub(r"(?m)^@", "", text("TITLE", "HL", "HEADLINE"))
    date = find_date(next(iter(root.xpath(CREATION_TIME)), ""))
    name, source = text("DOCID", "DOCNO") or file.key, text("SO")
    etree.strip_elements(root, *HEADER, with_tail=False)
    body = split_indented(text("TEXT") or text("TimeML"))
    yield Article(body, title, date, source, name).document(file)
