"""Years of fewer than four digits, which are times only in a text about their era."""

import re
from bisect import bisect_right

from befell.records.parses import Parse
from befell.timex.candidates import Candidate
from befell.timex.meanings import named

BARE_YEAR = re.compile(r"[1-9]\d\d?")
LEADS = frozenset(("in", "by", "until", "since", "from", "during", "around"))
NEAR = 100  # years from the one last given with its era


def with_early_years(parse: Parse, candidates: list[Candidate]) -> list[Candidate]:
    """The candidates, and the bare numbers that go on from one: "in 479" after "480 BC"."""
    eras = [
        (candidate.first, steps[0].number)
        for candidate in candidates
        if (steps := candidate.meaning.steps) and steps[0].kind == "year" and steps[0].number < 1000
    ]
    if not eras:
        return candidates
    taken = {token for candidate in candidates for token in range(candidate.first, candidate.stop)}
    found = []
    for token in range(eras[0][0] + 1, len(parse.lowers)):
        word = parse.lowers[token]
        if parse.lowers[token - 1] in LEADS and token not in taken and BARE_YEAR.fullmatch(word):
            _, known = eras[bisect_right(eras, token, key=lambda era: era[0]) - 1]
            year = int(word) if known > 0 else 1 - int(word)
            if abs(year - known) <= NEAR and parse.deps[token] != "nummod":
                start, end = parse.starts[token], parse.ends[token]
                found.append(Candidate(token, token + 1, start, end, named("year", year)))
    return sorted((*candidates, *found))
