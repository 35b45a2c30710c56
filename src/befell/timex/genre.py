"""How a text uses its dates: as news or as history, on its main line or in passing."""

import datetime
import re

from befell.records.parses import Parse
from befell.timex.candidates import Candidate
from befell.timex.periods import Period, period_at
from befell.timex.resolution import stated

RECENT = 400  # days before the day of writing within which a date is still news
MODERN = datetime.date(1980, 1, 1).toordinal()
ASIDES = frozenset(("acl", "relcl", "appos", "compound", "nmod", "nummod", "amod", "poss"))
FARTHEST = 8  # links climbed in search of an aside
LONGEST_QUOTATION = 600  # characters
OPEN_QUOTATION = re.compile(r'(?:“|(?<!\S)")[^"“”\n]*\Z')


def find_dateline(parse: Parse, candidates: list[Candidate]) -> tuple[Period, int] | None:
    """A full date in the article's dateline or on one of its first lines, and that time's place."""
    for place, (first, _, start, end, meaning) in enumerate(candidates[:3]):
        sentence = parse.sentence_of[first]
        if sentence > 4 or not meaning.steps or meaning.swappable:
            continue
        alone = not parse.text[:start].rpartition("\n")[2].strip() and (
            parse.text[end : end + 80].lstrip(" \t\r").startswith("\n")
        )
        period = stated(meaning) if alone or not parse.prose[sentence] else None
        if period and period.unit == "day":
            return period_at(period.first, "day"), place
    return None


def is_narrative(parse: Parse, candidates: list[Candidate], today: Period | None) -> bool:
    """Whether the text tells of the past by its dates, and not of days near its own."""
    history = news = yearless = 0.0
    for candidate in candidates:
        meaning = candidate.meaning
        if not meaning.steps or meaning.anaphoric:
            continue
        if period := stated(meaning):
            if today and period.last > today.first - RECENT:
                news += 0.5  # a history may run up to the present
            elif not is_aside(parse, candidate):
                # News often gives a year or two of background.
                history += 0.5 if period.unit == "year" and period.first > MODERN else 1
        elif meaning.steps[0].kind in ("weekday", "shift") or meaning.direction is not None:
            news += 1
        elif meaning.steps[0].kind == "month":
            yearless += 1
    return history >= 1 + 6 * news or (history >= 4 and history + yearless >= 8 + 3 * news)


def is_aside(parse: Parse, candidate: Candidate) -> bool:
    """Whether the time dates something mentioned in passing: "the 1993 law"."""
    token = candidate.stop - 1
    if candidate.first and parse.lowers[candidate.first - 1] in ("since", "("):
        return True
    for _ in range(FARTHEST):
        head = parse.heads[token]
        if not candidate.first <= head < candidate.stop and parse.deps[token] in ASIDES:
            return True
        token = head
    return False


def is_quoted(parse: Parse, candidate: Candidate) -> bool:
    """Whether the time stands between quotation marks."""
    floor = max(candidate.start - LONGEST_QUOTATION, 0)
    return OPEN_QUOTATION.search(parse.text, floor, candidate.start) is not None
