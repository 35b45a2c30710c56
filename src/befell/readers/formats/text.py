"""Plain text: one article, or a news database's export."""

from collections.abc import Iterator

from befell.readers.databases.splitting import find_layout, read_export
from befell.readers.dates import heading_date
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.records.documents import Document


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    """The export's articles, or else the file's text with its lines as they are."""
    top = file.head.decode(file.encoding, "replace").lstrip("\ufeff")
    if layout := find_layout(top.replace("\r\n", "\n").replace("\r", "\n")):
        yield from read_export(file.lines(), layout, file, options)
    else:
        lines = file.text().lstrip("\ufeff").replace("\xa0", " ").strip().split("\n")
        date = heading_date(lines, options.get("date_order"))
        yield Document(file.key, "\n".join(map(str.rstrip, lines)), date, file=file.name)
