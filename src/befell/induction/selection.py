"""Which of the schemas that the seeds gave are kept, and in what order."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from befell.induction.clauses import Longs
from befell.induction.composition import name_of
from befell.records.schemas import Schema


class Proposal(NamedTuple):
    """A schema without its name, and the articles that it was drawn from."""

    schema: Schema
    documents: Longs


def select_schemas(proposals: Iterable[Proposal]) -> list[Schema]:
    """The schemas by falling score and named, less those that repeat a higher one."""
    kept: list[tuple[Proposal, set[str]]] = []
    for proposal in sorted(proposals, key=lambda each: (-each.schema.score, each.schema.id)):
        verbs = {relation.frame.verb for relation in proposal.schema.relations}
        if not any(_repeats(proposal, verbs, *higher) for higher in kept):
            kept.append((proposal, verbs))
    return name_schemas(proposal.schema for proposal, _ in kept)


def name_schemas(ranked: Iterable[Schema]) -> list[Schema]:
    """The schemas, each with a name that no higher one has."""
    schemas, names = [], set[str]()
    for schema in ranked:
        name = name_of(schema.relations, schema.actors, names)
        names.add(name)
        schemas.append(schema._replace(name=name))
    return schemas


def _repeats(own: Proposal, verbs: set[str], higher: Proposal, its_verbs: set[str]) -> bool:
    """Whether two schemas say much the same, or tell alike of much the same articles."""
    if own.schema.id == higher.schema.id:
        return True
    wording = len(verbs & its_verbs) / min(len(verbs), len(its_verbs))
    if wording < 0.2:
        return False
    common = len(np.intersect1d(own.documents, higher.documents, assume_unique=True))
    articles = common / max(min(len(own.documents), len(higher.documents)), 1)
    return wording + articles >= 0.7
