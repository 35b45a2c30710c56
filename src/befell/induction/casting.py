"""Which of a schema's tuples share actors, judged inside its own articles."""

from typing import NamedTuple

import numpy as np

from befell.induction.actors import Pair, merge_actors
from befell.induction.clauses import Flags, Floats, Ints, Longs, Text
from befell.induction.facts import Facts, Kind
from befell.induction.relations import Candidate, are_kin
from befell.induction.words import ANYONE

ENOUGH = 6  # relations, after which only good ones are added
MOST_RELATIONS = 10
LEAST_FURTHER = 0.55  # the typicality of those, beside the third best
LEAST_EQUALITY = 0.25  # the share of articles with two tuples in which their arguments corefer
LEAST_LIKENESS = 0.5  # the cosine of two slots' words
LEAST_COMPANY = 0.65  # how often a tuple meets the others, beside how often chance has it so
SURE = 0.3  # the confidence at which a tuple belongs even if it shares no actor
TELLING = 5  # articles with two tuples, after which never coreferring means something


class Cast(NamedTuple):
    """Tuples by falling typicality, with each slot's actor."""

    tuples: list[Candidate]
    actors: list[int]


class Comparison(NamedTuple):
    """Every slot against every other."""

    together: Floats  # the number of articles with both
    equality: Floats
    likeness: Floats  # of their words
    typing: Floats  # likeness of their types


def cast_actors(text: Text, facts: Facts, tuples: list[Candidate], documents: int) -> Cast:
    """Merge the tuples' arguments, and keep the best tuples that shared actors hold together."""
    fillers = [facts.arguments[each.facts, side] for each in tuples for side in (0, 1)]
    comparison = compare_slots(text, fillers)
    heads = [head for each in tuples for head in each.heads]
    kin = np.array([[bool(a and b) and are_kin(a, b, "NOUN") for a in heads] for b in heads])
    comparison.likeness[kin] = np.maximum(comparison.likeness[kin], LEAST_LIKENESS)
    kinds = [kind for each in tuples for kind in each.kinds]
    wordings = [each.frame.wording for each in tuples]
    actors = merge_actors(wordings, kinds, *_constraints(comparison, kinds))
    pairs = [set(actors[slot : slot + 2]) for slot in range(0, len(actors), 2)]
    together = comparison.together[::2, ::2]
    excess = together - LEAST_COMPANY * np.outer(np.diag(together), np.diag(together)) / documents
    groups = [_grow(tuples, pairs, excess, first) for first in range(min(len(pairs), 3))]
    best = max(groups, key=lambda group: sum(tuples[number].typicality for number in group))
    return Cast([tuples[n] for n in best], [actors[2 * n + side] for n in best for side in (0, 1)])


def _grow(tuples: list[Candidate], pairs: list[set[int]], excess: Floats, first: int) -> list[int]:
    """Grow from one tuple, always by the best that shares an actor and articles with the rest.

    A word with two senses gives tuples that seem to share an actor, but that never meet.
    """
    chosen, actors = [first], set(pairs[first])
    while len(chosen) < MOST_RELATIONS:
        meets = excess[chosen].sum(axis=0) > 0
        free = [n for n in range(len(pairs)) if meets[n] and n not in chosen]
        joining = [n for n in free if pairs[n] & actors]
        if len(chosen) < ENOUGH:
            joining += [n for n in free if tuples[n].confidence >= SURE]
        else:
            least = LEAST_FURTHER * tuples[sorted(chosen)[2]].typicality
            joining = [n for n in joining if tuples[n].typicality >= least]
        if not joining:
            break
        chosen.append(joining[0])
        actors |= pairs[joining[0]]
    return sorted(chosen)


def compare_slots(text: Text, fillers: list[Ints]) -> Comparison:
    """Compare slots, given the participants that fill each."""
    participants = text.participants
    slot = np.repeat(np.arange(len(fillers)), list(map(len, fillers)))
    rows = np.concatenate(fillers)
    holder = text.clauses.document[participants.clause[rows]].astype(np.int64)

    def tally(things: Longs | Ints, counted: Flags) -> Floats:
        distinct, column = np.unique(things[counted], return_inverse=True)
        cells = slot[counted] * len(distinct) + column
        counts = np.bincount(cells, minlength=len(fillers) * len(distinct))
        return counts.reshape(len(fillers), len(distinct)).astype(np.float64)

    cluster, word = participants.cluster[rows], participants.word[rows]
    articles = np.minimum(tally(holder, holder >= 0), 1)
    entities = np.minimum(tally((holder << 32) + cluster, cluster >= 0), 1)
    together = articles @ articles.T
    # Victims and killers are both men, but "people" are seldom the ones who act.
    vague = [0, *map(text.number, ANYONE - {"people"})]
    return Comparison(
        together,
        entities @ entities.T / (together + 2),
        _cosines(tally(word, ~np.isin(word, vague))),
        _cosines(tally(participants.type[rows] * 2 + participants.named[rows], word > 0)),
    )


def _cosines(counts: Floats) -> Floats:
    units = counts / np.sqrt((counts**2).sum(axis=1, keepdims=True) + 1)
    return np.asarray(units @ units.T)


def _constraints(slots: Comparison, kinds: list[Kind]) -> tuple[list[Pair], list[Pair]]:
    """The slots that seem to have one actor, the surest first, and those that clearly don't."""
    affinity = np.maximum(slots.equality / LEAST_EQUALITY, slots.likeness / LEAST_LIKENESS)
    affinity = np.triu(affinity, 1)
    equal = np.argwhere(affinity >= 1)[np.argsort(-affinity[affinity >= 1], kind="stable")]
    unlike = (slots.typing < LEAST_LIKENESS) & (slots.likeness < 0.2) & (slots.equality < 0.4)
    # Things are told apart by their nouns. People go by many, and a pronoun may be misread.
    things = np.array(kinds) == Kind.THING
    unlike |= np.outer(things, things) & (slots.likeness < 0.05) & (slots.equality < 0.4)
    distinct = np.argwhere(np.triu(unlike | ((slots.together >= TELLING) & (affinity < 0.4)), 1))
    return [(a, b) for a, b in equal.tolist()], [(a, b) for a, b in distinct.tolist()]
