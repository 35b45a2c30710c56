"""Choose, from all the views that follow a tuple, a list that reads like the paper's Table 3."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from befell.language.wordnet import noun_types
from befell.relgrams.model import Follower, followers
from befell.relgrams.pairs import WINDOW
from befell.relgrams.query import ANY, Level, back_off, verb_level

LEAST_LIFT = 4.0  # times as common after the given tuple as it is at large
LEAST_STRENGTH = 8.0  # count times log lift: a pair seen twice needs a lift of 55
LIFT_NEEDS = 5_000  # tuples: with fewer, there is no telling what is common at large
ENOUGH = 5  # related tuples, at which backing off stops
# A rare tuple borrows from the first pattern that is WIDER times as common, as if it had occurred
# BORROWED more times. That pattern's weight is at most MOST_BORROWED of its own.
WIDER, BORROWED, MOST_BORROWED = 5, 300, 0.5
LEAST_BORROWED = 20  # the count of a tuple that follows only the wider pattern
DOMINANT = 0.5  # the share of a type's probability from which a word is shown in its place
_PRONOUNS = """
    i me my myself we us our ourselves you your yourself he him his himself she her herself it its
    itself they them their themselves this that these those what which who whom one
"""
PRONOUNS = frozenset(_PRONOUNS.split())
# Types that one argument often has together.
KIN = (
    {"<person>", "<leader>", "<executive>", "<group>", "<number>"},
    {"<organization>", "<group>", "<business>"},
    {"<location>", "<structure>", "<building>"},
    {"<activity>", "<game>", "<sport>"},
    {"<substance>", "<nutrient>", "<drug>"},
    {"<animal>", "<bird>", "<fish>"},
    {"<book>", "<publication>"},
)


class Related(NamedTuple):
    """What follows the narrowest pattern that anything follows."""

    pattern: tuple[str, str, str]
    exact: bool  # the pattern is the tuple asked for
    followers: list[Follower]


def find_related(db: DuckDBPyConnection, arg1: str, relation: str, arg2: str) -> Related | None:
    """The tuples related to a typed one: equation 2, interpolated with a wider pattern's.

    It backs off to the narrowest pattern that enough is known to follow.
    """
    ((size, total),) = db.execute("SELECT count(*), sum(count) FROM stored.tuples").fetchall()
    levels = list(back_off(db, arg1, relation, arg2))
    # With no argument left, a verb's senses mix: too unsafe to borrow from.
    anchored = [level for level in levels if level.pattern[::2] != (ANY, ANY)]
    best = None
    for level in chain(levels, verb_level(db, relation)):
        if size < LIFT_NEEDS:
            found = followers(db, [each.id for each in level.tuples])
        else:
            wider = (each for each in anchored if each.occurrences >= WIDER * level.occurrences)
            found = _interpolate(db, level, next(wider, None), total)
        chosen = _distinct(found, level.pattern)
        if len(chosen) >= (1 if level.exact else ENOUGH):
            return Related(level.pattern, level.exact, chosen)
        if len(chosen) > (len(best.followers) if best else 0):
            best = Related(level.pattern, level.exact, chosen)
    return best


def _interpolate(
    db: DuckDBPyConnection, level: Level, wider: Level | None, total: int
) -> list[Follower]:
    """What strongly follows either pattern, the likeliest first, with the first one's counts."""
    weights = [(level, 1.0)]
    if wider:
        weights.append((wider, min(MOST_BORROWED, BORROWED / wider.occurrences)))
    whole = sum(weight for _, weight in weights)
    probabilities: dict[int, float] = defaultdict(float)
    own, strong = {}, {}
    for source, weight in weights:
        share = WINDOW * source.occurrences / total
        for each in followers(db, [given.id for given in source.tuples]):
            probabilities[each.id] += each.probability * weight / whole
            if source is level:
                own[each.id] = each
            attested = source is level or each.overall >= LEAST_BORROWED
            if attested and _is_strong(each.together, share * each.overall):
                strong[each.id] = each._replace(together=0, e11=0, e12=0, e21=0, e22=0)
    mixed = (
        own.get(number, each)._replace(probability=probabilities[number])
        for number, each in strong.items()
    )
    return sorted(mixed, key=_rank)


def _rank(follower: Follower) -> tuple[float, int]:
    return -follower.probability, follower.id


def _is_strong(seen: int, expected: float) -> bool:
    lift = seen / expected
    return lift >= LEAST_LIFT and seen * math.log(lift) >= LEAST_STRENGTH


def _distinct(found: list[Follower], given: tuple[str, str, str]) -> list[Follower]:
    """One view of each relation and pair of actors, other than the given one's."""
    by_relation = defaultdict(list)
    for each in found:
        named = each.arg1 not in PRONOUNS and each.arg2 not in PRONOUNS
        if named and not _restates(each, given):
            by_relation[each.rel].append(each)
    chosen = [each for group in by_relation.values() for each in _representatives(group)]
    return sorted(chosen, key=_rank)


def _restates(view: Follower, given: tuple[str, str, str]) -> bool:
    """Whether a view has the given relation, and no word that tells the two apart."""
    pairs = (view.arg1, given[0]), (view.arg2, given[2])
    return view.rel == given[1] and all(
        _is_type(own) or _may_be_same(own, other) for own, other in pairs
    )


def _representatives(group: list[Follower]) -> Iterator[Follower]:
    """Of views that may be of the same extractions, the likeliest, in words if those dominate."""
    while group:
        best = group[0]
        same = [each for each in group if _overlaps(each, best.arg1, best.arg2)]
        group = [each for each in group if not _overlaps(each, best.arg1, best.arg2)]
        dominant = [each for each in same if each.probability >= DOMINANT * best.probability]
        yield min(dominant, key=lambda each: _is_type(each.arg1) + _is_type(each.arg2))


def _overlaps(view: Follower, arg1: str, arg2: str) -> bool:
    return _may_be_same(view.arg1, arg1) and _may_be_same(view.arg2, arg2)


def _may_be_same(one: str, other: str) -> bool:
    """Whether two ways to write an argument may be views of one phrase."""
    if other in (one, ANY):
        return True
    if _is_type(one) and _is_type(other):
        return any({one, other} <= kin for kin in KIN)
    kind, word = (one, other) if _is_type(one) else (other, one)
    if not _is_type(kind):
        return False
    return not word.islower() or kind[1:-1] in noun_types(word)


def _is_type(argument: str) -> bool:
    return argument.startswith("<")
