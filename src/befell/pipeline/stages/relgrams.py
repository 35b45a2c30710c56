"""Count tuples and their co-occurrences over the whole corpus: the Rel-grams database."""

from collections import defaultdict
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyRelation

from befell.pipeline.intake import tabulate
from befell.pipeline.stage import Corpus, CorpusStage
from befell.pipeline.stages.clauses import read_predications
from befell.relgrams.counting import BIGRAMS, EXTRACTIONS, TUPLES, count_relgrams, extraction_rows
from befell.store.shard import Shard


def shard_extractions(shard: Shard) -> pa.Table:
    """The extractions of all of a shard's documents."""
    predications = read_predications(shard.table("predications"))
    sentences = defaultdict(list)
    columns = shard.table("sentences", ["key", "start", "end"]).to_pydict().values()
    for key, start, end in zip(*columns, strict=True):
        sentences[key].append((start, end))
    rows = [
        row
        for key, document in shard.documents()
        for row in extraction_rows(key, predications.get(key, []), document.text, sentences[key])
    ]
    return tabulate(EXTRACTIONS, rows)


def _build(corpus: Corpus) -> Mapping[str, DuckDBPyRelation]:
    db = corpus.db
    copies = db.sql("SELECT key FROM stored.catalogue WHERE key != original").to_arrow_table()
    original = ~pc.field("key").isin(copies["key"].combine_chunks())
    count_relgrams(db, (part.filter(original) for part in corpus.map(shard_extractions)))
    return {"tuples": db.view("counted_tuples"), "bigrams": db.table("counted_bigrams")}


STAGE = CorpusStage(
    name="relgrams",
    tables={"tuples": TUPLES, "bigrams": BIGRAMS},
    code=("pipeline/stages/relgrams.py",),
    needs=("clauses", "catalogue"),
    build=_build,
)
