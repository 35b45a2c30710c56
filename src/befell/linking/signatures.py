"""Merge clusters by facts that fit one occurrence alone, however unlike their articles are.

A person dies once, and two people seldom meet twice in a day. Such facts find the passing mentions
in articles on other subjects, which are most of a famous event's.
"""

from collections import Counter, defaultdict

import numpy as np

from befell.linking.clustering import group_bounds
from befell.linking.terms import Indices
from befell.records.incidents import EventMention

# The types that seldom befall a person twice, with that person's role.
ONCE = {
    "Life.Die": "Victim",
    "Life.Be-Born": "Person",
    "Personnel.End-Position": "Person",
    "Personnel.Nominate": "Person",
}
ONCE_A_DAY = ("Person", "Defendant", "Victim")  # roles
PARTNER = "Entity"  # the role of both sides of a meeting or a call
LEAST_SHARE = 0.4  # of a cluster's mentions, for their signature to be its own

Signature = tuple[str, ...]


def signature(mention: EventMention) -> Signature:
    """What identifies a mention's occurrence, or nothing."""
    kind, days = mention.kind, mention.days
    roles = (ONCE[kind],) if kind in ONCE else (*ONCE_A_DAY, PARTNER)
    named = [party for party in mention.parties if party.named and party.role in roles]
    names = sorted({party.name for party in named})
    if kind in ONCE:
        return (kind, *names) if len(names) == 1 and " " in names[0] else ()
    enough = len(names) > any(party.role == PARTNER for party in named)
    if enough and days and days.earliest == days.latest:
        return (kind, str(days.earliest), *names)
    return ()


def merge_signed(mentions: list[EventMention], labels: Indices, bounds: Indices) -> Indices:
    """Join each cluster to the largest of its signature whose `bounds` allow it."""
    sizes = np.bincount(labels)
    votes = Counter(zip(labels.tolist(), map(signature, mentions), strict=True))
    chosen: dict[int, Signature] = {}
    for (label, signed), count in votes.most_common():
        if signed and count >= LEAST_SHARE * sizes[label]:
            chosen.setdefault(label, signed)
    lows, highs = group_bounds(bounds, labels)
    renamed = np.arange(len(labels))
    hosts: defaultdict[Signature, list[int]] = defaultdict(list)
    for label in sorted(chosen, key=lambda label: (-sizes[label], label)):
        others = hosts[chosen[label]]
        low = np.maximum(lows[:, others], lows[:, [label]])
        high = np.minimum(highs[:, others], highs[:, [label]])
        if len(fitting := np.flatnonzero((low <= high).all(axis=0))):
            renamed[label] = host = others[fitting[0]]
            lows[:, host], highs[:, host] = low[:, fitting[0]], high[:, fitting[0]]
        else:
            others.append(label)
    merged: Indices = renamed[labels]
    return merged
