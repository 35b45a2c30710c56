"""A store's mentions of what happened, in batches of related articles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from scipy.sparse import vstack

from befell.linking.actors import Actors, Usage
from befell.linking.places import Locator
from befell.linking.pool import Pool, full_text
from befell.linking.scorer import load_linker
from befell.linking.signatures import ONCE
from befell.linking.stories import find_batches, telling_terms
from befell.linking.terms import (
    TERMS,
    Terms,
    Vocabulary,
    count_texts,
    find_terms,
    make_bags,
    make_vocabulary,
    weigh,
)
from befell.records.incidents import PLACE, TIME, Article, Days, EventMention, Party

BATCH = 3000  # articles; also the most that one story is followed through
TEXTS = """
    SELECT key, text, title FROM stored.texts SEMI JOIN told USING (key) ORDER BY date, key
"""
# Articles that may share a signature, each tied to the next.
TIES = """
    SELECT key, lead(key) OVER (PARTITION BY type, name ORDER BY key) AS other
    FROM (
        SELECT DISTINCT key, type, name FROM told JOIN told_parties USING (key, id)
        WHERE named AND role IN ('Person', 'Victim') AND type IN ?
    )
    QUALIFY other IS NOT NULL ORDER BY ALL
"""
# Copied in the order of their batches, so that reading one batch skips the others.
BATCHED = {
    "articles": "SELECT key, text, title, date FROM stored.texts",
    "mentions": "FROM told",
    "parties": "FROM told_parties",
    "places": """
        SELECT key, start + head_offset AS start, start + head_offset + head_length AS "end"
        FROM stored.entities WHERE kind = 'name' AND type = 'location'
    """,
}


class Origin(NamedTuple):
    """Where in the store a mention came from."""

    key: int
    id: str  # of its event, or of its schema
    type: str
    schema: str | None


class Batch(NamedTuple):
    """Related articles, in a form that is cheap to send to a worker."""

    articles: pa.Table
    mentions: pa.Table
    parties: pa.Table
    places: pa.Table
    names: dict[tuple[str, bool], tuple[str, bool]]  # what `Actors.rename` gives for its parties
    vocabulary: Vocabulary


def read_batches(db: DuckDBPyConnection, aliases: Mapping[str, str]) -> Iterator[Batch]:
    """All of a store's batches."""
    db.execute(Path(__file__).with_name("incidents.sql").read_text(encoding="utf-8"))
    actors = Actors(map(Usage._make, db.sql("FROM name_usages").fetchall()), aliases)
    vocabulary = _count_terms(db)

    def read(number: int, name: str, order: str) -> pa.Table:
        query = f"SELECT * EXCLUDE (batch) FROM batched_{name} WHERE batch = ? ORDER BY {order}"
        return db.sql(query, params=[number]).to_arrow_table()

    for number in _make_batches(db, vocabulary):
        parties = read(number, "parties", "start, role, name")
        used = set(zip(parties["name"].to_pylist(), parties["named"].to_pylist(), strict=True))
        yield Batch(
            read(number, "articles", "date, key"),
            read(number, "mentions", "start, id"),
            parties,
            read(number, "places", "start"),
            {pair: actors.rename(*pair) for pair in used},
            vocabulary,
        )


def open_batch(batch: Batch) -> tuple[Pool, list[Origin]]:
    """A batch's articles by date, and the origin of each of their mentions."""
    told, named, places = map(_by_key, (batch.mentions, batch.parties, batch.places))
    articles, origins = [], []
    for key, [(text, title, date)] in _by_key(batch.articles).items():
        parties = defaultdict(list)
        for owner, *fields in named[key]:
            party = Party(*fields)
            if party.role not in (PLACE, TIME):
                party = Party(party.role, *batch.names[party.name, party.named], *party[3:])
            parties[owner].append(party)
        locator, mentions = Locator(text, places[key]), []
        for row in told[key]:
            owner, kind, schema, word, start, end, chain, confidence = row[:8]
            time, first, last, *sentence, noun = row[8:]
            days = Days(first, last, time) if first and last else None
            spans = start, end, sentence[0], sentence[1]
            mention = EventMention(
                *spans, word, noun, tuple(parties[owner]), days, schema or kind, chain, bool(schema)
            )
            mentions.append(locator.locate(mention._replace(confidence=confidence / 100)))
            origins.append(Origin(key, owner, kind, schema))
        articles.append(Article(text, title, date, mentions))
    terms = find_terms([full_text(article.text, article.title) for article in articles])
    return Pool(articles, terms, batch.vocabulary), origins


def _by_key(table: pa.Table) -> defaultdict[int, list[Any]]:
    rows = defaultdict(list)
    for row in zip(*(column.to_pylist() for column in table.columns), strict=True):
        rows[row[0]].append(row[1:])
    return rows


def _read_terms(db: DuckDBPyConnection) -> Iterator[tuple[list[int], Terms]]:
    """The keys and the terms of the articles that have mentions, by date, some at a time."""
    result = db.execute(TEXTS)
    while rows := result.fetchmany(BATCH):
        yield [row[0] for row in rows], find_terms([full_text(*row[1:]) for row in rows])


def _count_terms(db: DuckDBPyConnection) -> Vocabulary:
    counts, articles = np.zeros(TERMS, np.int32), 0
    for keys, terms in _read_terms(db):
        counts += count_texts(terms)
        articles += len(keys)
    return make_vocabulary(counts, articles, load_linker()[1])


def _make_batches(db: DuckDBPyConnection, vocabulary: Vocabulary) -> list[int]:
    """Deal the articles into batches, fill the `BATCHED` tables, and list the batches."""
    keys, telling = [], []
    for some, terms in _read_terms(db):
        keys += some
        telling.append(
            telling_terms(weigh(make_bags(terms.texts, terms.ids, len(some)), vocabulary))
        )
    if not keys:
        return []
    places = {key: place for place, key in enumerate(keys)}
    ties = [[places[key] for key in tie] for tie in db.execute(TIES, [list(ONCE)]).fetchall()]
    batches = find_batches(
        vstack(telling, format="csr"), np.array(ties, np.intp).reshape(-1, 2).T, BATCH
    )
    db.register("batches", pa.table({"key": keys, "batch": batches}))
    for name, query in BATCHED.items():
        joined = f"FROM ({query}) JOIN batches USING (key) ORDER BY batch"
        db.execute(f"CREATE TEMP TABLE batched_{name} AS {joined}")
    return sorted(set(batches.tolist()))
