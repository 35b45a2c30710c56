from hypothesis import given
from hypothesis import strategies as st

from befell.induction.actors import merge_actors
from befell.induction.facts import Kind

THING, AGENT, PLACE, TIME = Kind.THING, Kind.AGENT, Kind.PLACE, Kind.TIME


def test_actors_that_act_alike_merge():
    """The paper's example: a lawsuit and a suit, both filed by one company."""
    cast = merge_actors(["be file by"] * 2, [THING, AGENT, THING, AGENT], [(1, 3)])
    assert cast == [0, 1, 0, 1]


def test_a_place_never_merges_with_a_date():
    cast = merge_actors(["explode in"] * 2, [THING, PLACE, THING, TIME], [(0, 2), (1, 3)])
    assert cast == [0, 1, 0, 2]


@given(st.data(), st.integers(1, 6))
def test_no_merge_breaks_a_guard(data, size):
    slot = st.integers(0, 2 * size - 1)
    pairs = st.lists(st.tuples(slot, slot).filter(lambda pair: pair[0] != pair[1]))
    kinds = data.draw(st.lists(st.sampled_from(Kind), min_size=2 * size, max_size=2 * size))
    distinct = data.draw(pairs)
    cast = merge_actors(["hit"] * size, kinds, data.draw(pairs), distinct)
    assert all(cast[n] != cast[n + 1] for n in range(0, 2 * size, 2))
    assert all(cast[one] != cast[other] for one, other in distinct)
    for actor in cast:
        own = {kind for kind, of in zip(kinds, cast, strict=True) if of == actor}
        assert not {THING, AGENT} <= own
        assert TIME not in own or own == {TIME}
