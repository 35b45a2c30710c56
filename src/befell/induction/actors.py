"""Merging the arguments of a schema's tuples into actors (section 4.3).

A slot is one argument of one tuple: slots 2i and 2i + 1 belong to tuple i.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from befell.induction.facts import Kind

Pair = tuple[int, int]

# A government goes by its country's name, and many things are places. Nothing else may mix.
MIXABLE = ({Kind.AGENT, Kind.PLACE}, {Kind.THING, Kind.PLACE})


def merge_actors(
    relations: Sequence[str],
    kinds: Sequence[Kind],
    equal: Iterable[Pair],
    distinct: Iterable[Pair] = (),
) -> list[int]:
    """Each slot's actor, numbered from 0 in order of appearance.

    First the `equal` slots merge, in the order given, and then those that have the same relation
    to one actor. No merge joins unlike kinds, `distinct` slots or the two ends of a tuple.
    """
    actors = list(range(len(kinds)))
    members = [{slot} for slot in actors]
    unlike = {
        kind: {
            slot for slot in actors if kinds[slot] != kind and {kinds[slot], kind} not in MIXABLE
        }
        for kind in set(kinds)
    }
    barred = [unlike[kind] | {slot ^ 1} for slot, kind in enumerate(kinds)]
    for one, other in distinct:
        barred[one].add(other)
        barred[other].add(one)

    def merge(one: int, other: int) -> None:
        kept, lost = actors[one], actors[other]
        if kept != lost and barred[kept].isdisjoint(members[lost]):
            barred[kept] |= barred[lost]
            members[kept] |= members[lost]
            for slot in members[lost]:
                actors[slot] = kept

    for pair in equal:
        merge(*pair)
    for one, other in combinations(range(len(kinds)), 2):
        alike = one % 2 == other % 2 and relations[one // 2] == relations[other // 2]
        if alike and actors[one ^ 1] == actors[other ^ 1]:
            merge(one, other)
    numbers = {actor: number for number, actor in enumerate(dict.fromkeys(actors))}
    return [numbers[actor] for actor in actors]
