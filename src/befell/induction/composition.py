"""From ranked tuples and merged slots to a schema that a person can read."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from befell.induction.clauses import Longs
from befell.induction.facts import Kind
from befell.induction.words import ANYONE, UNTELLING
from befell.records.schemas import Actor, Citation, Frame, Relation

MOST_INSTANCES = 5
LEAST_INSTANCES = 3  # of an actor that goes by names
LEAST_TYPICAL = 0.12  # an instance's weight, beside the first's
LEAST_FIT = 0.75  # the share of an actor's slots in which an instance must be known
LEAST_TYPE = 0.15  # the share of an actor's fillers that have one of its types
LEAST_LABEL = 0.08  # the share that a noun needs to label an actor


class Fillers(NamedTuple):
    """What has been seen in one slot, counted in documents."""

    kind: Kind
    types: Mapping[str, int]
    nouns: Mapping[str, int]
    names: Mapping[str, int]
    known: frozenset[str] | None  # which of the schema's fillers make sense here, if not all
    labels: Mapping[str, int]  # the nouns by which the articles call them anywhere


class Draft(NamedTuple):
    """A tuple that has no actors yet."""

    frame: Frame
    slots: tuple[Fillers, Fillers]
    documents: int
    confidence: float
    lateness: float
    needs: tuple[tuple[str, ...], tuple[str, ...]]
    synonyms: tuple[str, ...] = ()
    example: Citation | None = None


def schema_id(seed: Sequence[str]) -> str:
    """A short id that depends on the seed's words alone."""
    return hashlib.blake2b("\t".join(seed).encode(), digest_size=4).hexdigest()


def lateness(follows: Longs) -> list[float]:
    """How late each tuple comes, given how often each column's tuple followed each row's."""
    return list(((follows - follows.T) / (follows + follows.T + 2)).sum(axis=0).tolist())


def compose(
    drafts: Sequence[Draft], cast: Sequence[int]
) -> tuple[tuple[Relation, ...], tuple[Actor, ...]]:
    """The relations and actors, given each slot's actor. Tuples that merging made equal go."""
    kept: dict[tuple[int, Frame, int], Draft] = {}
    parts: dict[int, list[Fillers]] = {}
    for number, draft in enumerate(drafts):
        pair = cast[2 * number : 2 * number + 2]
        kept.setdefault((pair[0], draft.frame, pair[1]), draft)
        for actor, fillers in zip(pair, draft.slots, strict=True):
            parts.setdefault(actor, []).append(fillers)
    ids = {actor: f"A{number}" for number, actor in enumerate(parts, 1)}
    story = sorted(kept, key=lambda each: kept[each].lateness)
    relations = tuple(
        Relation(
            ids[first],
            frame,
            ids[second],
            draft.documents,
            story.index((first, frame, second)) + 1,
            round(draft.confidence, 3),
            draft.needs,
            draft.synonyms,
            draft.example,
        )
        for (first, frame, second), draft in kept.items()
    )
    actors: dict[int, Actor] = {}
    for actor, slots in parts.items():
        ends = [(first, second) for first, _, second in kept if actor in (first, second)]
        partners = [actors[other] for pair in ends for other in pair if other in actors]
        actors[actor] = _actor(ids[actor], slots, {a.role for a in actors.values()}, partners)
    return relations, tuple(actors.values())


def _actor(name: str, slots: list[Fillers], taken: set[str], partners: list[Actor]) -> Actor:
    types = _shares([slot.types for slot in slots])
    typical = tuple(each for each, share in types.items() if each and share >= LEAST_TYPE)
    nouns = sum((Counter(slot.nouns) for slot in slots), Counter[str]())
    names = sum((Counter(slot.names) for slot in slots), Counter[str]())
    # No one is shown beating or accusing himself.
    instances = _instances(slots, nouns, names, [w for each in partners for w in each.instances])
    closed = all(slot.kind == Kind.THING for slot in slots) and 2 * nouns.total() > names.total()
    words = tuple(sorted(word for word in nouns if nouns[word] > 1 or word in instances))
    labels = [word for word in _labels(slots, instances) if word not in ANYONE]
    labels = labels or [typical[0] if typical else "thing"]
    role = next((each for each in labels[:2] if each not in taken), f"other {labels[0]}")
    return Actor(name, role, typical, instances, words if closed else ())


