"""Ranges, whose two ends share what only one of them says: "3 to 9 May 2015"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from befell.language.numbers import NUMBERS
from befell.records.parses import Parse
from befell.timex.candidates import Candidate, read_island
from befell.timex.meanings import CYCLES, Meaning, Step, named, within
from befell.timex.numerals import clock

LINK = r"(?:\s{0,3}[-–—/]\s{0,3}|\s{1,3}(?:to|and|or|through|thru|until|till)\s{1,3})"
JOINED = re.compile(rf",?{LINK}(?:the\s)?|,\s", re.I)
DAY = r"(\d{1,3})(?:st|nd|rd|th)?"
NUMBER_BEFORE = re.compile(rf"(?<![\w.,:/$£€-])({DAY}){LINK}\Z", re.I)
LISTED_BEFORE = re.compile(rf"(?<![\w.,:/$£€-])({DAY}),\s\Z", re.I)
NUMBER_AFTER = re.compile(rf"{LINK}({DAY}(?:,?\s([12]\d{{3}}))?)(?![\w%/]|[.,:-]\d)", re.I)


def with_bare_ends(parse: Parse, candidates: list[Candidate]) -> list[Candidate]:
    """The candidates, and the bare numbers that are the other end of one: "May 3-9", "1998-99"."""
    found: list[Candidate] = []
    for place, candidate in enumerate(candidates):
        floor = found[-1].end if found else 0
        if not candidate.meaning.steps or candidate.meaning.value:
            found += (*_shorter(parse, candidate, floor), candidate)
            continue
        ceiling = candidates[place + 1] if place + 1 < len(candidates) else None
        if found and candidate.end <= floor:  # the year of "May 3-9, 2015"
            continue
        found += _opening(parse, candidate, floor)
        found.append(candidate)
        found += _closing(parse, candidate, ceiling)
    return found


def are_joined(parse: Parse, left: Candidate, right: Candidate) -> bool:
    """Whether two times are the ends of a range, or neighbours in a list."""
    match = JOINED.fullmatch(parse.text, left.end, right.start)
    # A comma after a weekday mostly ends a clause: "By Tuesday, Monday's rain had gone".
    return match is not None and not (
        match[0].strip() == "," and parse.lowers[left.stop - 1].endswith("day")
    )


def are_alike(meaning: Meaning, other: Meaning) -> bool:
    """Whether the other end of a range has a part of the kind that this one begins with."""
    cycle = CYCLES[meaning.steps[0].kind]
    return not other.value and any(CYCLES.get(step.kind) == cycle for step in other.steps)


def fullness(meaning: Meaning) -> int:
    """How much of a date is stated: more for "9 May" than for "9"."""
    cycle = CYCLES.get(meaning.steps[0].kind)
    if cycle is None or meaning.direction is not None:
        return 5
    return ("day", "week", "month", "year", "century").index(cycle)


def _placed(parse: Parse, span: tuple[int, int], meaning: Meaning) -> Candidate:
    start, end = span
    first, stop = bisect_right(parse.starts, start) - 1, bisect_left(parse.starts, end)
    return Candidate(first, stop, start, end, meaning)


def _shorter(parse: Parse, right: Candidate, floor: int) -> Iterator[Candidate]:
    """The number that leads up to a length: "three" in "three to five months"."""
    token = right.first - 2
    if token < 0 or right.meaning.type != "DURATION" or parse.starts[token] < floor:
        return
    low, link, high = parse.lowers[token : token + 3]
    linked = link in ("to", "or", "-", "–") or parse.lowers[token - 1 : token] == ["between"]
    if linked and 0 < _count(low) < _count(high) and parse.lowers[token - 1] != "-":
        for reading in read_island(f"{low} {parse.lowers[right.stop - 1]}"):
            if reading.start == 0 and reading.meaning.type == "DURATION":
                yield _placed(parse, (parse.starts[token], parse.ends[token]), reading.meaning)
                return


def _count(word: str) -> int:
    return int(word) if word.isdecimal() and len(word) < 4 else NUMBERS.get(word, 0)


def _opening(parse: Parse, right: Candidate, floor: int) -> list[Candidate]:
    """The numbers that lead up to a time: 3 and 4 in "3, 4 and 5 May"."""
    found: list[Candidate] = []
    last, edge, pattern = right.meaning.steps[-1], right.start, NUMBER_BEFORE
    while parse.text[edge].isdecimal() and (
        match := pattern.search(parse.text, max(floor, edge - 16), edge)
    ):
        number = int(match[2])
        if last.kind == "day" and 1 <= number <= 31:
            day = Step("day", number)
            # A higher number is in the month before, which only the calendar can name.
            steps = (*right.meaning.steps[:-1], day) if number <= last.number else (day,)
            found.append(_placed(parse, match.span(1), Meaning(steps)))
        elif last.kind == "clock" and 1 <= number <= 12 and not found:
            hour = last.number - (last.number - number) % 12  # the nearest such hour before
            found.append(_placed(parse, match.span(1), clock(hour % 24)))
        elif last.kind == "year" and last.number < 1 < number and not found:
            found.append(_placed(parse, match.span(1), named("year", 1 - number)))  # 264-241 BC
        else:
            break
        edge, pattern = match.start(), LISTED_BEFORE
    return found[::-1]


def _closing(parse: Parse, left: Candidate, following: Candidate | None) -> Iterator[Candidate]:
    """The number that follows a day or a year: 9 in "May 3 to 9"."""
    if not any(map(str.isdecimal, parse.text[left.end - 3 : left.end])):
        return
    match = NUMBER_AFTER.match(parse.text, left.end)
    if not match or (following and following.start <= match.start(1)):
        return
    number, steps = int(match[2]), left.meaning.steps
    end = _placed(parse, match.span(1), named("day", number))
    counts = parse.heads[end.stop - 1] >= end.stop and match.start(1) > left.end + 1
    if counts and not match[3]:
        return
    if [step.kind for step in steps] == ["month", "day"] and steps[1].number < number <= 31:
        day = Meaning((steps[0], Step("day", number)))
        yield end._replace(meaning=within(day, named("year", int(match[3]))) if match[3] else day)
    elif len(steps) == 1 and steps[0].kind == "year" and len(match[1]) == 2:
        year = steps[0].number + (number - steps[0].number) % 100
        if match.start(1) == left.end + 1 and 0 < year - steps[0].number < 40:
            yield end._replace(meaning=named("year", year))
