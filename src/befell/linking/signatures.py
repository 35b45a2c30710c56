"""Merge clusters by facts that fit one occurrence alone, however unlike their articles are.

A person dies once, and two people seldom meet twice in a day. Such facts find the passing mentions
in articles on other subjects, which are most of a famous event's.
"""

from collections import Counter, defaultdict

import numpy as np

from befell.linking.clustering import group_bounds
from befell.linking.pool import Pool
from befell.linking.terms import Indices
from befell.records.incidents import EventMention

# The types that seldom befall a person twice, with that person's role.
ONCE = {
    "Life.Die": "Victim",
    "Life.Be-Born": "Person",
    "Personnel.End-Position": "Person",
    "Personnel.Nominate": "Person",
}
ONLY_ONCE = ("Life.Die", "Life.Be-Born")  # so a second date or place is a misreading
ONCE_A_DAY = ("Person", "Defendant", "Victim")  # roles
PARTNER = "Entity"  # the role of both sides of a meeting or a call
LEAST_SHARE = 0.3  # of a cluster's mentions, for their signature to be its own
LEAST_DATED = 0.25  # and for their days to keep it apart, as a few may be misread

Signature = tuple[str, ...]


def signature(mention: EventMention, text: str) -> Signature:
    """What identifies a mention's occurrence, or nothing.

    Only names that its sentence has count, as who is meant by "he" is often misread.
    """
    kind, days = mention.kind, mention.days
    if mention.plural and kind in ONCE:
        return ()
    sentence = text[mention.sentence_start : mention.sentence_end]
    roles = (ONCE[kind],) if kind in ONCE else (*ONCE_A_DAY, PARTNER)
    named = [
        party
        for party in mention.parties
        if party.named and party.role in roles and party.name.rpartition(" ")[2] in sentence
    ]
    names = sorted({party.name for party in named})
    if kind in ONCE:
        return (kind, *names) if len(names) == 1 and " " in names[0] else ()
    enough = len(names) > any(party.role == PARTNER for party in named)
    if enough and days and days.earliest == days.latest:
        return (kind, str(days.earliest), *names)
    return ()


def merge_signed(pool: Pool, labels: Indices, bounds: Indices) -> Indices:
    """Join each cluster to the largest of its signature whose `bounds` allow it."""
    sizes = np.bincount(labels)
    signatures = (signature(m, article.text) for article in pool.articles for m in article.mentions)
    votes = Counter(zip(labels.tolist(), signatures, strict=True))
    chosen: dict[int, Signature] = {}
    for (label, signed), count in votes.most_common():
        if signed and count >= LEAST_SHARE * sizes[label]:
            chosen.setdefault(label, signed)
    lows, highs = group_bounds(bounds, labels)
    dated = np.bincount(labels, np.isfinite(pool.earliest))
    strays = np.flatnonzero((dated > 0) & (dated < LEAST_DATED * sizes))
    lows[0, strays], highs[0, strays] = bounds[0, 0].min(), bounds[1, 0].max()
    renamed = np.arange(len(labels))
    hosts: defaultdict[Signature, list[int]] = defaultdict(list)
    for label in sorted(chosen, key=lambda label: (-sizes[label], label)):
        others = hosts[chosen[label]]
        low = np.maximum(lows[:, others], lows[:, [label]])
        high = np.minimum(highs[:, others], highs[:, [label]])
        certain = chosen[label][0] in ONLY_ONCE
        if len(fitting := np.flatnonzero(certain | (low <= high).all(axis=0))):
            renamed[label] = host = others[fitting[0]]
            lows[:, host], highs[:, host] = low[:, fitting[0]], high[:, fitting[0]]
        else:
            others.append(label)
    merged: Indices = renamed[labels]
    return merged
