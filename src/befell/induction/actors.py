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
    apart = [*distinct, *((slot, slot + 1) for slot in range(0, len(kinds), 2))]
    apart += [
        (one, other)
        for one, other in combinations(actors, 2)
        if kinds[one] != kinds[other] and {kinds[one], kinds[other]} not in MIXABLE
    ]

    def merge(one: int, other: int) -> None:
        kept, lost = actors[one], actors[other]
        if kept != lost and not any(
            (actors[a], actors[b]) in ((kept, lost), (lost, kept)) for a, b in apart
        ):
            actors[:] = [kept if actor == lost else actor for actor in actors]

    for pair in equal:
        merge(*pair)
    for one, other in combinations(range(len(kinds)), 2):
        alike = one % 2 == other % 2 and relations[one // 2] == relations[other // 2]
        if alike and actors[one ^ 1] == actors[other ^ 1]:
            merge(one, other)
    numbers = {actor: number for number, actor in enumerate(dict.fromkeys(actors))}
    return [numbers[actor] for actor in actors]
