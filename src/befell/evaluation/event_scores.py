"""Score found events against labelled ones.

A trigger is right if it overlaps a labelled one of its type. An argument is right if its trigger
is, its role is the same, and its head ends within the labelled span. Both are paired one to one.
This is more lenient than ACE's exact offsets. Types and roles that are never labelled don't count.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from befell.ace.labels import EventLabel, Extent, Labels
from befell.evaluation.rates import percent, rates, ratio
from befell.records.documents import Json
from befell.records.events import ATTRIBUTES

Match = tuple[EventLabel, EventLabel]


def score_events(gold: Sequence[Labels], found: Sequence[list[EventLabel]]) -> Json:
    """Figures for triggers and arguments, and for the attributes and clusters that are labelled."""
    every = [event for labels in gold for event in labels.events]
    types = {event.type for event in every}
    roles = {argument.role for event in every for argument in event.arguments or ()}
    wanted: list[EventLabel] = []
    offered: list[EventLabel] = []
    matches: list[Match] = []
    links: Counter[tuple[bool, bool]] = Counter()
    for (events, ranges), guesses in zip(gold, found, strict=True):
        ours, theirs = (_scored(side, ranges, types, roles) for side in (events, guesses))
        matched = _match_triggers(ours, theirs)
        wanted += ours
        offered += theirs
        matches += matched
        clusters = [(g.cluster, p.cluster) for g, p in matched if g.cluster is not None]
        links.update((a == c, b == d) for (a, b), (c, d) in combinations(clusters, 2))
    by_type = _class_f1(*([e.type for e in s] for s in ([g for g, _ in matches], offered, wanted)))
    result = {
        "trigger": _counted(len(matches), len(offered), len(wanted)),
        "argument": _counted(
            sum(_right_arguments(*match) for match in matches),
            *(sum(len(event.arguments or ()) for event in side) for side in (offered, wanted)),
        ),
        "trigger_macro_f1": _mean(by_type),
        "trigger_f1_by_type": {name: percent(value) for name, value in by_type.items()},
    }
    if names := [name for name in ATTRIBUTES if any(name in e.attributes for e in wanted)]:
        result["attributes"] = {name: _attribute(name, matches) for name in names}
    if any(event.cluster is not None for event in wanted):
        right = links[True, True]
        result["cluster_pairs"] = _counted(
            right, right + links[False, True], right + links[True, False]
        )
    return result


def _overlap(one: Extent, other: Extent) -> float:
    """Characters in common, as a share of the joint extent."""
    common = min(one[1], other[1]) - max(one[0], other[0])
    return max(common, 0) / (max(one[1], other[1]) - min(one[0], other[0]))


def _scored(
    events: list[EventLabel], ranges: list[Extent] | None, types: set[str], roles: set[str]
) -> list[EventLabel]:
    def labelled(extent: Extent) -> bool:
        return ranges is None or any(_overlap(extent, each) for each in ranges)

    return [
        e._replace(arguments=[a for a in e.arguments or () if a.role in roles and labelled(a.head)])
        for e in events
        if e.type in types and labelled(e.trigger)
    ]


def _match(edges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A largest one-to-one subset of the edges, trying earlier ones first."""
    options: dict[int, list[int]] = {}
    owner: dict[int, int] = {}
    for left, right in edges:
        options.setdefault(left, []).append(right)
        if right not in owner and left not in owner.values():
            owner[right] = left

    def place(left: int, seen: set[int]) -> bool:
        for right in options[left]:
            if right not in seen:
                seen.add(right)
                if right not in owner or place(owner[right], seen):
                    owner[right] = left
                    return True
        return False

    for left in sorted(options.keys() - owner.values()):
        place(left, set())
    return [(left, right) for right, left in owner.items()]


def _right_arguments(gold: EventLabel, guess: EventLabel) -> int:
    edges = [
        (i, j)
        for i, g in enumerate(gold.arguments or ())
        for j, p in enumerate(guess.arguments or ())
        if g.role == p.role and g.span[0] < p.head[1] <= g.span[1]
    ]
    return len(_match(edges))


def _match_triggers(gold: list[EventLabel], found: list[EventLabel]) -> list[Match]:
    """Prefer the closest spans, and among equals the most right arguments."""
    ranked = sorted(
        (-share, -_right_arguments(g, p), i, j)
        for i, g in enumerate(gold)
        for j, p in enumerate(found)
        if g.type == p.type and (share := _overlap(g.trigger, p.trigger))
    )
    return [(gold[i], found[j]) for i, j in _match([(i, j) for _, _, i, j in ranked])]


def _counted(right: int, predicted: int, gold: int) -> Json:
    counts = {"gold": gold, "predicted": predicted}
    return rates(ratio(right, predicted), ratio(right, gold)) | counts


def _class_f1(right: list[str], predicted: list[str], gold: list[str]) -> dict[str, float]:
    hits, sizes = Counter(right), Counter(predicted + gold)
    return {name: 2 * hits[name] / sizes[name] for name in sorted(set(gold))}


def _mean(scores: dict[str, float]) -> float:
    return percent(ratio(sum(scores.values()), len(scores)))


def _attribute(name: str, matches: list[Match]) -> Json:
    values = [(g.attributes[name], p.attributes[name]) for g, p in matches if name in g.attributes]
    right, gold = [g for g, p in values if g == p], [g for g, _ in values]
    return {
        "accuracy": percent(ratio(len(right), len(gold))),
        "macro_f1": _mean(_class_f1(right, [p for _, p in values], gold)),
        "gold": dict(Counter(gold).most_common()),
    }
