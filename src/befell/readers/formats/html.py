"""HTML: a news database's export, or a saved page."""

from collections.abc import Iterator

import lxml.html
from lxml import etree

from befell.readers.articles import split_paragraphs
from befell.readers.databases.proquest import RULE
from befell.readers.databases.splitting import read_paragraphs
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.readers.words import word_set
from befell.records.documents import Document

BLOCKS = word_set("p div td th tr li h1 h2 h3 h4 h5 h6 pre blockquote table hr")


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    """The export's articles, or else the page's main text."""
    markup = file.text()
    if not markup.strip():
        yield Document(file.key, "", file=file.name)
    elif documents := read_paragraphs(_paragraphs(markup), file, options):
        yield from documents
    else:
        from befell.readers.formats.pages import read_page  # slow to import

        yield read_page(markup)._replace(id=file.key).document(file)


def _paragraphs(markup: str) -> list[str]:
    """All the visible text, with what the databases say in markup said as their text files do."""
    # Exports leave a tag open in each record, so they nest deeper than the parser's usual limit.
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = lxml.html.document_fromstring(markup.encode(errors="replace"), parser)
    etree.strip_elements(root, "script", "style", "title", with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(root, ("start", "end")):
        if element.tag in BLOCKS:
            pieces.append("\n\n")
        if event == "end":
            pieces.append((element.tail or "").replace("\n", " "))
            continue
        if element.tag == "br":
            pieces.append("\n")
        elif element.get("id") == "hd":
            pieces.append("HD\n\n")
        elif element.get("name", "").startswith("DocID_"):
            pieces.append(f"\n\n{RULE}\n\n")
        pieces.append((element.text or "").replace("\n", "\n" if element.tag == "pre" else " "))
    return split_paragraphs("".join(pieces))
