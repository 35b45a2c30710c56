"""What is common to word processors' formats, once they are paragraphs."""

from collections.abc import Iterator

from befell.readers.articles import Article
from befell.readers.databases.splitting import read_paragraphs
from befell.readers.dates import heading_date
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.records.documents import Document


def read_prose(
    paragraphs: list[str], file: File, options: ReadOptions, *, titled: bool = False
) -> Iterator[Document]:
    """The export's articles, or else one. If `titled`, its first paragraph is the title."""
    if documents := read_paragraphs(paragraphs, file, options):
        yield from documents
        return
    title = paragraphs[0] if titled and len(paragraphs) > 1 else None
    date = heading_date(paragraphs, options.get("date_order"))
    yield Article(paragraphs[bool(title) :], title, date, id=file.key).document(file)
