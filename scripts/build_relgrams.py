"""Export a store's strong Rel-grams and its word associations as the bundled library.

Usage: build_relgrams.py STORE

The library holds counts and head words, and no sentences. The bundled one is made from all the news
in ../shared/data/news: CNN (Hermann et al. 2015), Reuters-21578, AllSides (Baly et al. 2020), BBC
(Greene and Cunningham 2006) and Wikinews.
"""

import sys
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from befell.pipeline.stages.relgrams import shard_extractions
from befell.relgrams.associations import BUNDLED, learn_associations
from befell.relgrams.pairs import WINDOW
from befell.relgrams.ranking import LEAST_LIFT, PRONOUNS
from befell.store.library import FILES
from befell.store.snapshot import Snapshot

MOST_TUPLES, MOST_PAIRS = 400_000, 900_000
WORDS, RANK = 14_000, 96
MOST_BYTES = 9_000_000

TUPLES = f"""
    CREATE TEMP TABLE kept AS
    SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS number, id, arg1, rel, arg2, count
    FROM (FROM stored.tuples ORDER BY count DESC, id LIMIT {MOST_TUPLES})
"""
# Strength is a pair's count times the log of its lift. `related` never lists a pronoun.
BIGRAMS = f"""
    WITH lifts AS (
        SELECT t1, t2, first.number AS n1, second.number AS n2, together,
            together * (SELECT sum(count) FROM kept)
                / ({WINDOW} * first.count::DOUBLE * second.count) AS lift
        FROM (SELECT t1, t2, sum(count) AS together FROM stored.bigrams GROUP BY ALL)
        JOIN kept AS first ON first.id = t1 JOIN kept AS second ON second.id = t2
        WHERE NOT list_has_any($pronouns, [first.arg1, first.arg2, second.arg1, second.arg2])
    ),
    strong AS (
        FROM lifts WHERE lift >= {LEAST_LIFT}
        ORDER BY together * ln(lift) DESC, t1, t2 LIMIT {MOST_PAIRS}
    )
    SELECT n1 AS t1, n2 AS t2, dist, count, e11, e12, e21, e22
    FROM stored.bigrams JOIN strong USING (t1, t2) ORDER BY n1, n2, dist
"""


def export_counts(db: DuckDBPyConnection) -> None:
    """Write the commonest tuples, and the strongest pairs of them."""
    db.execute(TUPLES)
    tables = {
        "tuples": db.sql("SELECT number AS id, arg1, rel, arg2, count FROM kept ORDER BY number"),
        "bigrams": db.sql(BIGRAMS, params={"pronouns": sorted(PRONOUNS)}),
    }
    for name, relation in tables.items():
        table = relation.to_arrow_table()
        rising, *others = table.column_names
        pq.write_table(
            table,
            FILES[name],
            row_group_size=1 << 17,
            use_dictionary=[column for column in others if column != "t2"],
            column_encoding={rising: "DELTA_BINARY_PACKED"},
            compression="zstd",
            compression_level=19,
        )


def export_associations(parts: Iterable[pa.Table]) -> None:
    """Write the word associations of tables of extractions."""
    words, vectors, scales = learn_associations(parts, size=WORDS, rank=RANK)
    np.savez_compressed(BUNDLED, words=np.array(words), vectors=vectors, scales=scales)


def main(store: str) -> None:
    """Export both, and check their size."""
    snapshot = Snapshot(store)
    BUNDLED.parent.mkdir(exist_ok=True)
    with snapshot.connect() as db:
        export_counts(db)
    export_associations(map(shard_extractions, snapshot.shards))
    size = sum(path.stat().st_size for path in (BUNDLED, *FILES.values()))
    print(f"{size:,} bytes")
    if size > MOST_BYTES:
        sys.exit(f"That is over {MOST_BYTES:,}: lower MOST_PAIRS.")


if __name__ == "__main__":
    main(sys.argv[1])
