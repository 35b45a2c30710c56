"""The second level: inside a schema's articles, its whole tuples and who their arguments are."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from befell.induction.actors import Pair, merge_actors
from befell.induction.clauses import Floats, Ints, Longs, Text, ranges
from befell.induction.composition import Draft, Fillers, lateness
from befell.induction.facts import Facts, Kind, frame_of
from befell.induction.words import ANYONE, LOCATIVES
from befell.records.schemas import Citation, Frame

LEAST_LIFT = 3.0  # of an anchor in a schema's articles over the corpus
LEAST_SHARE = 0.02  # of the articles that state a tuple
MOST_ANCHORS = 60
MOST_CANDIDATES = 16
MOST_RELATIONS = 10
MOST_PER_VERB = 2
LEAST_TYPICALITY = 0.15  # of a tuple, beside the second best
LEAST_EQUALITY = 0.25  # the share of articles with two tuples in which their arguments corefer
LEAST_LIKENESS = 0.5  # the cosine of two slots' words


class Candidate(NamedTuple):
    """A tuple, as the facts that state it with both arguments."""

    frame: Frame
    facts: Longs
    kinds: tuple[Kind, Kind]
    documents: int
    confidence: float  # the share of the corpus's articles with its anchor that are the schema's
    typicality: float  # the geometric mean of that and the share of the schema's that have it


class Cast(NamedTuple):
    """Tuples by falling typicality, with each slot's actor."""

    tuples: list[Candidate]
    actors: list[int]


