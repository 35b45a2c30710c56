"""Find where each schema occurs, and who its actors are there."""

import functools
from collections.abc import Mapping

import pyarrow as pa
from duckdb import DuckDBPyRelation

from befell.induction.extractors import LEAST_CONFIDENCE, schema_template, slot_name
from befell.induction.tables import read_schemas
from befell.pipeline.intake import tabulate
from befell.pipeline.stage import Corpus, CorpusStage
from befell.pipeline.stages.clauses import read_predications
from befell.records.schemas import Schema
from befell.store.shard import Shard
from befell.templates.filling import Extractor

TELLING = LEAST_CONFIDENCE / 2  # the confidence of a match that does more than fill slots
# A schema has one instance at most in a document. `verbs` has the start of each telling predicate.
INSTANCES = pa.schema(
    {"key": pa.int64(), "schema": pa.string(), "confidence": pa.uint8()}  # in percent
    | {"verbs": pa.list_(pa.int32())}
    | {
        "fillers": pa.list_(
            pa.struct(
                {"actor": pa.string(), "text": pa.string(), "start": pa.int32(), "end": pa.int32()}
            )
        )
    }
)


@functools.lru_cache(maxsize=1)
def _extractor(schemas: tuple[Schema, ...]) -> Extractor:
    return Extractor([schema_template(schema._replace(name=schema.id)) for schema in schemas])


def shard_instances(schemas: tuple[Schema, ...], shard: Shard) -> pa.Table:
    """A row for each schema that occurs in each of a shard's documents."""
    extractor = _extractor(schemas)
    actors = {slot_name(actor): actor.id for schema in schemas for actor in schema.actors}
    predications = read_predications(shard.table("predications"))
    rows = [
        (
            key,
            each.template,
            round(100 * each.confidence),
            sorted({match.start for match in each.matches if match.confidence >= TELLING}),
            [(actors[fill.slot], *fill[1:4]) for fills in each.slots.values() for fill in fills],
        )
        for key, document in shard.documents()
        for each in extractor.fill_clauses(predications.get(key, []), document.text)
    ]
    return tabulate(INSTANCES, rows)


def _build(corpus: Corpus) -> Mapping[str, DuckDBPyRelation]:
    db = corpus.db
    db.from_arrow(INSTANCES.empty_table()).create("found_instances")
    if schemas := tuple(read_schemas(db.sql("FROM stored.schemas").to_arrow_table())):
        for part in corpus.map(functools.partial(shard_instances, schemas)):
            db.from_arrow(part).insert_into("found_instances")
    return {"instances": db.sql("FROM found_instances ORDER BY key, schema")}


STAGE = CorpusStage(
    name="instances",
    tables={"instances": INSTANCES},
    code=("pipeline/stages/instances.py",),
    needs=("schemas",),
    build=_build,
)
