"""Choose, from all the views that follow a tuple, a list that reads like the paper's Table 3."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from befell.language.wordnet import noun_types
from befell.relgrams.model import Follower, followers
from befell.relgrams.pairs import WINDOW
from befell.relgrams.query import back_off

LEAST_LIFT = 4.0  # times as common after the given tuple as it is at large
LEAST_STRENGTH = 8.0  # count times log lift: a pair seen twice needs a lift of 55
LIFT_NEEDS = 5_000  # tuples: with fewer, there is no telling what is common at large
ENOUGH = 5  # related tuples, at which backing off stops
DOMINANT = 0.5  # the share of a type's occurrences from which a word is shown in its place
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
    """The tuples related to a typed one, by equation 2, backing off until there are some."""
    ((size, total),) = db.execute("SELECT count(*), sum(count) FROM stored.tuples").fetchall()
    best = None
    for pattern, exact, given in back_off(db, arg1, relation, arg2):
        found = followers(db, [each.id for each in given])
        if size >= LIFT_NEEDS:
            share = WINDOW * sum(each.occurrences for each in given) / total
            found = [each for each in found if _is_strong(each.together, share * each.overall)]
        chosen = _distinct(found, pattern)
        if len(chosen) >= (1 if exact else ENOUGH):
            return Related(pattern, exact, chosen)
        if len(chosen) > (len(best.followers) if best else 0):
            best = Related(pattern, exact, chosen)
    return best


def _is_strong(seen: int, expected: float) -> bool:
    lift = seen / expected
    return lift >= LEAST_LIFT and seen * math.log(lift) >= LEAST_STRENGTH


def _distinct(found: list[Follower], given: tuple[str, str, str]) -> list[Follower]:
    """One view of each relation and pair of actors, other than the given one's."""
    by_relation = defaultdict(list)
    for each in found:
        named = each.arg1 not in PRONOUNS and each.arg2 not in PRONOUNS
        if named and not (each.rel == given[1] and _overlaps(each, given[0], given[2])):
            by_relation[each.rel].append(each)
    chosen = [each for group in by_relation.values() for each in _representatives(group)]
    return sorted(chosen, key=lambda each: (-each.probability, each.id))


def _representatives(group: list[Follower]) -> Iterator[Follower]:
    """Of views that may be of the same extractions, the likeliest, in words if those dominate."""
    while group:
        best = group[0]
        same = [each for each in group if _overlaps(each, best.arg1, best.arg2)]
        group = [each for each in group if not _overlaps(each, best.arg1, best.arg2)]
        dominant = [each for each in same if each.together >= DOMINANT * best.together]
        yield min(dominant, key=lambda each: _is_type(each.arg1) + _is_type(each.arg2))


def _overlaps(view: Follower, arg1: str, arg2: str) -> bool:
    return _may_be_same(view.arg1, arg1) and _may_be_same(view.arg2, arg2)


def _may_be_same(one: str, other: str) -> bool:
    """Whether two ways to write an argument may be views of one phrase."""
    if one == other or other == "*":
        return True
    if _is_type(one) and _is_type(other):
        return any({one, other} <= kin for kin in KIN)
    kind, word = (one, other) if _is_type(one) else (other, one)
    if not _is_type(kind):
        return False
    return (
        not word.islower() or kind in ("<time_unit>", "<number>") or kind[1:-1] in noun_types(word)
    )


def _is_type(argument: str) -> bool:
    return argument.startswith("<")
