"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from befell.readers.articles import split_paragraphs
from befell.readers.files import MAX_WHOLE, File, check_size
from befell.readers.formats.prose import read_prose
from befell.readers.options import ReadOptions
from befell.records.documents import Document

# striprtf would end cells with a bar, paragraphs like lines, and links with their address.
PARAGRAPH_END = re.compile(r"(\\\\)|\\(?:(?:par|cell|nestcell|page|sect)(?![a-z]) ?|\r?\n)")
LINK = re.compile(r"\bHYPERLINK(?=\s)")


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    """The articles in the file. Each cell of a table is a paragraph."""
    content = file.stream().read(MAX_WHOLE + 1)
    check_size(len(content), "the file")
    markup = LINK.sub("", content.decode("cp1252", "replace"))
    markup = PARAGRAPH_END.sub(lambda end: end[1] or r"\par\par ", markup)
    text = rtf_to_text(markup, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes a character beyond 16 bits as its two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return read_prose(split_paragraphs(text), file, options)
