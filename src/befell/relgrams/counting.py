"""Build Figure 1's tables from a corpus's extractions, in bounded memory.

Views are counted first, and only the supported ones are paired. DuckDB does the grouping and
sorting, and spills as it needs; pairs, which are many times more, go through bucket files.
"""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from befell.records.clauses import Participant, Predication
from befell.relgrams.buckets import sort_in_buckets
from befell.relgrams.extractions import extract, views
from befell.relgrams.pairs import EQUALITIES, T1_SHIFT, Integers, Occurrences, pair_codes, tally
from befell.store.database import literal, scan

BATCH = 50_000  # occurrences paired at once
SENTENCES = 1 << 31  # more than any document has
SLICE = 4_000_000  # extractions whose views are grouped at once
BUCKET = 1_000_000  # occurrences whose pairs are sorted at once

EXTRACTIONS = pa.schema(
    {"key": pa.int64(), "sentence": pa.int32(), "digest": pa.int64(), "position": pa.int32()}
    | {"args1": pa.list_(pa.string()), "rel": pa.string(), "args2": pa.list_(pa.string())}
    | dict.fromkeys(("chain1", "chain2", "spans"), pa.int32())
)
TUPLES = pa.schema(
    {"id": pa.int32()}
    | dict.fromkeys(("arg1", "rel", "arg2"), pa.string())
    | {"count": pa.int32()}
    | {"key": pa.int64(), "sentence": pa.int32()}  # where it first occurs, as an example
)
BIGRAMS = pa.schema(dict.fromkeys(("t1", "t2", "dist", "count", *EQUALITIES), pa.int32()))

# A sentence that recurs counts where it stands first, in the order of keys.
REPEATS = """
    CREATE TEMP TABLE repeats AS
    WITH recurring AS (
        SELECT digest FROM extractions GROUP BY digest
        HAVING min(key) < max(key) OR min(sentence) < max(sentence)
    )
    SELECT key, sentence
    FROM (SELECT DISTINCT digest, key, sentence FROM extractions SEMI JOIN recurring USING (digest))
    QUALIFY row_number() OVER (PARTITION BY digest ORDER BY key, sentence) > 1
"""
SLICE_UP = """
    COPY (
        SELECT * EXCLUDE (digest), hash(rel) % {slices} AS slice
        FROM extractions ANTI JOIN repeats USING (key, sentence)
    ) TO {folder} (FORMAT parquet, COMPRESSION zstd, PARTITION_BY slice)
"""
VIEWS = """
    SELECT * EXCLUDE (args2), unnest(args2) AS arg2
    FROM (SELECT * EXCLUDE (args1), unnest(args1) AS arg1 FROM ({rows}))
"""
TABLES = """
    CREATE TEMP TABLE supported (
        arg1 TEXT, rel TEXT, arg2 TEXT, count BIGINT, key BIGINT, place HUGEINT, slice INT
    );
    CREATE TEMP TABLE occurrences (
        key BIGINT, position INT, id INT, chain1 INT, chain2 INT, spans INT
    )
"""
COUNT_SLICE = f"""
    INSERT INTO supported
    SELECT arg1, rel, arg2, count(*), min(key), min(key::HUGEINT * {SENTENCES} + sentence), $slice
    FROM ({VIEWS}) GROUP BY arg1, rel, arg2
    HAVING count(*) >= $support AND (min(key) < max(key) OR $support = 1)
"""
NUMBER_TUPLES = f"""
    CREATE TEMP TABLE numbered AS
    SELECT row_number() OVER (ORDER BY rel, arg1, arg2) - 1 AS id, arg1, rel, arg2, count,
        key, (place - key::HUGEINT * {SENTENCES})::INTEGER AS sentence, slice
    FROM supported ORDER BY id;
    DROP TABLE supported;
    CREATE TEMP VIEW counted_tuples AS SELECT * EXCLUDE (slice) FROM numbered
"""
FIND_OCCURRENCES = f"""
    INSERT INTO occurrences
    SELECT views.key, position, id, chain1, chain2, spans
    FROM ({VIEWS}) AS views JOIN (FROM numbered WHERE slice = $slice) USING (arg1, rel, arg2)
"""


class Support(NamedTuple):
    """How often a tuple, and a pair of tuples, must occur to be kept."""

    tuple: int  # above 1, it must also occur in more than one document
    pair: int


def default_support(extractions: int) -> Support:
    """The thresholds that suit a corpus with so many extractions."""
    if extractions < 2_000:
        return Support(1, 1)
    return Support(2 if extractions < 100_000 else 3, 2 if extractions < 5_000_000 else 3)


