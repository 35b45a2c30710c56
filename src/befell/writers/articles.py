"""Stored articles in the shape that `extract` prints, and as TimeML."""

import re
import zipfile
from collections.abc import Iterator
from typing import BinaryIO

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from befell.errors import InputError
from befell.records.documents import Json
from befell.store.rows import dictionaries
from befell.writers.timeml import DECLARATION, to_timeml

UNSAFE = re.compile(r"[^\w-]+")
LONGEST_NAME = 60
ARTICLES = """
    WITH parts AS (
        SELECT event AS id, list(
            {{role: role, name: name, value: value, start: start, "end": "end",
              head: [head_start, head_end], inferred: inferred}} ORDER BY inferred, start, role
        ) AS arguments
        FROM arguments WHERE {chosen} GROUP BY event
    ), found AS (
        SELECT key, list(
            {{id: id, type: type, trigger: [start, "end"], status: status, tense: tense,
              polarity: polarity, speaker: speaker, confidence: confidence,
              arguments: coalesce(arguments, [])}} ORDER BY start, type
        ) AS events
        FROM events LEFT JOIN parts USING (id) WHERE {chosen} GROUP BY key
    ), dated AS (
        SELECT key, list(t ORDER BY start) AS times FROM times t WHERE {chosen} GROUP BY key
    )
    SELECT key, id, c.date, c.title, source, original, text,
        coalesce(events, []) AS events, coalesce(times, []) AS times
    FROM stored.catalogue c JOIN stored.texts USING (key)
    LEFT JOIN found USING (key) LEFT JOIN dated USING (key)
    WHERE {chosen} ORDER BY id, key
"""


def annotated_articles(db: DuckDBPyConnection, chosen: str) -> Iterator[Json]:
    """The articles whose `key` meets an SQL condition, each with its `events` and `times`."""
    return dictionaries(db.sql(ARTICLES.format(chosen=chosen)))


def write_timeml(db: DuckDBPyConnection, rows: DuckDBPyRelation, file: BinaryIO) -> int:
    """The articles that the rows are from. Unless there is just one, a `corpus` holds them."""
    count, articles = _articles_of(db, rows)
    file.write((DECLARATION + "<corpus>\n" * (count != 1)).encode())
    for article in articles:
        file.write(to_timeml(article).removeprefix(DECLARATION).encode())
    file.write(b"</corpus>\n" * (count != 1))
    return count


def write_timeml_archive(db: DuckDBPyConnection, rows: DuckDBPyRelation, file: BinaryIO) -> int:
    """The same as a zip archive, with a file an article, as TimeML tools expect."""
    count, articles = _articles_of(db, rows)
    taken = set()
    with zipfile.ZipFile(file, "w") as archive:
        for article in articles:
            name = UNSAFE.sub("_", article["id"])[:LONGEST_NAME]
            if not name or name.lower() in taken:
                name += f".{article['key']}"
            taken.add(name.lower())
            member = zipfile.ZipInfo(f"{name}.tml")  # with a fixed date, so that exports repeat
            archive.writestr(member, to_timeml(article), zipfile.ZIP_DEFLATED)
    return count


def _articles_of(db: DuckDBPyConnection, rows: DuckDBPyRelation) -> tuple[int, Iterator[Json]]:
    if "key" not in rows.columns:
        raise InputError(
            "TimeML marks up articles, and these rows have no `key` to find theirs by. Export "
            "documents, or a SELECT that keeps that column."
        )
    rows.select("key").distinct().create("exported")
    chosen = "key IN (FROM exported)"
    ((count,),) = db.execute(f"SELECT count(*) FROM stored.catalogue WHERE {chosen}").fetchall()
    return count, annotated_articles(db, chosen)
