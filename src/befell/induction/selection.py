"""Which of the schemas that the seeds gave are kept, and in what order."""

import heapq
import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from befell.induction.clauses import Longs
from befell.induction.composition import name_of
from befell.records.schemas import Schema

LEAST_SCORE = 0.1
PENALTY = 2.0
CROWDING = 0.25  # the weight of overlaps with the next two nearest schemas
DISTINCT = 0.3  # the overlap that costs nothing
REPEATS = 0.75  # the overlap with one schema at which another is dropped
CROWDED = 0.84  # likewise with the nearest three


class Proposal(NamedTuple):
    """What ranks a schema. Putting it into words is left until it is known to be kept."""

    id: str
    score: float
    verbs: frozenset[str]
    documents: Longs
    schema: Callable[[], Schema]


def select_schemas(proposals: Iterable[Proposal]) -> list[Schema]:
    """The schemas, named and ranked. Resembling higher ones costs score, or the place."""
    offered = list(proposals)
    overlaps: list[list[float]] = [[] for _ in offered]  # with each that has been kept so far
    # Scores only fall, so one that is up to date and still the highest is final.
    queue = [(-each.score, each.id, number) for number, each in enumerate(offered)]
    heapq.heapify(queue)
    kept: list[Proposal] = []
    while queue and -queue[0][0] >= LEAST_SCORE:
        score, name, number = heapq.heappop(queue)
        own, known = offered[number], overlaps[number]
        if len(known) == len(kept):
            kept.append(own._replace(score=round(-score, 4)))
            continue
        known += [_overlap(own, higher) for higher in kept[len(known) :]]
        first, *others = heapq.nlargest(3, known)
        crowding = first + CROWDING * sum(others)
        if first < REPEATS and crowding < CROWDED:
            score = own.score * math.exp(-PENALTY * max(crowding - DISTINCT, 0))
            heapq.heappush(queue, (-score, name, number))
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
    if not wording:
        return 0
    common = len(np.intersect1d(own.documents, higher.documents, assume_unique=True))
    fewer, more = sorted((len(own.documents), len(higher.documents)))
    # A narrow kind of event lies inside a broad one, and is less of a repeat for being narrow.
    return float(wording + common / (fewer**0.75 * more**0.25))
