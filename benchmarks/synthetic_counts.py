"""Time the Rel-grams counting and schema induction on synthetic, Zipf-distributed extractions.

Usage: synthetic_counts.py ARTICLES [--scratch DIR] [--threads N]

Prints a JSON object after each. An article has as many extractions as a CNN article, drawn from
a Zipf distribution over whole extractions, and a share of them from the article's own topic, so
that some pairs recur as they do in news. Induction takes a sample of the articles, as a run does.
"""

import argparse
import json
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from befell.induction.clauses import Batch, assemble
from befell.induction.two_level import induce
from befell.language.wordnet import SEMANTIC_TYPES
from befell.pipeline.stages.schemas import MOST_DOCUMENTS
from befell.relgrams.counting import EXTRACTIONS, count_relgrams
from befell.store.database import open_database

PER_ARTICLE, PER_SENTENCE, PER_PART = 110, 4, 2_000
TOPICS, TOPIC_SIZE, ON_TOPIC = 5_000, 200, 0.2
RELATIONS, WORDS = 1_000_000, 1_000_000
TYPED = 0.7  # the share of words that have a semantic type


def zipf(random: np.random.Generator, kinds: int, size: int) -> np.ndarray:
    """Ranks from 0, each drawn in inverse proportion to its rank plus one."""
    return ((kinds + 1) ** random.random(size)).astype(np.int64) - 1


def named(prefix: str, numbers: np.ndarray) -> pa.Array:
    """Numbers as words."""
    return pc.binary_join_element_wise(prefix, pa.array(numbers).cast(pa.string()), "")


def argument_views(words: np.ndarray) -> pa.Array:
    """Each word with its type, if it has one. A few types are much commoner than the rest."""
    share = words * 0.6180339887 % 1
    typed = share < TYPED
    types = ((len(SEMANTIC_TYPES) + 1) ** ((share / TYPED) ** 2)).astype(np.int64)
    offsets = np.concatenate([[0], np.cumsum(1 + typed)])
    values = np.empty(offsets[-1], np.int64)
    values[offsets[1:] - 1] = -types
    values[offsets[:-1]] = words
    return pa.ListArray.from_arrays(offsets.astype(np.int32), named("word", values))


def parts(articles: int) -> Iterator[pa.Table]:
    """Tables of extractions, a shard's worth at a time."""
    random = np.random.default_rng(0)
    topical = [zipf(random, kinds, TOPICS * TOPIC_SIZE) for kinds in (WORDS, RELATIONS, WORDS)]
    for first in range(0, articles, PER_PART):
        keys = np.arange(first, min(first + PER_PART, articles)).repeat(PER_ARTICLE)
        size = len(keys)
        topic = zipf(random, TOPICS, size // PER_ARTICLE).repeat(PER_ARTICLE)
        member = topic * TOPIC_SIZE + zipf(random, TOPIC_SIZE, size)
        on_topic = random.random(size) < ON_TOPIC
        arg1, rel, arg2 = (
            np.where(on_topic, column[member], zipf(random, kinds, size))
            for column, kinds in zip(topical, (WORDS, RELATIONS, WORDS), strict=True)
        )
        position = np.arange(size) % PER_ARTICLE
        sentence = position // PER_SENTENCE
        relation = argument_views(arg1), named("relation", rel), argument_views(arg2)
        chains = zipf(random, 60, size), zipf(random, 60, size)
        columns = keys, sentence, keys * PER_ARTICLE + sentence, position, *relation, *chains
        yield pa.table([*columns, position], EXTRACTIONS)


def as_clauses(part: pa.Table) -> Batch:
    """Each extraction as a clause with a subject and an object."""
    size = len(part)
    clauses = {"key": part["key"], "start": part["position"]}
    clauses |= {"verb": part["rel"].dictionary_encode(), "size": np.full(size, 2, np.int32)}
    clauses |= {"noun": np.zeros(size, np.bool_), "past": np.ones(size, np.bool_)}
    in_turn = np.arange(2 * size).reshape(2, size).T.ravel()
    views, chains = (
        pa.concat_arrays([*part[f"{name}1"].chunks, *part[f"{name}2"].chunks]).take(in_turn)
        for name in ("args", "chain")
    )
    participants = {
        "role": pa.array(["subject", "object"] * size).dictionary_encode(),
        "word": pc.list_element(views, 0).dictionary_encode(),
        "type": pc.binary_join(pc.list_slice(views, 1, 2), "").dictionary_encode(),
        "named": np.zeros(2 * size, np.bool_),
        "cluster": chains,
    }
    return Batch(pa.table(clauses), pa.table(participants))


def spent() -> dict[str, float]:
    """The CPU time and the peak of memory so far."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / (2**30 if sys.platform == "darwin" else 2**20)
    return {"cpu_seconds": round(time.process_time(), 1), "peak_gb": round(gigabytes, 2)}


def main() -> None:
    """Count, induce, and report."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("articles", type=int)
    parser.add_argument("--scratch", type=Path, help="where to spill")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory(dir=options.scratch) as folder,
        open_database(Path(folder, "spill"), options.threads) as db,
    ):
        count_relgrams(db, parts(options.articles))
        sizes = {
            table: db.sql(f"SELECT count(*) FROM counted_{table}").fetchall()[0][0]
            for table in ("tuples", "bigrams")
        }
    print(json.dumps({"extractions": options.articles * PER_ARTICLE} | sizes | spent()), flush=True)
    sample = parts(min(options.articles, MOST_DOCUMENTS))
    schemas = induce(assemble(list(map(as_clauses, sample))))
    print(json.dumps({"schemas": len(schemas)} | spent()))


if __name__ == "__main__":
    main()
