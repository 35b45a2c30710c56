"""Which of the schemas that the seeds gave are kept, and in what order."""

import heapq
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from befell.induction.clauses import Longs
from befell.induction.composition import name_of
from befell.records.schemas import Schema

LEAST_SHARED = 0.2  # of their verbs, for one schema to repeat another
DISTINCT = 0.35  # the overlap that costs nothing
REPEATS = 0.75


class Proposal(NamedTuple):
    """What ranks a schema. Putting it into words is left until it is known to be kept."""

    id: str
    score: float
    verbs: frozenset[str]
    documents: Longs
    schema: Callable[[], Schema]


def select_schemas(proposals: Iterable[Proposal]) -> list[Schema]:
    """The schemas, named and ranked. Resembling a higher one costs score, or the place."""
    offered = list(proposals)
    # Each entry has a score at least as high as the proposal will get.
    queue = [(-each.score, each.id, number, 0, 0.0) for number, each in enumerate(offered)]
    heapq.heapify(queue)
    kept: list[Proposal] = []
    while queue:
        score, name, number, compared, overlap = heapq.heappop(queue)
        own = offered[number]
        if compared == len(kept):
            kept.append(own._replace(score=round(-score, 4)))
            continue
        overlap = max(overlap, *(_overlap(own, higher) for higher in kept[compared:]))
        if overlap < REPEATS:
            score = -own.score * min(1, (1 - overlap) / (1 - DISTINCT))
            heapq.heappush(queue, (score, name, number, len(kept), overlap))
    return name_schemas(each.schema()._replace(score=each.score) for each in kept)


def name_schemas(ranked: Iterable[Schema]) -> list[Schema]:
    """The schemas, each with a name that no higher one has."""
    schemas, names = [], set[str]()
    for schema in ranked:
        name = name_of(schema.relations, schema.actors, names)
        names.add(name)
        schemas.append(schema._replace(name=name))
    return schemas


def _overlap(own: Proposal, higher: Proposal) -> float:
    """The share of their verbs that two schemas have in common, plus that of their articles."""
    if own.id == higher.id:
        return REPEATS
    wording = len(own.verbs & higher.verbs) / min(len(own.verbs), len(higher.verbs))
    if wording < LEAST_SHARED:
        return 0
    common = len(np.intersect1d(own.documents, higher.documents, assume_unique=True))
    return (
        wording
        + common
        / max(len(own.documents), len(higher.documents)) ** 0.25
        / min(len(own.documents), len(higher.documents)) ** 0.75
    )
