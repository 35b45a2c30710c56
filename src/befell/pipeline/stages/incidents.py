"""Link the mentions of what happened into incidents, a batch of related articles at a time."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation

from befell.linking.linker import link_feed
from befell.linking.pairs import article_pairs
from befell.linking.summaries import find_copies, summarise
from befell.pipeline.intake import tabulate
from befell.pipeline.stage import Corpus, CorpusStage
from befell.pipeline.stages.incident_batches import Batch, open_batch, read_batches
from befell.readers.aliases import read_aliases
from befell.records.incidents import EventMention, Incident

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


def _build(corpus: Corpus) -> Mapping[str, DuckDBPyRelation]:
    db, aliases = corpus.db, corpus.settings.aliases
    for name, schema in TABLES.items():
        db.from_arrow(schema.empty_table()).create(f"found_{name}")
    for tables in corpus.each(_link, read_batches(db, read_aliases(aliases) if aliases else {})):
        for name, table in tables.items():
            db.from_arrow(table).insert_into(f"found_{name}")
    return {name: db.table(f"found_{name}") for name in TABLES}


def _link(batch: Batch) -> dict[str, pa.Table]:
    """Both tables, for one batch."""
    pool, origins = open_batch(batch)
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
    return {
        "incidents": tabulate(INCIDENTS, incidents),
        "incident_mentions": tabulate(MENTIONS, mentions),
    }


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
