"""A text file that is one article."""

from collections.abc import Iterator

from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.records.documents import Document


def read(file: File, _: ReadOptions) -> Iterator[Document]:
    """The file's text as it stands."""
    yield Document(file.key, file.lines().read(), file=file.name)
