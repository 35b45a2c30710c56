"""PDF with a text layer."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2

from befell.readers.files import File, UnreadableError
from befell.readers.formats.prose import read_prose
from befell.readers.options import ReadOptions
from befell.records.documents import Document

MARGIN = 0.08  # of a page's height, at top and bottom: where running heads stand
PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d+(?: ?(?:of|/) ?\d+)?\W*")
BROKEN_WORD = re.compile(r"\b(\w+)[\x02\ufffe]\s*(\w+)")  # PDFium's mark for a line-end hyphen
ENDING = re.compile(r"(?:[a-z]?ing|[a-z]?ed|[ts]ions?|ments?|ly|ties|ty|ness|tive|ture|[a-z]?ers?)")


class Line(NamedTuple):
    """A line of text and where it stands, in points from the page's bottom left."""

    text: str
    left: float
    right: float
    bottom: float
    height: float
    in_margin: bool


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    """The articles in the file, without running heads and page numbers."""
    with file.seekable() as stream:
        document = pypdfium2.PdfDocument(stream)
        try:
            lines = [line for page in document for line in _lines(page)]
        finally:
            document.close()
    counts = Counter(re.sub(r"\d+", "", line.text) for line in lines)
    lines = [
        line
        for line in lines
        if not line.in_margin
        or not (counts[re.sub(r"\d+", "", line.text)] > 1 or PAGE_NUMBER.fullmatch(line.text))
    ]
    if not lines:
        raise UnreadableError("a PDF with no text layer: run OCR on it first")
    titled = lines[0].height > 1.15 * statistics.median(line.height for line in lines)
    return read_prose(_mend_words(_paragraphs(lines)), file, options, titled=titled)


def _lines(page: pypdfium2.PdfPage) -> Iterator[Line]:
    layer, top = page.get_textpage(), page.get_height()
    text = "".join(
        chr(pypdfium2.raw.FPDFText_GetUnicode(layer, index)) for index in range(layer.count_chars())
    )
    for line in re.finditer(r"\S(?:[^\r\n\x02]*[^\s\x02])?\x02?", text):
        left, bottom, _, upper = layer.get_charbox(line.start(), loose=True)
        right = layer.get_charbox(line.end() - 1, loose=True)[2]
        words = line[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield Line(
            words, left, right, bottom, upper - bottom, not MARGIN < bottom / top < 1 - MARGIN
        )


def _paragraphs(lines: list[Line]) -> list[str]:
    """Lines are joined unless a gap, a change of type or a line that stops short parts them."""
    pairs = list(itertools.pairwise(lines))
    steps = sorted(
        step for above, line in pairs if (step := above.bottom - line.bottom) > line.height / 2
    )
    leading = steps[len(steps) // 10] if steps else 0
    width = sorted(line.right - line.left for line in lines)[len(lines) * 9 // 10]
    paragraphs = [[lines[0].text]]
    for above, line in pairs:
        word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
        parted = (
            above.bottom - line.bottom > 1.3 * max(leading, line.height)
            or abs(above.height - line.height) > 0.15 * line.height
            or (above.right - above.left + word < 0.9 * width and not line.text[0].islower())
        )
        if parted:
            paragraphs.append([])
        paragraphs[-1].append(line.text)
    return [" ".join(paragraph) for paragraph in paragraphs]


def _mend_words(paragraphs: list[str]) -> list[str]:
    """A line-end hyphen goes if the word is found whole elsewhere or its tail is an ending."""
    words = {word for part in paragraphs for word in re.findall(r"\w+", part.lower())}

    def mend(match: re.Match[str]) -> str:
        whole = match[1] + match[2]
        return (
            whole
            if whole.lower() in words or ENDING.fullmatch(match[2])
            else f"{match[1]}-{match[2]}"
        )

    return [BROKEN_WORD.sub(mend, part) for part in paragraphs]
