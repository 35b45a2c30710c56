"""The second level: the whole tuples that set a schema's articles apart from the rest."""

from collections import Counter
from itertools import islice
from statistics import mode
from typing import NamedTuple

import numpy as np

from befell.induction.clauses import Longs, Text, distinct, ranges
from befell.induction.facts import Facts, Kind
from befell.induction.words import (
    ANYTHING,
    COMPELLING,
    LIGHT_VERBS,
    LOCATIVES,
    NAMING,
    WHOLE_WITH_PEOPLE,
)
from befell.language.wordnet import hypernyms
from befell.records.schemas import Frame

LEAST_LIFT = 3.5  # of an anchor in a schema's articles over the others
LEAST_SHARE = 0.015  # of those articles, that state a tuple
LEAST_POOLED = 0.25  # an anchor's typicality, beside the best of its frame
LEAST_TYPICALITY = 0.2  # a tuple's, beside the third best
MOST_ANCHORS = 200
MOST_FRAMES = 30
MOST_CANDIDATES = 18
MOST_PER_VERB = 2


class Candidate(NamedTuple):
    """A tuple, as the facts that state it with both arguments."""

    frame: Frame
    facts: Longs
    kinds: tuple[Kind, Kind]
    heads: tuple[str, str]  # the commonest noun of each argument that is a thing
    side: int  # of its anchors
    stories: int
    confidence: float  # the share of the corpus's articles with its anchor that are the schema's
    typicality: float  # the geometric mean of that and the share of the schema's that have it


class Anchor(NamedTuple):
    """An anchor that is over-represented in a schema's articles."""

    number: int
    frame: int
    side: int
    kind: int
    stories: int  # of the schema's
    overall: int  # of the corpus's
    typicality: float


class Fact(NamedTuple):
    """One row of the facts. Each list has a value for either argument."""

    row: int
    story: int
    anchors: list[int]
    kinds: list[int]
    words: list[int]


def choose_tuples(text: Text, facts: Facts, documents: Longs, least: int) -> list[Candidate]:
    """The typical tuples of these articles, each stated in at least `least` of their stories."""
    rows = ranges(facts.edges[documents], facts.edges[documents + 1])
    size = len(distinct(facts.story[rows]))
    least = max(least, round(LEAST_SHARE * size))
    if not (anchors := _typical_anchors(facts, rows, size)):
        return []
    by_frame: dict[int, list[Anchor]] = {}
    for anchor in anchors:
        by_frame.setdefault(anchor.frame, []).append(anchor)
    chosen = dict(islice(by_frame.items(), MOST_FRAMES))
    leading = [each.number for own in chosen.values() for each in own if each.side == own[0].side]
    rows = rows[np.isin(facts.anchors[rows], leading, kind="table").any(axis=1)]
    stated: dict[int, list[Fact]] = {frame: [] for frame in chosen}
    arguments = facts.arguments[rows]
    columns = (facts.anchors[rows], facts.kinds[arguments], text.participants.word[arguments])
    lists = (each.tolist() for each in (facts.frame[rows], rows, facts.story[rows], *columns))
    for frame, *fact in zip(*lists, strict=True):
        stated[frame].append(Fact._make(fact))
    typical = {anchor.number for anchor in anchors}
    found = (
        _candidate(text, facts, own, stated[frame], typical, size) for frame, own in chosen.items()
    )
    supported = (each for each in found if each and each.stories >= least)
    return sorted(supported, key=lambda each: -each.typicality)


def _candidate(
    text: Text,
    facts: Facts,
    anchors: list[Anchor],
    stated: list[Fact],
    typical: set[int],
    size: int,
) -> Candidate | None:
    """The tuple of a frame's best anchor, pooled with the like ones: pass a bill, or a law."""
    best = anchors[0]
    frame = facts.frames[best.frame]
    pooled = {
        each.number: each
        for each in anchors
        if (each.side, each.kind) == (best.side, best.kind)
        and each.typicality >= LEAST_POOLED * best.typicality
    }
    own = [fact for fact in stated if fact.anchors[best.side] in pooled]
    # A light verb takes its meaning from its nouns, so both must be typical.
    whole = _complete(own, 1 - best.side, typical if frame.verb in LIGHT_VERBS else None)
    if not whole or not _is_whole(
        frame, kinds := (Kind(whole[0].kinds[0]), Kind(whole[0].kinds[1]))
    ):
        return None
    first, second = (
        text.strings[mode(fact.words[side] for fact in whole) * (kind == Kind.THING)]
        for side, kind in enumerate(kinds)
    )
    rows = np.array([fact.row for fact in whole])
    stories, seen = (len({fact.story for fact in each}) for each in (whole, own))
    documents = distinct(facts.document[rows])
    support = min(stories, len(documents) - facts.stories.longest(documents) + 1)
    confidence = sum(each.stories for each in pooled.values()) / (
        sum(each.overall for each in pooled.values()) + 2
    )
    typicality = (confidence * max(support * (1 + seen / stories) - 2, 0) / 2 / size) ** 0.5
    return Candidate(
        frame, rows, kinds, (first, second), best.side, support, confidence, typicality
    )


