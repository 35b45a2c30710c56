"""The default method: choose articles by coarse cues, and then state their tuples precisely."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from befell.induction.clauses import Longs, Text
from befell.induction.composition import compose, schema_id
from befell.induction.cues import Cues, cue_edges, find_cues, matching_documents
from befell.induction.facts import Facts, find_facts
from befell.induction.graph import make_graph, personalised_pagerank, seeds
from befell.induction.relations import Cast, cast_actors, choose_tuples, draft_tuples
from befell.induction.selection import Proposal, select_schemas
from befell.records.schemas import Cue, Schema

CUES = 25  # of one schema
COVERED = 6  # of these, the first few seed nothing more
MOST_SEEDS = 4000
MOST_DOCUMENTS = 500  # that a schema's tuples are drawn from
LEAST_DOCUMENTS = 5
KEYWORDS = 8


class Evidence(NamedTuple):
    """A corpus at both levels."""

    text: Text
    cues: Cues
    facts: Facts
    least: int  # articles that must state a tuple


def induce(text: Text, library: Sequence[Schema] = ()) -> list[Schema]:
    """The corpus's schemas, the best first."""
    size = len(text.keys)
    least = 2 if size < 1000 else 3
    cues = find_cues(text, max(3, size // 8000))
    evidence = Evidence(text, cues, find_facts(text), least)
    return select_schemas(_proposals(evidence))


def _proposals(evidence: Evidence) -> Iterator[Proposal]:
    graph = make_graph(cue_edges(evidence.cues, 3), normalise=True)
    covered: set[int] = set()
    fresh = (seed for seed in seeds(graph) if seed not in covered)
    for _, seed in zip(range(MOST_SEEDS), fresh, strict=False):
        nodes = personalised_pagerank(graph, seed, CUES)
        covered.update(nodes[:COVERED].tolist())
        if proposal := _propose(evidence, nodes):
            yield proposal


def _propose(evidence: Evidence, nodes: Longs) -> Proposal | None:
    text, cues, facts, least = evidence
    matching = matching_documents(cues, nodes)
    documents = matching[:MOST_DOCUMENTS]
    if len(documents) < LEAST_DOCUMENTS:
        return None
    tuples = choose_tuples(text, facts, documents, least)
    if len(tuples) < 4:
        return None
    cast = cast_actors(text, facts, tuples)
    if len(cast.tuples) < 4 or len({each.frame.verb for each in cast.tuples}) < 3:
        return None
    relations, actors = compose(draft_tuples(text, facts, cast.tuples, documents), cast.actors)
    chosen = tuple(cues.cues[node] for node in nodes)
    score = _score(evidence, cast, len(matching))
    schema = Schema(
        schema_id(chosen[0]),
        "",
        _keywords(chosen),
        round(score, 4),
        len(matching),
        "corpus",
        relations,
        actors,
        chosen,
    )
    DEBUG[schema.id] = DEBUG.pop("last")
    return Proposal(schema, documents)


DEBUG = {}


def _score(evidence: Evidence, cast: Cast, documents: int) -> float:
    text, _, facts, _ = evidence
    coherence = sum(each.typicality for each in cast.tuples[:8]) / 8
    rows = np.concatenate([each.facts for each in cast.tuples])
    past = text.clauses.past[facts.clause[rows]].mean()
    holders = text.clauses.document[facts.clause[rows]]
    arguments = facts.arguments[rows]
    p = text.participants
    named = p.named[arguments]
    pairs = set(
        zip(
            np.broadcast_to(holders[:, None], named.shape)[named].tolist(),
            p.word[arguments][named].tolist(),
        )
    )
    story = max(Counter(word for _, word in pairs).values(), default=0) / len(set(holders.tolist()))
    DEBUG["last"] = f"coh={coherence:.2f} past={past:.2f} story={story:.2f}"
    return float(coherence * np.log(documents) * min(past + 0.4, 1) * (1 - story))


def _keywords(cues: Sequence[Cue]) -> tuple[str, ...]:
    """The words that most of the cues share, the better ranked cues counting more."""
    weights = Counter[str]()
    for rank, cue in enumerate(cues):
        weights[cue.word or cue.verb] += 1 / (rank + 5)
    return tuple(word for word, _ in weights.most_common(KEYWORDS))
