"""Link the mentions of what happened into incidents, a batch of related articles at a time."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from scipy.sparse import vstack

from befell.linking.actors import Actors, Usage
from befell.linking.linker import link_feed
from befell.linking.pairs import article_pairs
from befell.linking.places import Locator
from befell.linking.pool import Pool, full_text
from befell.linking.scorer import load_linker
from befell.linking.signatures import ONCE
from befell.linking.stories import find_batches, telling_terms
from befell.linking.summaries import find_copies, summarise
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
from befell.pipeline.intake import tabulate
from befell.pipeline.stage import Corpus, CorpusStage
from befell.readers.aliases import read_aliases
from befell.records.incidents import PLACE, TIME, Article, Days, EventMention, Incident, Party

BATCH = 3000  # articles; also the most that one story is followed through
TEXT, DATE = pa.string(), pa.date32()
INCIDENTS = pa.schema(
    dict.fromkeys(("id", "type", "schema", "time"), TEXT)
    | {"earliest": DATE, "latest": DATE, "place": TEXT, "region": TEXT, "country": TEXT}
    | {"latitude": pa.float64(), "longitude": pa.float64()}
    | {"participants": pa.list_(pa.struct({"role": TEXT, "name": TEXT}))}
    | {"keywords": pa.list_(TEXT)}
)
MENTIONS = pa.schema(
    {"incident": TEXT, "key": pa.int64(), "event": TEXT}  # a schema's instance has no event
    | dict.fromkeys(("start", "end", "sentence_start", "sentence_end", "rank"), pa.int32())
    | {"copy_of": pa.int64()}  # the key of the first article with much the same wording
    | {"counts": pa.list_(pa.struct({"role": TEXT, "count": pa.int64()}))}
)
TABLES = {"incidents": INCIDENTS, "incident_mentions": MENTIONS}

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


def _build(corpus: Corpus) -> Mapping[str, DuckDBPyRelation]:
    db, aliases = corpus.db, corpus.settings.aliases
    for name, schema in TABLES.items():
        db.from_arrow(schema.empty_table()).create(f"found_{name}")
    for pool, origins in read_pools(db, read_aliases(aliases) if aliases else {}):
        for name, rows in _link(pool, origins).items():
            db.from_arrow(tabulate(TABLES[name], rows)).insert_into(f"found_{name}")
    return {name: db.table(f"found_{name}") for name in TABLES}


def read_pools(
    db: DuckDBPyConnection, aliases: Mapping[str, str]
) -> Iterator[tuple[Pool, list[Origin]]]:
    """A store's mentions of what happened, in batches of related articles."""
    db.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
    actors = Actors(map(Usage._make, db.sql("FROM name_usages").fetchall()), aliases)
    vocabulary = _count_terms(db)
    for batch in _make_batches(db, vocabulary):
        articles, origins = _read_batch(db, batch, actors)
        terms = find_terms([full_text(article.text, article.title) for article in articles])
        yield Pool(articles, terms, vocabulary), origins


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


def _read_batch(
    db: DuckDBPyConnection, batch: int, actors: Actors
) -> tuple[list[Article], list[Origin]]:
    """A batch's articles by date, and the origin of each of their mentions."""

    def read(name: str, order: str) -> defaultdict[int, list[Any]]:
        query = f"SELECT * EXCLUDE (batch) FROM batched_{name} WHERE batch = ? ORDER BY {order}"
        rows = defaultdict(list)
        for row in db.execute(query, [batch]).fetchall():
            rows[row[0]].append(row[1:])
        return rows

    told, places = read("mentions", "start, id"), read("places", "start")
    named = read("parties", "start, role, name")
    articles, origins = [], []
    for key, [(text, title, date)] in read("articles", "date, key").items():
        parties = defaultdict(list)
        for owner, *fields in named[key]:
            party = Party(*fields)
            parties[owner].append(party if party.role in (PLACE, TIME) else actors.rename(party))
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
    return articles, origins


def _link(pool: Pool, origins: list[Origin]) -> dict[str, list[tuple[Any, ...]]]:
    """The rows of both tables for one batch."""
    pairs = article_pairs(pool)
    keys = np.array([origin.key for origin in origins])
    firsts = np.searchsorted(pool.owner, find_copies(pool, *pairs))
    copies = keys[firsts[pool.owner]].tolist()
    incidents, mentions = [], []
    for incident in summarise(pool, link_feed(pool, pairs)):
        earliest = origins[min(incident.mentions)]
        name = hashlib.blake2b(f"{earliest.key} {earliest.id}".encode(), digest_size=8).hexdigest()
        incidents.append((name, earliest.type, earliest.schema, *_facts(incident)))
        counted = {party.role for party in incident.participants if party.count is not None}
        for rank, number in enumerate(incident.mentions, 1):
            mention, (key, owner, _, schema) = pool.mentions[number], origins[number]
            event = None if schema else owner
            mentions.append(
                (name, key, event, *mention[:4], rank, copies[number], _counts(mention, counted))
            )
    return {"incidents": incidents, "incident_mentions": mentions}


def _facts(incident: Incident) -> tuple[Any, ...]:
    days, place = incident.days, incident.place
    return (
        *((days.value, days.earliest, days.latest) if days else (None,) * 3),
        incident.place_name,
        place and place.region,
        incident.country,
        *((place.latitude, place.longitude) if place else (None, None)),
        [party[:2] for party in incident.participants],
        incident.keywords,
    )


def _counts(mention: EventMention, roles: set[str]) -> list[tuple[str, int]]:
    """How many a mention says that there were in each of some roles."""
    totals: dict[str, int] = {}
    for party in mention.parties:
        if party.count is not None and party.role in roles:
            totals[party.role] = totals.get(party.role, 0) + party.count
    return list(totals.items())


STAGE = CorpusStage(
    name="incidents",
    tables=TABLES,
    code=("pipeline/stages/incidents.*", "data/linker.npz", "data/paraphrases.txt"),
    needs=("events", "times", "instances", "catalogue"),
    settings=("aliases",),
    build=_build,
)
