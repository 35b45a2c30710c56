"""Which of the schemas that the seeds gave are kept, and in what order."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from befell.induction.clauses import Longs
from befell.induction.composition import name_of
from befell.records.schemas import Schema

LEAST_SHARED = 0.2  # of their verbs, for one schema to repeat another
REPEATS = 0.7  # the sum of the shares of verbs and of articles that they then have in common


class Proposal(NamedTuple):
    """What ranks a schema. Putting it into words is left until it is known to be kept."""

    id: str
    score: float
    verbs: frozenset[str]
    documents: Longs
    schema: Callable[[], Schema]


def select_schemas(proposals: Iterable[Proposal]) -> list[Schema]:
    """The schemas by falling score and named, less those that repeat a higher one."""
    kept: dict[str, Proposal] = {}
    by_verb: dict[str, list[str]] = defaultdict(list)
    for own in sorted(proposals, key=lambda each: (-each.score, each.id)):
        rivals = {rival for verb in own.verbs for rival in by_verb[verb]}
        if own.id not in kept and not any(_repeats(own, kept[rival]) for rival in rivals):
            kept[own.id] = own
            for verb in own.verbs:
                by_verb[verb].append(own.id)
    return name_schemas(proposal.schema() for proposal in kept.values())


def name_schemas(ranked: Iterable[Schema]) -> list[Schema]:
    """The schemas, each with a name that no higher one has."""
    schemas, names = [], set[str]()
    for schema in ranked:
        name = name_of(schema.relations, schema.actors, names)
        names.add(name)
        schemas.append(schema._replace(name=name))
    return schemas


def _repeats(own: Proposal, higher: Proposal) -> bool:
    """Whether two schemas say much the same, or tell alike of much the same articles."""
    wording = len(own.verbs & higher.verbs) / min(len(own.verbs), len(higher.verbs))
    if wording < LEAST_SHARED:
        return False
    common = len(np.intersect1d(own.documents, higher.documents, assume_unique=True))
    return wording + common / min(len(own.documents), len(higher.documents)) >= REPEATS
