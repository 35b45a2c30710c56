"""Induce the corpus's event schemas."""

import functools
from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from befell.induction.clauses import Batch, Longs, assemble, flatten
from befell.induction.paper import induce_literally
from befell.induction.tables import SCHEMAS, load_library, schemas_table
from befell.induction.two_level import induce
from befell.pipeline.stage import Corpus, CorpusStage
from befell.store.shard import Shard

MOST_DOCUMENTS = 150_000  # past which more articles cost memory and change little
ORIGINALS = "SELECT key FROM stored.catalogue WHERE key = original ORDER BY key"


def shard_clauses(wanted: Longs, shard: Shard) -> Batch:
    """The clauses of those of a shard's documents that have these keys."""
    texts = shard.table("texts", ["key", "text"])
    texts = texts.filter(np.isin(texts["key"].to_numpy(), wanted, assume_unique=True))
    by_key = dict(zip(texts["key"].to_pylist(), texts["text"].to_pylist(), strict=True))
    return flatten(shard.table("predications"), by_key)


def _build(corpus: Corpus) -> Mapping[str, pa.Table]:
    keys = corpus.db.sql(ORIGINALS).to_arrow_table()["key"].to_numpy()
    if not len(keys):
        return {"schemas": schemas_table([])}
    sample = keys[:MOST_DOCUMENTS]  # keys are hashes, so the least are a fair sample
    text = assemble(list(corpus.map(functools.partial(shard_clauses, sample))))
    if corpus.settings.method == "paper":
        found = induce_literally(corpus.db, text)
    else:
        found = induce(text, load_library())
    schemas = [
        schema._replace(documents=round(schema.documents * len(keys) / len(sample)))
        for schema in found
    ]
    return {"schemas": schemas_table(schemas)}


STAGE = CorpusStage(
    name="schemas",
    tables={"schemas": SCHEMAS},
    code=("pipeline/stages/schemas.py", "data/library/schemas.parquet"),
    needs=("clauses", "catalogue", "relgrams"),
    settings=("method",),
    build=_build,
)
