"""Web crawls."""

from collections.abc import Iterator

from warcio.archiveiterator import ArchiveIterator

from befell.readers.files import File
from befell.readers.formats.pages import read_crawled_page
from befell.readers.options import ReadOptions
from befell.records.documents import Document, Rejection

MAX_PAGE_BYTES = 20 << 20


def read(file: File, _: ReadOptions) -> Iterator[Document | Rejection]:
    """A document for each page that is an article, with its address as id."""
    for number, record in enumerate(ArchiveIterator(file.stream()), 1):
        headers = record.http_headers or record.rec_headers
        if record.rec_type not in ("response", "resource"):
            continue
        if "html" not in headers.get_header("Content-Type", "").lower():
            continue
        place, url = f"record {number}", record.rec_headers.get_header("WARC-Target-URI", "")
        markup = record.content_stream().read(MAX_PAGE_BYTES + 1)
        if record.http_headers and (status := headers.get_statuscode()) != "200":
            yield Rejection(file.name, place, "not an article", f"HTTP {status} from {url}", url)
        elif len(markup) > MAX_PAGE_BYTES:
            yield Rejection(
                file.name, place, "oversized", f"{url} is over {MAX_PAGE_BYTES >> 20} MB", url
            )
        elif article := read_crawled_page(markup, url):
            yield article.document(file, place)
        else:
            yield Rejection(
                file.name, place, "not an article", f"{url} is a listing or has no prose", url
            )
