"""Ahn's fourth stage: which mentions in a document are of one occurrence."""

from collections.abc import Sequence

import numpy as np

from befell.ace.features import Examples, Indices, make_examples
from befell.ace.network import Network
from befell.ace.paths import find_paths
from befell.ace.tokens import Tokens
from befell.language.parser.hashing import hash_strings
from befell.records.events import Event, Filler

ANTECEDENTS = 6  # earlier mentions of its type that a mention is compared with
LEAST_SHARE = 0.42
ROLES = 4  # that are compared one by one
NEARBY = 2  # sentences; the labels show no more, so a link from further off needs other grounds
AROUND = np.array([*range(-8, 0), *range(1, 9)])
POINTING = frozenset(["the", "this", "that", "these", "those"])
TEMPLATES = """
stem+stem0 word+word0 same_stem+gap same_stem+type tag+tag0 tag+determiner tag+determiner+tag0
tag0+determiner0+determiner shared+clashes shared+clashes+gap shared+clashes+same_stem type+shared
type+clashes type+gap gap+rank rank+same_stem+clashes status+status0 tense+tense0 path+gap
modifier+modifier0 tag+bare+gap same_stem+tag+tag0 bare+bare0+gap echoes+gap likeness+gap
same_modifier+same_stem overlap+gap type+status+status0 same_stem+same_number+gap
"""


def find_antecedents(events: Sequence[Event]) -> Indices:
    """Rows of a mention, an earlier one of its type, and how many of that type lie between."""
    seen: dict[str, list[int]] = {}
    pairs = []
    for position, event in enumerate(events):
        earlier = seen.setdefault(event.type, [])
        pairs += [
            (position, old, rank) for rank, old in enumerate(earlier[: -ANTECEDENTS - 1 : -1])
        ]
        earlier.append(position)
    return np.array(pairs, np.intp).reshape(-1, 3)


def find_clusters(tokens: Tokens, events: Sequence[Event], network: Network) -> list[int]:
    """Each mention joins the cluster that is likeliest on average, unless their facts conflict."""
    pairs = find_antecedents(events)
    compared: dict[int, list[tuple[int, float]]] = {}
    if len(pairs):
        shares = network.predict(pair_examples(tokens, events, pairs))[0][:, 0]
        for (position, old, _), share in zip(pairs.tolist(), shares.tolist(), strict=True):
            grounded = _is_grounded(tokens, events[position], events[old])
            compared.setdefault(position, []).append((old, share * grounded))
    clusters: list[int] = []
    facts: list[list[Filler]] = []  # by cluster: the first arguments given for each role
    for position, event in enumerate(events):
        votes: dict[int, list[float]] = {}
        for old, share in compared.get(position, ()):
            votes.setdefault(clusters[old], []).append(share)
        # A cluster's best link counts as much as all its others, which may lie far back.
        ranked = sorted(((max(v) + sum(v) / len(v)) / 2, cluster) for cluster, v in votes.items())
        joinable = (
            cluster
            for share, cluster in reversed(ranked)
            if share >= LEAST_SHARE
            and not _dates_differ(event.arguments, facts[cluster])
            and not _people_differ(tokens, event.arguments, facts[cluster])
        )
        clusters.append(cluster := next(joinable, len(facts)))
        if cluster == len(facts):
            facts.append([])
        known = {filler.role for filler in facts[cluster]}
        facts[cluster] += [filler for filler in event.arguments if filler.role not in known]
    return clusters


def _is_grounded(tokens: Tokens, event: Event, old: Event) -> bool:
    """Whether two mentions are near, share an argument, or the later one points back.

    "Three murders" are never one "slaying", however near.
    """
    parse, trigger = tokens.parse, event.trigger
    counted = parse.tags[old.trigger] == "NNS" and tokens.number[old.trigger] != tokens.none
    if counted and parse.tags[trigger] == "NN":
        return False
    return (
        parse.sentence_of[trigger] - parse.sentence_of[old.trigger] <= NEARBY
        or any(is_same(new, other) for new in event.arguments for other in old.arguments)
        or (parse.pos[trigger] == "NOUN" and parse.lowers[parse.lefts[trigger]] in POINTING)
    )


def is_same(one: Filler, other: Filler) -> bool:
    """Whether two arguments are one entity or time."""
    if one.time and other.time:
        return one.time.value == other.time.value
    return one.name == other.name or (one.entity is not None and one.entity == other.entity)


def _people_differ(tokens: Tokens, new: Sequence[Filler], known: Sequence[Filler]) -> bool:
    """Whether both sides fill a role with named people, and share no word of a name."""
    ours, theirs = _names_by_role(tokens, new), _names_by_role(tokens, known)
    return any(ours[role].isdisjoint(theirs[role]) for role in ours.keys() & theirs.keys())


