"""Word documents."""

import zipfile
from collections.abc import Iterator

from lxml import etree

from befell.readers.files import File, check_size
from befell.readers.formats.prose import read_prose
from befell.readers.options import ReadOptions
from befell.records.documents import Document

BODY = "word/document.xml"
MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
TITLE_STYLES = ("title", "heading1")


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    """The articles in the body, with tracked changes accepted and without headers or notes."""
    with zipfile.ZipFile(file.source) as package:
        check_size(package.getinfo(BODY).file_size, "its text")
        root = etree.parse(package.open(BODY), etree.XMLParser(resolve_entities=False))
    etree.strip_elements(root, "{*}Fallback", "{*}del", "{*}moveFrom", "{*}tabs")
    paragraphs: list[str] = []
    titled = False
    for element in root.iter("{*}p"):
        text = "".join(
            MARKS.get(etree.QName(part).localname) or part.text or ""
            for part in element.iter("{*}t", *(f"{{*}}{mark}" for mark in MARKS))
            if next(part.iterancestors("{*}p")) is element  # a text box has its own paragraphs
        )
        if text.strip("\ufeff").strip():
            if not paragraphs and (style := element.find("{*}pPr/{*}pStyle")) is not None:
                titled = any(name.lower() in TITLE_STYLES for name in style.values())
            paragraphs.append(text)
    return read_prose(paragraphs, file, options, titled=titled)
