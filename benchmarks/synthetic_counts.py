"""Time the Rel-grams counting on synthetic, Zipf-distributed extractions.

Usage: synthetic_counts.py ARTICLES [--scratch DIR] [--threads N]

Prints one JSON object. An article has as many extractions as a CNN article does. Each is drawn from
a Zipf distribution over whole extractions, and a share of them from the article's own topic, so
that some pairs recur as they do in news.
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

from befell.language.wordnet import SEMANTIC_TYPES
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


def main() -> None:
    """Count, and report."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("articles", type=int)
    parser.add_argument("--scratch", type=Path, help="where to spill")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    began = time.perf_counter()
    with (
        tempfile.TemporaryDirectory(dir=options.scratch) as folder,
        open_database(Path(folder, "spill"), options.threads) as db,
    ):
        count_relgrams(db, parts(options.articles))
        sizes = {
            table: db.sql(f"SELECT count(*) FROM counted_{table}").fetchall()[0][0]
            for table in ("tuples", "bigrams")
        }
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report = {"articles": options.articles, "extractions": options.articles * PER_ARTICLE} | sizes
    report["seconds"] = round(time.perf_counter() - began, 1)
    report["cpu_seconds"] = round(time.process_time(), 1)
    report["peak_gb"] = round(peak / (2**30 if sys.platform == "darwin" else 2**20), 2)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
