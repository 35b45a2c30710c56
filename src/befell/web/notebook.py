"""Rows as a notebook shows them: articles annotated, schemas drawn, and the rest as a table."""

import contextlib
import re
from collections.abc import Sequence

from befell.records.documents import Json
from befell.web.highlights import Passage, passages
from befell.web.rendering import render

MOST_SHOWN = {"articles": 5, "schemas": 12, "table": 25}
MOST_PARAGRAPHS = 60
LAYERS = ("entities", "clauses", "triples", "times", "events", "templates")
PARAGRAPH = re.compile(r"^[^\S\n]*\S", re.MULTILINE)


def rows_html(rows: Sequence[Json]) -> str:
    """A fragment that carries its own styles, and says how many rows it leaves out."""
    head = rows[: max(MOST_SHOWN.values())]
    kind = "table"
    if head and all(map(_is_schema, head)):
        kind = "schemas"
    elif head and all(map(_is_article, head)):
        # A user's own column, such as "events", may hold a list of anything.
        with contextlib.suppress(KeyError, TypeError, ValueError):
            head = [row | {"passages": _paragraphs(row)} for row in head[: MOST_SHOWN["articles"]]]
            kind = "articles"
    shown = head[: MOST_SHOWN[kind]]
    context = {"kind": kind, "rows": shown, "total": len(rows), "most_passages": MOST_PARAGRAPHS}
    context["columns"] = list(dict.fromkeys(name for row in shown for name in row))
    return render("notebook", context, served=False)


def _paragraphs(article: Json) -> list[Passage]:
    return passages(article, [found.start() for found in PARAGRAPH.finditer(article["text"])])


def _is_schema(row: Json) -> bool:
    return isinstance(row.get("actors"), dict) and isinstance(row.get("tuples"), list)


def _is_article(row: Json) -> bool:
    layers = [row[name] for name in LAYERS if name in row]
    annotated = bool(layers) and all(isinstance(layer, list) for layer in layers)
    return annotated and isinstance(row.get("text"), str)
