"""Further places where a schema's actors are found, which its extractor looks in too.

A tuple needs both arguments and a verb. "The bomb went off" and "the kidnapping of the mayor" have
neither, but their one argument is the same actor.
"""

import numpy as np

from befell.induction.casting import LEAST_LIKENESS, Cast, compare_slots
from befell.induction.clauses import Longs, Text
from befell.induction.cues import ROLES, Cues
from befell.induction.facts import Facts, Kind
from befell.records.schemas import Part

LEAST_LIFT = 2.0
LEAST_CONFIDENCE = 0.12
LEAST_SHARE = 0.02  # of the schema's articles
LEAST_DOCUMENTS = 3
LEAST_EQUALITY = 0.3
MOST_SLOTS = 60
MOST_PARTS = 24


def find_parts(
    text: Text, cues: Cues, facts: Facts, cast: Cast, documents: Longs
) -> list[tuple[Part, ...]]:
    """The parts of each actor, in order of the actors' first slots."""
    actors = list(dict.fromkeys(cast.actors))
    fillers = [facts.arguments[each.facts, side] for each in cast.tuples for side in (0, 1)]
    own = [
        np.concatenate([rows for rows, of in zip(fillers, cast.actors, strict=True) if of == actor])
        for actor in actors
    ]
    slots = _typical_slots(text, cues, facts, documents)
    comparison = compare_slots(text, own + list(slots.values()))
    affinity = np.maximum(
        comparison.equality / LEAST_EQUALITY, comparison.likeness / LEAST_LIKENESS
    )
    kinds = np.array([np.bincount(facts.kinds[rows]).argmax() for rows in (*own, *slots.values())])
    affinity = (affinity * (kinds[:, None] == kinds))[len(own) :, : len(own)]
    closest = zip(slots, affinity.argmax(axis=1).tolist(), affinity.max(axis=1), strict=True)
    found = [(part, actor) for part, actor, strength in closest if strength >= 1][:MOST_PARTS]
    return [tuple(part for part, of in found if of == actor) for actor in range(len(actors))]


def _typical_slots(text: Text, cues: Cues, facts: Facts, documents: Longs) -> dict[Part, Longs]:
    """The participants in each common role of the articles' typical verbs, the best first."""
    participants, size = text.participants, len(text.strings)
    rows = facts.participants_of(documents)
    rows = rows[text.among(ROLES)[participants.role[rows]] & (participants.word[rows] > 0)]
    rows = rows[facts.kinds[rows] != Kind.TIME]
    verbs = text.clauses.verb[participants.clause[rows]].astype(np.int64)
    holders = text.clauses.document[participants.clause[rows]]
    codes = verbs * size + participants.role[rows]
    stated = np.unique(codes * len(text.keys) + holders) // len(text.keys)
    slots, counts = np.unique(stated, return_counts=True)
    common = counts >= max(LEAST_DOCUMENTS, LEAST_SHARE * len(documents))
    ranked = []
    for slot, count in zip(slots[common].tolist(), counts[common].tolist(), strict=True):
        verb, role = (text.strings[each] for each in divmod(slot, size))
        everywhere = cues.documents_with(verb)
        confidence = np.isin(everywhere, documents).sum() / (len(everywhere) + 2)
        if confidence >= max(LEAST_CONFIDENCE, LEAST_LIFT * len(documents) / len(text.keys)):
            ranked.append(
                (-confidence * count, slot, Part(verb, role, round(float(confidence), 3)))
            )
    return {part: rows[codes == slot] for _, slot, part in sorted(ranked)[:MOST_SLOTS]}
