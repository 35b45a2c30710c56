"""Factiva's XML."""

from collections.abc import Iterator

from lxml import etree

from befell.readers.articles import Article
from befell.readers.dates import find_date
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.records.documents import Document

FIELDS = {
    "byline": "byline",
    "sectionName": "section",
    "baseLanguage": "language",
    "copyright": "copyright",
}
INDEXES = {
    "company": "company",
    "industry": "industry",
    "newsSubject": "subject",
    "region": "region",
}


def read(file: File, _: ReadOptions) -> Iterator[Document]:
    """A document for each `article`."""
    elements = etree.iterparse(file.stream(), tag="{*}article", resolve_entities=False)
    for number, (_event, element) in enumerate(elements, 1):
        yield _article(element).document(file, f"article {number}")
        element.clear()


def _article(element: etree._Element) -> Article:
    def texts(*path: str) -> list[str]:
        found = element.iterfind("/".join(f"{{*}}{tag}" for tag in path))
        return ["".join(part.itertext()) for part in found]

    def text(tag: str) -> str:
        return " ".join(texts(tag))

    fields = {name: text(tag) for tag, name in FIELDS.items()}
    fields |= {name: "; ".join(texts(tag, "name")) for tag, name in INDEXES.items()}
    body = texts("leadParagraph", "paragraph") + texts("tailParagraphs", "paragraph")
    date = find_date(text("publicationDate"))
    return Article(body, text("headline"), date, text("sourceName"), text("accessionNo"), fields)
