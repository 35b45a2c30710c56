"""Markdown, with its front matter."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from befell.readers.articles import Article
from befell.readers.columns import find_columns
from befell.readers.dates import find_date, heading_date
from befell.readers.files import File
from befell.readers.options import ReadOptions
from befell.records.documents import Document

FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(.*?)\n\1\n", re.DOTALL)
SETTING = re.compile(r"""^(\w[\w-]*) *[:=] *(["']?)(.+?)\2 *$""", re.MULTILINE)


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    """The file's prose without its marks, code and images. An opening heading is the title."""
    text, fields = file.text(), {}
    if front := FRONT_MATTER.match(text):
        fields = {name: value for name, _, value in SETTING.findall(front[2])}
        text = text[front.end() :]
    found = {
        role: fields.pop(name) for role, name in find_columns(fields, {}).items() if role != "text"
    }
    tokens = MarkdownIt().parse(text)
    paragraphs = [
        "".join(
            " " if child.type.endswith("break") else child.content
            for child in token.children
            if child.type not in ("image", "html_inline")
        )
        for token in tokens
        if token.children is not None
    ]
    if tokens and tokens[0].type == "heading_open":
        found.setdefault("title", paragraphs[0])
        paragraphs = paragraphs[paragraphs[0] == found["title"] :]
    order = options.get("date_order")
    date = find_date(found.get("date", ""), order) or heading_date(paragraphs, order)
    name = found.get("id", file.key)
    yield Article(paragraphs, found.get("title"), date, found.get("source"), name, fields).document(
        file
    )