def are_kin(one: str, other: str, pos: str) -> bool:
    """Whether two words are the same or synonyms, or one names a kind of the other."""
    return one in hypernyms(other, pos) or other in hypernyms(one, pos)


def _typical_anchors(facts: Facts, rows: Longs, size: int) -> list[Anchor]:
    total = len(facts.edges) - 1
    pairs = facts.anchors[rows].astype(np.int64) * total + facts.story[rows, None]
    stated, firsts = np.unique(pairs, return_index=True)
    numbers, starts, counts = np.unique(stated // total, return_index=True, return_counts=True)
    overall = np.maximum(facts.anchor_stories[numbers], counts)
    lift = counts / size / ((overall - counts + 1) / (total - size + 1))
    typicality = (counts - 1) / np.sqrt(overall)
    good = np.flatnonzero((numbers > 0) & (counts > 1) & (lift >= LEAST_LIFT))
    good = good[np.argsort(-typicality[good], kind="stable")[:MOST_ANCHORS]]
    example, sides = np.divmod(firsts[starts[good]], 2)
    kinds = facts.kinds[facts.arguments[rows[example], sides]]
    frames = facts.frame[rows[example]]
    columns = (numbers[good], frames, sides, kinds, counts[good], overall[good], typicality[good])
    return list(map(Anchor._make, zip(*(each.tolist() for each in columns), strict=True)))


def _complete(stated: list[Fact], side: int, allowed: set[int] | None) -> list[Fact]:
    """The facts whose argument on this side is of the usual kind; none if nothing is usual."""
    stated = [fact for fact in stated if fact.anchors[side]]
    if not stated:
        return []
    kind = mode(fact.kinds[side] for fact in stated)
    usual = [fact for fact in stated if fact.kinds[side] == kind]
    if kind == Kind.THING:
        counts = Counter(anchor for anchor, _ in {(f.anchors[side], f.story) for f in usual})
        least = max(2, max(counts.values()) / 10)
        recurring = {anchor for anchor, count in counts.items() if count >= least}
        recurring &= recurring if allowed is None else allowed
        usual = [fact for fact in usual if fact.anchors[side] in recurring]
    return usual if 3 * len(usual) >= len(stated) else []


def _is_whole(frame: Frame, kinds: tuple[Kind, Kind]) -> bool:
    """Whether a tuple can be a whole statement. Anything at all may happen "in" a time."""
    verb, first, second, noun = frame
    if kinds[0] in (Kind.TIME, Kind.QUANTITY) or noun in ANYTHING:
        return False
    if kinds[1] == Kind.TIME:
        return second in ("object", "to") and verb not in LIGHT_VERBS - {"serve"}
    if second == "complement" and (first == "object" or kinds[1] != Kind.THING):
        return verb in NAMING and first == "object"
    someone = second == "object" and kinds[1] == Kind.AGENT
    return not (someone and verb in COMPELLING | LIGHT_VERBS - WHOLE_WITH_PEOPLE)


def vary(ranked: list[Candidate]) -> list[Candidate]:
    """The best tuples, without too many of one verb or too many that only say where."""
    kept, used = [], Counter[str]()
    for each in ranked:
        marks = [each.frame.verb]
        marks += ["<where>"] * (each.frame.second in LOCATIVES and each.kinds[1] == Kind.PLACE)
        typical = each.typicality >= LEAST_TYPICALITY * ranked[:3][-1].typicality
        if typical and all(used[mark] < MOST_PER_VERB for mark in marks):
            kept.append(each)
            used.update(marks)
    return kept[:MOST_CANDIDATES]