def _labels(slots: list[Fillers], instances: Sequence[str]) -> Iterator[str]:
    """The nouns that often fill the slots, and then those that their fillers often go by."""
    sizes = [sum(slot.types.values()) for slot in slots]
    for word in instances:
        counts = [slot.nouns.get(word, 0) for slot in slots]
        common = max(counts) > 1 and sum(counts) >= LEAST_LABEL * sum(sizes)
        if common or (any(counts) and all(slot.kind != Kind.AGENT for slot in slots)):
            yield word
    called = sum((Counter(slot.labels) for slot in slots), Counter[str]())
    for word in sorted(called, key=_by(called)):
        counts = [slot.labels.get(word, 0) for slot in slots]
        if max(counts) > 2 and sum(counts) >= 2 * LEAST_LABEL * sum(sizes):
            yield word


def _instances(
    slots: list[Fillers], nouns: Counter[str], names: Counter[str], opposite: list[str]
) -> tuple[str, ...]:
    """The commonest fillers that make sense in nearly all of an actor's slots."""
    shares = _shares([{**slot.names, **slot.nouns} for slot in slots])
    fit = {w: sum(s.known is None or w in s.known for s in slots) / len(slots) for w in shares}
    weights = {word: share * fit[word] ** 2 for word, share in shares.items()}
    fitting = [word for word in weights if fit[word] >= LEAST_FIT or word not in nouns]
    # What is seen once may be a parser's slip, but most names are seen only once.
    recurring = [word for word in fitting if nouns[word] + names[word] > 1]
    if len(recurring) < LEAST_INSTANCES and names.total() > nouns.total():
        recurring += sorted(names.keys() - recurring, key=_by(weights))[:LEAST_INSTANCES]
    ranked = sorted(recurring or fitting or weights, key=_by(weights))
    typical = [word for word in ranked if weights[word] >= LEAST_TYPICAL * weights[ranked[0]]]
    chosen: list[str] = []
    for word in typical:
        if len(chosen) < MOST_INSTANCES and not any(_is_same(word, w) for w in chosen + opposite):
            chosen.append(word)
    return tuple(chosen or ranked[:1])


def _is_same(one: str, other: str) -> bool:
    """Whether two fillers are equal, or one is the end of the other: a surname, say."""
    return f" {one}".endswith(f" {other}") or f" {other}".endswith(f" {one}")


def _by(weights: Mapping[str, float]) -> Callable[[str], tuple[float, str]]:
    """The sort key that puts heavier words first."""
    return lambda word: (-weights[word], word)


def _shares(counts: list[Mapping[str, int]]) -> dict[str, float]:
    """Each word's mean share of several tallies, the largest first."""
    shares: dict[str, float] = {}
    for tally in counts:
        total = sum(tally.values()) * len(counts)
        for word, count in tally.items():
            shares[word] = shares.get(word, 0) + count / total
    return {word: shares[word] for word in sorted(shares, key=_by(shares))}


def name_of(relations: Sequence[Relation], actors: Sequence[Actor], taken: set[str]) -> str:
    """A typical and common relation with a telling role, in words: one that is not yet taken."""
    roles = {actor.id: actor.role.removeprefix("other ") for actor in actors}
    names = []
    commonest = sorted(relations[:3], key=lambda each: -each.documents)
    for first, frame, second, *_ in (*commonest, *relations):
        telling = frame.first == "subject" and roles[first] not in UNTELLING
        if telling or roles[second] not in UNTELLING:
            words = [roles[first]] * telling + [frame.wording.removeprefix("be "), roles[second]]
            names.append(" ".join(words))
    names.append(", ".join(list(dict.fromkeys(each.frame.verb for each in relations))[:3]))
    return next((name for name in names if name not in taken), names[0])
