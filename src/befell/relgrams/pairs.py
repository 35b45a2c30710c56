"""Co-occurrence of tuples within a window (section 3.2), as arithmetic on arrays.

Each co-occurrence is packed into one integer, so that sorting is all that counting takes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

WINDOW = 10
EQUALITIES = ("e11", "e12", "e21", "e22")
# From the low end of a code: a bit for each equality, the distance, then the two tuples' ids.
DIST_SHIFT, T2_SHIFT, T1_SHIFT = 4, 8, 35
MOST_TUPLES = 1 << (T1_SHIFT - T2_SHIFT)


class Occurrences(NamedTuple):
    """Views of extractions, of whole documents, in the order of document and position."""

    key: Integers  # of the document
    position: Integers  # of the extraction in it, shared by all its views
    id: Integers  # of the tuple
    chain1: Integers  # the same number means the same entity
    chain2: Integers
    spans: Integers  # the same number means the same two phrases of the text


def pair_codes(occurrences: Occurrences) -> Integers:
    """A code for each tuple that follows an occurrence, at its nearest distance.

    A tuple isn't paired with itself, nor an extraction with another of the same two phrases.
    """
    key, position, ids, chain1, chain2, spans = occurrences
    # Steps are capped, and documents set apart, so that a window never spans two.
    steps = np.where(key[1:] == key[:-1], np.minimum(np.diff(position), WINDOW + 1), WINDOW + 1)
    place = np.concatenate([[0], np.cumsum(steps)])
    begin = np.searchsorted(place, place, "right")
    sizes = np.searchsorted(place, place + WINDOW, "right") - begin
    first = np.repeat(np.arange(len(ids)), sizes)
    second = np.arange(len(first)) + np.repeat(begin - (np.cumsum(sizes) - sizes), sizes)

    nearest = _previous_places(ids, place)[second] <= place[first]
    wanted = nearest & (ids[first] != ids[second]) & (spans[first] != spans[second])
    first, second = first[wanted], second[wanted]
    codes: Integers = ((ids << T1_SHIFT) - (place << DIST_SHIFT))[first]
    codes += ((ids << T2_SHIFT) + (place << DIST_SHIFT))[second]
    later = chain1[second], chain2[second]
    for row, chain in enumerate((chain1[first], chain2[first])):
        for column, other in enumerate(later):
            codes += (chain == other).view(np.uint8) << (2 * row + column)
    return codes


def _previous_places(ids: Integers, place: Integers) -> Integers:
    """Where each occurrence's tuple last occurred, or -1."""
    order = np.argsort(ids, kind="stable")
    previous = np.full(len(ids), -1)
    repeats = ids[order[1:]] == ids[order[:-1]]
    previous[order[1:][repeats]] = place[order[:-1][repeats]]
    return previous


def tally(codes: Integers, *, least: int) -> dict[str, Integers]:
    """Sorted codes as rows of t1, t2, dist, count and equality counts, not yet cumulative.

    Pairs seen fewer than `least` times, at all distances together, are left out.
    """
    totals = np.diff(_run_starts(codes >> T2_SHIFT), append=len(codes))
    codes = codes[np.repeat(totals >= least, totals)]
    starts = _run_starts(codes >> DIST_SHIFT)
    heads = codes[starts]
    return {
        "t1": heads >> T1_SHIFT,
        "t2": (heads >> T2_SHIFT) & (MOST_TUPLES - 1),
        "dist": (heads >> DIST_SHIFT) & 15,
        "count": np.diff(starts, append=len(codes)),
    } | {name: np.add.reduceat((codes >> bit) & 1, starts) for bit, name in enumerate(EQUALITIES)}


def _run_starts(values: Integers) -> Integers:
    """Where each run of equal values begins."""
    changes = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return np.flatnonzero(changes)
