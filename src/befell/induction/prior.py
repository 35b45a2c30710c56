"""The bundled library as a prior: schemas that a small corpus bears out but couldn't induce."""

import functools
from collections.abc import Iterator, Sequence

import numpy as np

from befell.induction.clauses import Longs, Text, ranges
from befell.induction.cues import Cues, matching_documents
from befell.induction.drafting import cite, first_mentions
from befell.induction.facts import Facts
from befell.induction.selection import Proposal
from befell.records.schemas import Relation, Schema

LEAST_DOCUMENTS = 4  # that state two of a schema's verbs in its own tuples
LEAST_BORNE_OUT = 0.4  # the share of its tuples that those articles state


def recognise(
    text: Text, cues: Cues, facts: Facts, library: Sequence[Schema]
) -> Iterator[Proposal]:
    """The library's schemas that occur in a corpus, with its own counts and examples."""
    frame_numbers = {frame: number for number, frame in enumerate(facts.frames)}
    for schema in library:
        matching = matching_documents(
            cues, [cues.numbers.get(cue, -1) for cue in schema.cues]
        ).loosely
        if len(matching) < LEAST_DOCUMENTS:
            continue
        rows = ranges(facts.edges[matching], facts.edges[matching + 1])
        frames = facts.frame[rows]
        stating = [
            _stating(text, facts, rows[frames == frame_numbers.get(each.frame, -1)], each)
            for each in schema.relations
        ]
        firsts = first_mentions(text, facts, stating, matching)
        verbs = np.array([each.frame.verb for each in schema.relations])
        telling = sum((firsts[verbs == verb] >= 0).any(axis=0) for verb in set(verbs)) >= 2
        documents, firsts = matching[telling], firsts[:, telling]
        borne_out = float((firsts >= 0).any(axis=1).mean())
        if len(documents) < LEAST_DOCUMENTS or borne_out < LEAST_BORNE_OUT:
            continue
        # A score is a schema's quality times the logarithm of its number of articles.
        score = float(schema.score * borne_out * np.log(len(matching)) / np.log(schema.documents))
        relations = tuple(
            each._replace(documents=int((starts >= 0).sum()), example=cite(text, starts, documents))
            for each, starts in zip(schema.relations, firsts, strict=True)
        )
        local = functools.partial(
            schema._replace, score=round(score, 4), documents=len(documents), relations=relations
        )
        yield Proposal(schema.id, score, frozenset(verbs.tolist()), matching, local)


def _stating(text: Text, facts: Facts, rows: Longs, relation: Relation) -> Longs:
    """Those of a frame's facts whose arguments have the heads or types that the relation needs."""
    for side, views in enumerate(relation.needs):
        if views:
            arguments = facts.arguments[rows, side]
            words = [text.number(each) or -1 for each in views]
            types = [text.number(each.strip("<>")) or -1 for each in views if each[0] == "<"]
            fits = np.isin(text.participants.word[arguments], words)
            rows = rows[
                (arguments >= 0) & (fits | np.isin(text.participants.type[arguments], types))
            ]
    return rows
