"""The pairs of event mentions worth comparing, and the evidence that each is one occurrence."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from befell.linking.pool import Pool
from befell.linking.stories import find_neighbours, telling_terms
from befell.linking.terms import Flags, Floats, Indices, dot_rows, spread

REACH = 40  # a mention meets at most twice this many of an article's, those worded most like it

Features = dict[str, Floats | Flags]


def article_pairs(pool: Pool) -> tuple[Indices, Indices]:
    """Each article with itself, and with each later one that may tell the same story."""
    size = len(pool.articles)
    ones, others, _ = find_neighbours(telling_terms(pool.whole["text"]))
    links = np.minimum(ones, others) * size + np.maximum(ones, others)
    return np.divmod(np.union1d(links, np.arange(size) * (size + 1)), size)


def _mention_pairs(pool: Pool, ones: Indices, others: Indices) -> tuple[Indices, Indices, Indices]:
    """The mentions of one kind in pairs of articles, and the place of each pair's articles."""
    groups = pool.owner * (pool.kinds.max() + 1) + pool.kinds
    stems = pool.wording.verbs
    order = np.lexsort((stems, groups))
    ranks = (groups * (stems.max() + 1) + stems)[order]
    edges = np.searchsorted(pool.owner, np.arange(len(pool.articles) + 1))
    link, a = spread(edges[ones], edges[ones + 1])
    wanted = others[link] * (pool.kinds.max() + 1) + pool.kinds[a]
    middle = np.searchsorted(ranks, wanted * (stems.max() + 1) + stems[a])
    middle = np.where(ones[link] == others[link], np.argsort(order)[a], middle)
    which, b = spread(
        np.maximum(np.searchsorted(groups[order], wanted), middle - REACH),
        np.minimum(np.searchsorted(groups[order], wanted, "right"), middle + REACH),
    )
    a, b, link = a[which], order[b], link[which]
    return a[a < b], b[a < b], link[a < b]


def pair_features(pool: Pool, ones: Indices, others: Indices) -> tuple[Indices, Indices, Features]:
    """The mention pairs of these pairs of articles, and their features, all symmetric."""
    a, b, link = _mention_pairs(pool, ones, others)
    together = pool.owner[a] == pool.owner[b]
    found: Features = {
        "together": together,
        "same_sentence": pool.sentence[a] == pool.sentence[b],
        "distance": together * np.log1p(np.abs(pool.place[a] - pool.place[b]), dtype="f") / 5,
    }
    for name, bags in pool.whole.items():
        found[name] = np.sqrt(dot_rows(bags, ones, others))[link] * ~together
        found[f"both_{name}"] = _both(bags, ones, others)[link]
    for name, bags in pool.local.items():
        found[name] = np.sqrt(dot_rows(bags, a, b))
        found[f"both_{name}"] = _both(bags, a, b)
    found |= pool.wording.compare(a, b)
    found |= pool.roles.compare(a, b)
    found |= _facts(pool, a, b)
    for name, one, other in _sides(pool, a, b):
        found[f"least_{name}"] = np.minimum(one, other)
        found[f"most_{name}"] = np.maximum(one, other)
    return a, b, found


def _sides(pool: Pool, a: Indices, b: Indices) -> Iterator[tuple[str, Floats, Floats]]:
    """Measures that have a value for each side of a pair."""
    every = np.arange(len(pool.mentions))
    trigger, parties = pool.local["trigger"], pool.local["parties"]
    own = {
        "place": np.log1p(pool.place, dtype="f") / 5,
        "filled": np.log1p(pool.roles.filled, dtype="f"),
        "topical": np.sqrt(dot_rows(trigger, every, pool.owner, pool.whole["text"])),
        "leading": np.sqrt(dot_rows(trigger, every, pool.owner, pool.whole["lead"])),
        "central": np.sqrt(dot_rows(pool.local["sentence"], every, pool.owner, pool.whole["text"])),
        **pool.wording.traits,
    }
    for name, values in own.items():
        yield name, values[a], values[b]
    for name, bags, context, rows in (
        ("trigger_near", trigger, pool.local["sentence"], every),
        ("parties_near", parties, pool.local["sentence"], every),
        ("trigger_told", trigger, pool.whole["text"], pool.owner),
        ("parties_told", parties, pool.whole["text"], pool.owner),
        ("window_told", pool.local["window"], pool.whole["text"], pool.owner),
    ):
        one, other = (np.sqrt(dot_rows(bags, x, rows[y], context)) for x, y in ((a, b), (b, a)))
        yield name, one, other
    one, other = (pool.roles.strangeness(x, pool.owner[y], pool.told) for x, y in ((a, b), (b, a)))
    yield "stranger", one, other


def _facts(pool: Pool, a: Indices, b: Indices) -> Features:
    """What the mentions' days and places, and their articles' dates, have in common."""
    lengths = pool.latest - pool.earliest
    dated = np.isfinite(lengths)
    gaps = np.nan_to_num(np.abs(pool.published[a] - pool.published[b]))
    # A mention with no date of its own is seldom of something long before its article.
    stale = np.fmax(pool.published[a] - pool.latest[b], pool.published[b] - pool.latest[a])
    return {
        "same_day": (pool.earliest[a] == pool.earliest[b]) & (lengths[a] + lengths[b] == 0),
        "both_dated": dated[a] & dated[b],
        "gap": np.log1p(gaps, dtype=np.float32),
        "staleness": np.log1p(np.fmax(stale, 0), dtype=np.float32) * (dated[a] != dated[b]),
        "same_place": pool.where[a] == pool.where[b],
    }


def _both(bags: csr_array, ones: Indices, others: Indices) -> Flags:
    filled: Flags = np.diff(bags.indptr) > 0
    return filled[ones] & filled[others]