def choose_tuples(text: Text, facts: Facts, documents: Longs, least: int) -> list[Candidate]:
    """The tuples that set these articles apart, each stated by at least `least` of them."""
    rows = ranges(facts.edges[documents], facts.edges[documents + 1])
    holder = text.clauses.document[facts.clause[rows]]
    local = facts.anchors[rows]
    stated, firsts = np.unique(
        local.astype(np.int64) * len(text.keys) + holder[:, None], return_index=True
    )
    anchors, starts, counts = np.unique(
        stated // len(text.keys), return_index=True, return_counts=True
    )
    overall = np.maximum(facts.anchor_documents[anchors], 1)
    lift = counts / overall * len(text.keys) / len(documents)
    least = max(least, round(LEAST_SHARE * len(documents)))
    good = np.flatnonzero((anchors > 0) & (counts >= max(least // 2, 2)) & (lift >= LEAST_LIFT))
    good = good[np.argsort(-(counts[good] - 1) / np.sqrt(overall[good]), kind="stable")]
    example, sides = np.divmod(firsts[starts[good]], 2)
    frames = facts.frame[rows[example]]
    kinds = facts.kinds[facts.arguments[rows[example], sides]]
    local_frames = facts.frame[rows]
    found: dict[int, Candidate] = {}
    for frame, side, kind in np.stack([frames, sides, kinds], axis=1)[:MOST_ANCHORS].tolist():
        if frame in found:
            continue
        pooled = good[(frames == frame) & (sides == side) & (kinds == kind)]
        own = rows[local_frames == frame]
        own = own[np.isin(facts.anchors[own, side], anchors[pooled])]
        whole, other = _complete(text, facts, own, 1 - side)
        support, seen = (len(np.unique(_holders(text, facts, each))) for each in (whole, own))
        pair = (other, Kind(kind)) if side else (Kind(kind), other)
        wording = frame_of(text, facts, frame)
        if support >= least and _is_informative(wording, pair):
            confidence = counts[pooled].sum() / (overall[pooled].sum() + 2)
            typicality = np.sqrt(confidence * (support + seen) / 2 / len(documents))
            found[frame] = Candidate(wording, whole, pair, support, confidence, typicality)
    return _varied(sorted(found.values(), key=lambda each: -each.typicality))


def _holders(text: Text, facts: Facts, rows: Longs) -> Ints:
    return text.clauses.document[facts.clause[rows]]


def _complete(text: Text, facts: Facts, rows: Longs, side: int) -> tuple[Longs, Kind]:
    """The facts whose argument on this side is of the usual kind; none if nothing is usual."""
    rows = rows[facts.anchors[rows, side] > 0]
    kinds = facts.kinds[facts.arguments[rows, side]]
    kind = Kind(np.bincount(kinds, minlength=1).argmax())
    usual = rows[kinds == kind]
    if kind == Kind.THING:
        pairs = np.unique(
            facts.anchors[usual, side].astype(np.int64) * len(text.keys)
            + _holders(text, facts, usual)
        )
        anchors, counts = np.unique(pairs // len(text.keys), return_counts=True)
        recurring = anchors[counts >= max(2, counts.max(initial=0) / 10)]
        usual = usual[np.isin(facts.anchors[usual, side], recurring)]
    return (usual if 3 * len(usual) >= len(rows) else usual[:0]), kind


def _is_informative(frame: Frame, kinds: tuple[Kind, Kind]) -> bool:
    """A time or number acts on nothing, and anything may happen "in" a time."""
    if kinds[0] in (Kind.TIME, Kind.QUANTITY):
        return False
    return kinds[1] != Kind.TIME or frame.second in ("object", "to")


def _varied(ranked: list[Candidate]) -> list[Candidate]:
    """The typical tuples, without too many of one verb or too many that only say where."""
    kept, used = [], Counter[str]()
    for each in ranked:
        marks = [each.frame.verb]
        marks += ["<where>"] * (each.frame.second in LOCATIVES and each.kinds[1] == Kind.PLACE)
        typical = each.typicality >= LEAST_TYPICALITY * ranked[:2][-1].typicality
        if typical and all(used[mark] < MOST_PER_VERB for mark in marks):
            kept.append(each)
            used.update(marks)
    return kept[:MOST_CANDIDATES]


def cast_actors(text: Text, facts: Facts, tuples: list[Candidate]) -> Cast:
    """Merge the tuples' arguments, and keep the best tuples that shared actors hold together."""
    equal, distinct = _compare_slots(text, facts, tuples)
    kinds = [kind for each in tuples for kind in each.kinds]
    actors = merge_actors([each.frame.wording for each in tuples], kinds, equal, distinct)
    pairs = [set(actors[slot : slot + 2]) for slot in range(0, len(actors), 2)]
    groups = [_connected(pairs, first) for first in range(min(len(pairs), 3))]
    best = max(groups, key=lambda group: sum(tuples[number].typicality for number in group))
    return Cast([tuples[n] for n in best], [actors[2 * n + side] for n in best for side in (0, 1)])


def _connected(pairs: list[set[int]], first: int) -> list[int]:
    """Grow from one tuple, always by the best that shares an actor with those so far."""
    chosen, actors = [first], set(pairs[first])
    while len(chosen) < MOST_RELATIONS:
        joining = [n for n, pair in enumerate(pairs) if n not in chosen and pair & actors]
        if not joining:
            break
        chosen.append(joining[0])
        actors |= pairs[joining[0]]
    return sorted(chosen)


def _compare_slots(
    text: Text, facts: Facts, tuples: list[Candidate]
) -> tuple[list[Pair], list[Pair]]:
    """The slots that seem to have one actor, the surest first, and those that clearly don't."""
    participants = text.participants
    fillers = [facts.arguments[each.facts, side] for each in tuples for side in (0, 1)]
    slot = np.repeat(np.arange(len(fillers)), list(map(len, fillers)))
    rows = np.concatenate(fillers)
    holder = text.clauses.document[participants.clause[rows]].astype(np.int64)

    def overlap(things: Longs | Ints, counted: np.ndarray, *, once: bool) -> Floats:
        distinct, column = np.unique(things[counted], return_inverse=True)
        table = np.zeros((len(fillers), len(distinct)))
        np.add.at(table, (slot[counted], column), 1)
        table = np.minimum(table, 1) if once else table
        return table @ table.T

    cluster, word = participants.cluster[rows], participants.word[rows]
    together = overlap(holder, holder >= 0, once=True)
    same = overlap((holder << 32) + cluster, cluster >= 0, once=True)
    equality = same / (together + 2)
    # Victims and killers are both men, but "people" are seldom the ones who act.
    vague = [text.number(each) for each in ANYONE - {"people"}]
    products = overlap(word, (word > 0) & ~np.isin(word, vague), once=False)
    norms = np.sqrt(np.diag(products) + 1)
    likeness = products / np.outer(norms, norms)
    affinity = np.triu(np.maximum(equality / LEAST_EQUALITY, likeness / LEAST_LIKENESS), 1)
    equal = np.argwhere(affinity >= 1)[np.argsort(-affinity[affinity >= 1], kind="stable")]
    distinct = np.argwhere(np.triu((together >= 5) & (affinity < 0.3), 1))
    return [(a, b) for a, b in equal.tolist()], [(a, b) for a, b in distinct.tolist()]


def draft_tuples(text: Text, facts: Facts, tuples: list[Candidate], ranking: Longs) -> list[Draft]:
    """The tuples in words. Each cites the best ranked article that states it."""
    participants = text.participants
    words = np.unique(participants.word[np.concatenate([facts.arguments[t.facts] for t in tuples])])
    firsts = np.full((len(tuples), len(ranking)), np.nan)
    by_number = np.argsort(ranking)
    for number, each in enumerate(tuples):
        place = by_number[np.searchsorted(ranking[by_number], _holders(text, facts, each.facts))]
        np.fmin.at(firsts[number], place, text.clauses.start[facts.clause[each.facts]])
    order = lateness((firsts[:, None] < firsts[None]).sum(axis=2))
    drafts = []
    for each, starts, late in zip(tuples, firsts, order, strict=True):
        best = np.flatnonzero(starts >= 0)[0]
        example = Citation(int(text.keys[ranking[best]]), int(starts[best]))
        slots = (_fillers(text, facts, each, 0, words), _fillers(text, facts, each, 1, words))
        drafts.append(
            Draft(each.frame, slots, each.documents, float(each.confidence), late, (), example)
        )
    return drafts


def _fillers(text: Text, facts: Facts, chosen: Candidate, side: int, words: Ints) -> Fillers:
    participants, strings = text.participants, text.strings
    rows = facts.arguments[chosen.facts, side]
    columns = (_holders(text, facts, chosen.facts), *(c[rows] for c in participants[2:5]))
    seen = sorted(set(zip(*(column.tolist() for column in columns), strict=True)))
    slot = 2 * facts.frame[chosen.facts[0]] + side
    attested = facts.attested.indices[slice(*facts.attested.indptr[slot : slot + 2])]
    return Fillers(
        chosen.kinds[side],
        Counter(strings[kind] for _, _, kind, _ in seen),
        Counter(strings[word] for _, word, _, named in seen if word and not named),
        Counter(strings[word] for _, word, _, named in seen if word and named),
        frozenset(strings[word] for word in np.intersect1d(attested, words, True).tolist()),
    )