def _names_by_role(tokens: Tokens, fillers: Sequence[Filler]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for filler in fillers:
        if filler.type == "person" and tokens.parse.tags[filler.head] == "NNP":
            names.setdefault(filler.role, set()).update(filler.name.split())
    return names


def _dates_differ(new: Sequence[Filler], known: Sequence[Filler]) -> bool:
    """Whether both sides are dated, and no two of their dates overlap."""
    ours, theirs = (
        [(t.earliest, t.latest) for f in side if (t := f.time) and t.earliest and t.latest]
        for side in (new, known)
    )
    overlaps = [a <= d and c <= b for a, b in ours for c, d in theirs]
    return bool(overlaps) and not any(overlaps)


def pair_examples(t: Tokens, events: Sequence[Event], pairs: Indices) -> Examples:
    """How the two mentions of each pair are worded, and how their arguments agree."""
    new, old, rank = pairs.T
    triggers = np.array([event.trigger for event in events])
    at, at0 = triggers[new], triggers[old]
    stems = t.stem[triggers]
    labels = [text for event in events for text in (event.type, event.status, event.tense)]
    types, statuses, tenses = hash_strings(labels).reshape(-1, 3).T
    bare = np.array([not event.arguments for event in events])
    agreements = [_agreement(events[a], events[b]) for a, b in pairs[:, :2].tolist()]
    shared, clashes, counts, overlap = np.array([figures for figures, _ in agreements]).T
    roles = hash_strings([role for _, some in agreements for role in some]).reshape(-1, ROLES)
    gap = np.minimum(t.sentence[at] - t.sentence[at0], NEARBY)
    atoms = {
        "type": types[new],
        "gap": gap,
        "rank": np.minimum(rank, 2),
        "same_stem": stems[new] == stems[old],
        "shared": shared,
        "clashes": clashes,
        "counts": counts,
        "overlap": overlap,
        "same_number": t.tag[at] == t.tag[at0],
        "same_modifier": (t.lemma[t.modifier[at]] == t.lemma[t.modifier[at0]])
        + 2 * (t.modifier[at] != t.none)
        + 4 * (t.modifier[at0] != t.none),
        "path": find_paths(t, at, at0, np.zeros(t.none + 1, np.bool_)).spell(t.dep) * (gap == 0),
    }
    for suffix, which, token in ("", new, at), ("0", old, at0):
        atoms |= {
            f"stem{suffix}": stems[which],
            f"word{suffix}": t.word[token],
            f"tag{suffix}": t.tag[token],
            f"dep{suffix}": t.dep[token],
            f"determiner{suffix}": t.word[t.determiner[token]],
            f"modifier{suffix}": t.lemma[t.modifier[token]],
            f"adverb{suffix}": t.word[t.adverb[token]],
            f"status{suffix}": statuses[which],
            f"tense{suffix}": tenses[which],
            f"governor{suffix}": t.lemma[t.governor[token]],
            f"before{suffix}": t.word[t.before[token]],
            f"bare{suffix}": bare[which],
        }
    near, near0 = (t.lemma[t.window(token, AROUND)] for token in (at, at0))
    content = t.content[t.window(at, AROUND)] & (gap > 0)[:, None]
    atoms["echoes"] = np.minimum(
        ((near[:, :, None] == near0[:, None]).any(axis=2) & content).sum(1), 3
    )
    likeness = (t.meaning(at) * t.meaning(at0)).mean(axis=1, keepdims=True)
    atoms["likeness"] = np.digitize(likeness[:, 0], [0.3, 0.45, 0.6, 0.8])
    return make_examples(atoms, TEMPLATES, {"roles": roles}, [likeness])


def _agreement(event: Event, old: Event) -> tuple[tuple[int, ...], list[str]]:
    """The roles filled alike and differently, whether counts differ, and whether anyone is in both.

    Also a word on each of a few roles.
    """
    alike: dict[str, bool] = {}
    counts = overlap = 0
    for new in event.arguments:
        for other in old.arguments:
            same = is_same(new, other)
            overlap |= same
            if new.role == other.role:
                alike[new.role] = alike.get(new.role) or same
                if new.count and other.count:
                    counts = 1 + (new.count != other.count)
    shared = sum(alike.values())
    words = [f"{role} {same}" for role, same in alike.items()]
    words += [filler.role for filler in event.arguments if filler.role not in alike]
    figures = min(shared, 2), min(len(alike) - shared, 2), counts, overlap
    return figures, (words + [""] * ROLES)[:ROLES]
