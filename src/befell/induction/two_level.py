"""The default method: choose articles by coarse cues, and then state their tuples precisely."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from befell.induction.casting import Cast, cast_actors
from befell.induction.clauses import Longs, Text
from befell.induction.composition import compose, schema_id
from befell.induction.context import Lemmas, choose_context, find_lemmas
from befell.induction.cues import (
    Cues,
    cue_edges,
    dwelling_documents,
    find_cues,
    matching_documents,
    typical_cues,
)
from befell.induction.drafting import draft_tuples
from befell.induction.facts import Facts, find_facts
from befell.induction.graph import make_graph, personalised_pagerank, seeds
from befell.induction.parts import Scene, find_parts
from befell.induction.prior import recognise
from befell.induction.relations import Candidate, choose_tuples, vary
from befell.induction.selection import Proposal, name_schemas, select_schemas
from befell.induction.slots import Slots
from befell.records.schemas import Cue, Schema

CUES = 25  # of one schema
COVERED = 3  # of these, the first few seed nothing more
MOST_OVERLAP = 0.65  # of its cues or articles with those of one earlier seed
MOST_SEEDS = 8000
MOST_DOCUMENTS = 400  # that a schema's tuples are drawn from
ENOUGH = 100  # close matches, to need no loose ones
LEAST_DOCUMENTS = 6
FEW_FACTS = 1000
LEAST_RELATIONS = 4
LEAST_VERBS = 3
LEAST_APPARENT = 0.13  # the quality before it is discounted for chance
LEAST_APPARENT_IF_SMALL = 0.19  # where few articles make any tuple seem typical
LEAST_QUALITY = 0.075
JUDGED = 6  # the relations by which a schema's quality is measured
SMALL = 10_000  # articles, from which on a corpus speaks for itself
KEYWORDS = 8
COMMON = 1 / 20  # the share of the articles from which a verb may have a schema to itself
PERVASIVE = 1 / 6  # likewise, even though other schemas mention it
LEAST_LEFT_OUT = 0.5  # the score of such a schema
LEADING = 3  # the relations that say what a schema is about


class Evidence(NamedTuple):
    """A corpus at both levels."""

    text: Text
    cues: Cues
    facts: Facts
    slots: Slots
    lemmas: Lemmas


class Tried:
    """The sets of cues or articles that seeds have led to. Most lead where another has been."""

    def __init__(self) -> None:
        self._holders: dict[int, list[int]] = defaultdict(list)
        self._count = 0

    def admit(self, members: list[int]) -> bool:
        """Remember a set, unless an earlier one has most of its members."""
        overlaps = Counter(other for member in members for other in self._holders[member])
        if max(overlaps.values(), default=0) > MOST_OVERLAP * len(members):
            return False
        self._count += 1
        for member in members:
            self._holders[member].append(self._count)
        return True


def induce(text: Text, library: Sequence[Schema] = ()) -> list[Schema]:
    """A corpus's schemas, the best first. A small one may take some from the library."""
    size = len(text.keys)
    cues, facts = find_cues(text, max(2, size // 10_000)), find_facts(text)
    evidence = Evidence(text, cues, facts, Slots(text, facts), find_lemmas(text))
    known = recognise(text, cues, facts, library if size < SMALL else ())
    found = select_schemas(chain(_proposals(evidence), known))
    by_id = {each.id: each for each in (*found, *select_schemas(_left_out(evidence, found)))}
    return name_schemas(sorted(by_id.values(), key=lambda each: -each.score))


def _proposals(evidence: Evidence) -> Iterator[Proposal]:
    graph = make_graph(cue_edges(evidence.cues), normalise=True)
    covered: set[int] = set()
    cue_sets, article_sets = Tried(), Tried()
    for seed in islice((each for each in seeds(graph) if each not in covered), MOST_SEEDS):
        nodes = personalised_pagerank(graph, seed, CUES).tolist()
        covered.update(nodes[:COVERED])
        if not cue_sets.admit(nodes):
            continue
        loosely, closely = matching_documents(evidence.cues, nodes)
        if len(loosely) > ENOUGH and not article_sets.admit(loosely[:ENOUGH].tolist()):
            continue
        # Close matches are the purer, but a rare kind of event may need them all.
        for matching in (closely, loosely)[: 1 + (len(closely) < min(ENOUGH, len(loosely)))]:
            if proposal := _propose(evidence, nodes, matching):
                yield proposal


def _left_out(evidence: Evidence, found: list[Schema]) -> Iterator[Proposal]:
    """Schemas for the common verbs that lack one, from the articles that dwell on them.

    The graph misses a corpus's main subject: where attacks are everywhere, "attack" meets little
    more often than chance has it.
    """
    text, cues, *_ = evidence
    mentioned, told = set[str](), Counter[str]()
    for schema in found:
        verbs = [each.frame.verb for each in schema.relations]
        mentioned.update(verbs, (cue.verb for cue in schema.cues))
        told.update(dict.fromkeys(verbs[:LEADING], schema.documents))
    shares = cues.counts / max(len(text.keys), 1)
    for seed in np.flatnonzero(shares >= COMMON).tolist():
        verb, role, _ = cues.cues[seed]
        if role or (verb in mentioned and shares[seed] < PERVASIVE):
            continue
        matching = dwelling_documents(text, cues.verbs[seed])
        if 2 * told[verb] >= len(matching):
            continue
        nodes = list(dict.fromkeys([seed, *typical_cues(cues, matching)[:CUES]]))
        if (proposal := _propose(evidence, nodes, matching)) and proposal.score >= LEAST_LEFT_OUT:
            yield proposal


def _propose(evidence: Evidence, nodes: list[int], matching: Longs) -> Proposal | None:
    text, cues, facts, *_ = evidence
    documents = matching[:MOST_DOCUMENTS]
    if len(documents) < LEAST_DOCUMENTS:
        return None
    # In a few short articles, two that agree are already a pattern.
    stated = (facts.edges[documents + 1] - facts.edges[documents]).sum()
    candidates = choose_tuples(text, facts, documents, 2 if stated < FEW_FACTS else 3)
    tuples = vary(candidates)
    if len(tuples) < LEAST_RELATIONS or _coherence(tuples) < LEAST_APPARENT:
        return None
    cast = cast_actors(text, facts, tuples, len(documents))
    verbs = frozenset(each.frame.verb for each in cast.tuples)
    if len(cast.tuples) < LEAST_RELATIONS or len(verbs) < LEAST_VERBS:
        return None
    if (quality := _quality(evidence, cast, documents)) < LEAST_QUALITY:
        return None
    chosen = tuple(cues.cues[node] for node in nodes)
    score = float(quality * np.log(len(matching)))
    outline = Schema(
        schema_id(chosen[0]),
        "",
        _keywords(chosen),
        round(score, 4),
        len(matching),
        "corpus",
        (),
        (),
        chosen,
    )
    worded = functools.partial(_word, evidence, outline, cast, candidates, matching)
    return Proposal(outline.id, score, verbs, matching, worded)


def _word(
    evidence: Evidence, outline: Schema, cast: Cast, others: list[Candidate], matching: Longs
) -> Schema:
    text, _, facts, slots, lemmas = evidence
    drafts = draft_tuples(text, facts, cast.tuples, others, matching[:MOST_DOCUMENTS])
    relations, actors = compose(drafts, cast.actors)
    actors = find_parts(Scene(text, facts, slots, matching), cast, actors)
    context, share = choose_context(text, lemmas, matching)
    return outline._replace(
        relations=relations, actors=actors, context=context, context_share=share
    )


def _coherence(tuples: list[Candidate]) -> float:
    return sum(each.typicality for each in tuples[:JUDGED]) / JUDGED


def _quality(evidence: Evidence, cast: Cast, documents: Longs) -> float:
    """How typical the tuples are, discounted where they may be chance, states or a single story.

    Tuples are chosen for being typical, so rare ones seem more so than they are.
    """
    text, _, facts, *_ = evidence
    judged = cast.tuples[:JUDGED]
    past = text.clauses.past[facts.clause[np.concatenate([each.facts for each in judged])]].mean()
    story = facts.stories.longest(documents) / len(documents)
    quality = float(_coherence(judged) * min(past + 0.4, 1) * min(2 - 2 * story, 1))
    support = sum(each.stories for each in judged) / len(judged)
    least = LEAST_APPARENT if len(text.keys) >= SMALL else LEAST_APPARENT_IF_SMALL
    return quality * support / (support + 4) if quality >= least else 0


def _keywords(cues: Sequence[Cue]) -> tuple[str, ...]:
    """The words that most of the cues share, the better ranked cues counting more."""
    weights: dict[str, float] = defaultdict(float)
    for rank, cue in enumerate(cues):
        weights[cue.word or cue.verb] += 1 / (rank + 5)
    return tuple(sorted(weights, key=lambda word: -weights[word])[:KEYWORDS])
