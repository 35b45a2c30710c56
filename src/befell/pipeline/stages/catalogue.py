"""Which documents the store holds, under which ids, and what was set aside."""

import json
from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from befell.language.reprints import SKETCH_SIZE, find_originals
from befell.pipeline.stage import Corpus, CorpusStage

MOST_COLUMNS = 500
TEXT = pa.string()
TABLES = {
    "catalogue": pa.schema(
        {"key": pa.int64(), "id": TEXT, "date": pa.date32(), "title": TEXT, "source": TEXT}
        | {"fields": TEXT, "original": pa.int64()}
    ),
    "columns": pa.schema({"name": TEXT, "structure": TEXT}),
    "rejected": pa.schema(dict.fromkeys(("id", "file", "place", "reason", "detail"), TEXT)),
}
# A text given under several ids is shown under the least, and with its fullest row, whatever the
# order in which they came.
GIVEN = """
    CREATE TEMP TABLE given AS
    SELECT *, row_number() OVER texts AS rank, first(id) OVER texts AS shown FROM stored.arrivals
    WHERE key IS NOT NULL
    WINDOW texts AS (PARTITION BY key ORDER BY id, source IS NULL, length(fields) DESC, arrival)
"""
CATALOGUE = """
    SELECT key, coalesce(id, key::VARCHAR), date, title, source, coalesce(fields, '{}'), original
    FROM originals JOIN stored.texts USING (key) LEFT JOIN (FROM given WHERE rank = 1) USING (key)
    ORDER BY key
"""
REJECTED = """
    SELECT id, file, place, reason, detail FROM stored.arrivals WHERE key IS NULL
    UNION ALL
    SELECT id, file, place, 'duplicate', 'the same text, title and date as ' || shown
    FROM given WHERE id != shown
    UNION ALL
    SELECT id, file, place, 'failed', f.detail FROM given JOIN stored.failures f USING (key)
    WHERE rank = 1
    UNION ALL
    SELECT id, file, place, 'damaged', 'its shard was damaged: give its file to `befell run` again'
    FROM given ANTI JOIN stored.texts USING (key) WHERE rank = 1
    ORDER BY ALL
"""
COLUMNS = f"""
    SELECT name, json_group_structure(value)
    FROM (SELECT e.key AS name, e.value, e.rowid FROM given, json_each(fields) e WHERE rank = 1)
    GROUP BY name ORDER BY min(rowid), name LIMIT {MOST_COLUMNS}
"""


def _build(corpus: Corpus) -> Mapping[str, pa.Table | DuckDBPyRelation]:
    db = corpus.db
    db.execute(GIVEN)
    db.register("originals", _originals(db))
    columns = [
        {"name": name, "structure": json.dumps(_column_type(json.loads(structure)))}
        for name, structure in db.execute(COLUMNS).fetchall()
    ]
    return {
        "catalogue": db.sql(CATALOGUE),
        "columns": pa.Table.from_pylist(columns, TABLES["columns"]),
        "rejected": db.sql(REJECTED),
    }


def _originals(db: DuckDBPyConnection) -> pa.Table:
    query = "SELECT key, sketch FROM stored.sketches ANTI JOIN stored.failures USING (key)"
    table = db.sql(f"{query} ORDER BY key").to_arrow_table()
    sketches = np.frombuffer(b"".join(table["sketch"].to_pylist()), "<u4").reshape(-1, SKETCH_SIZE)
    keys = table["key"].to_numpy()
    return pa.table({"key": keys, "original": keys[find_originals(sketches)]})


def _column_type(structure: object) -> object:
    """Scalars and lists of them keep their types. Anything else is shown as text."""
    if isinstance(structure, list) and isinstance(structure[0], str):
        return [_column_type(structure[0])]
    if structure in ("BOOLEAN", "BIGINT", "DOUBLE"):
        return structure
    return (
        "HUGEINT" if structure == "HUGEINT" else "BIGINT" if structure == "UBIGINT" else "VARCHAR"
    )


STAGE = CorpusStage(
    name="catalogue",
    tables=TABLES,
    code=("pipeline/stages/catalogue.py",),
    needs=("sketches",),
    build=_build,
)
