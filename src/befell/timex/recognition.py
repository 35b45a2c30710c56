"""Choose, among the grammar's readings, the ones that are times."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from befell.records.parses import Parse
from befell.timex.candidates import Candidate, find_islands, read_island
from befell.timex.guards import is_ruled_out

Judge = Callable[[Parse, Candidate], bool]


def recognise(parse: Parse, accepts: Judge) -> list[Candidate]:
    """The time phrases in text order: the longest readings that the guards and the judge allow."""
    found = []
    for first, stop in find_islands(parse):
        offset = parse.starts[first]
        chosen: list[Candidate] = []
        for reading in read_island(parse.text[offset : parse.ends[stop - 1]]):
            start, end = offset + reading.start, offset + reading.end
            if chosen and any(start < other.end and other.start < end for other in chosen):
                continue
            left = bisect_right(parse.starts, start, first, stop) - 1
            right = bisect_left(parse.starts, end, first, stop)
            candidate = Candidate(left, right, start, end, reading.meaning)
            if not is_ruled_out(parse, candidate) and accepts(parse, candidate):
                chosen.append(candidate)
        found += sorted(chosen)
    return found