def extraction_rows(
    key: int, predications: list[Predication], text: str, sentences: Sequence[tuple[int, int]]
) -> Iterator[tuple[Any, ...]]:
    """One document's rows of `EXTRACTIONS`. `sentences` has each one's start and end."""
    position = 0
    positions: dict[tuple[int, int], int] = {}  # where two phrases were first related
    for sentence, group in groupby(predications, attrgetter("sentence")):
        digest = _digest(text[slice(*sentences[sentence])])
        for predication in group:
            for arg1, rel, arg2 in extract(predication):
                spans = positions.setdefault((arg1.end, arg2.end), position)
                relation = views(arg1, text), rel, views(arg2, text)
                yield key, sentence, digest, position, *relation, _chain(arg1), _chain(arg2), spans
                position += 1


def _digest(sentence: str) -> int:
    words = "".join(sentence.lower().split()).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(words, digest_size=8).digest(), signed=True)


def _chain(participant: Participant) -> int:
    """A participant's coreference chain. One outside any chain equals only itself."""
    return participant.cluster if participant.cluster >= 0 else -1 - participant.start


def count_relgrams(
    db: DuckDBPyConnection, parts: Iterable[pa.Table], *, support: Support | None = None
) -> None:
    """Make the tables `counted_tuples` and `counted_bigrams` from tables of `EXTRACTIONS`.

    A bigram row counts the pairs at exactly its distance. The result doesn't depend on the order
    of the parts, none of which may split a document.
    """
    ((spill,),) = db.execute("SELECT current_setting('temp_directory')").fetchall()
    with tempfile.TemporaryDirectory(dir=Path(spill).parent) as name:
        folder = Path(name)
        extractions, slices = _slice_up(db, parts, folder)
        support = support or default_support(extractions)
        db.execute(TABLES)
        for number, rows in enumerate(slices):
            db.execute(COUNT_SLICE.format(rows=rows), {"slice": number, "support": support.tuple})
        db.execute(NUMBER_TUPLES)
        for number, rows in enumerate(slices):
            db.execute(FIND_OCCURRENCES.format(rows=rows), {"slice": number})
        _count_pairs(db, support.pair, folder)


def _slice_up(
    db: DuckDBPyConnection, parts: Iterable[pa.Table], folder: Path
) -> tuple[int, list[str]]:
    """The number of extractions, and a query for each slice of their relations, less repeats.

    Most views occur once, and those of a large corpus are too many to group at once.
    """
    path, extractions = folder / "extractions.parquet", 0
    with pq.ParquetWriter(path, EXTRACTIONS, compression="zstd", write_statistics=False) as file:
        for part in parts:
            file.write_table(part)
            extractions += part.num_rows
    db.execute(f"CREATE TEMP VIEW extractions AS {scan([path])}; {REPEATS}")
    sliced = folder / "slices"
    db.execute(SLICE_UP.format(slices=1 + extractions // SLICE, folder=literal(str(sliced))))
    db.execute("DROP VIEW extractions; DROP TABLE repeats")
    path.unlink()
    return extractions, [scan(list(each.iterdir())) for each in sliced.glob("*")]


def _count_pairs(db: DuckDBPyConnection, least: int, folder: Path) -> None:
    counts = db.sql("SELECT count FROM counted_tuples ORDER BY id").to_arrow_table()["count"]
    edges = np.flatnonzero(np.diff(np.cumsum(counts.to_numpy()) // BUCKET)) + 1
    db.from_arrow(BIGRAMS.empty_table()).create("counted_bigrams")
    for codes in sort_in_buckets(map(pair_codes, _whole_documents(db)), edges << T1_SHIFT, folder):
        db.from_arrow(pa.table(tally(codes, least=least), BIGRAMS)).insert_into("counted_bigrams")
    db.execute("DROP TABLE occurrences")


def _whole_documents(db: DuckDBPyConnection) -> Iterator[Occurrences]:
    """The supported occurrences, in batches that split no document."""
    rest: Integers = np.empty((len(Occurrences._fields), 0), np.int64)
    for batch in db.sql("FROM occurrences ORDER BY key, position").to_arrow_reader(BATCH):
        columns = np.hstack([rest, np.array([column.to_numpy() for column in batch.columns])])
        whole, rest = np.hsplit(columns, [np.searchsorted(columns[0], columns[0, -1])])
        if whole.size:
            yield Occurrences(*whole)
    if rest.size:
        yield Occurrences(*rest)
