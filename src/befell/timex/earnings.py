"""The wording of reports that set one period's figures against an earlier one's."""

from befell.records.parses import Parse
from befell.timex.candidates import Candidate
from befell.timex.meanings import Step
from befell.timex.periods import Period, calendar_day, moved, period_at

YEAR_BACK = Step("shift", -1, "year")
COMPARING = frozenset(("ago", "earlier", "before", "period", "quarter"))
FIGURE_REACH = 6  # tokens from a figure to the time that it is for


def is_comparison(parse: Parse, candidate: Candidate) -> bool:
    """Whether the time dates last year's figure: "from $3 million a year earlier"."""
    first, stop = candidate.first, candidate.stop
    if candidate.meaning.steps != (YEAR_BACK,) or COMPARING.isdisjoint(parse.lowers[first:stop]):
        return False
    return (
        "NUM" in parse.pos[max(first - FIGURE_REACH, 0) : first]
        or parse.lowers[first - 1] in ("from", "with", "than")
        or "-" in parse.lowers[first:stop]
    )


def year_ago_quarter(
    parse: Parse, candidate: Candidate, previous: Candidate, quarter: Period
) -> Period | None:
    """The report's `quarter` of the year before, for "a year earlier" or "the 1988 period"."""
    earlier = period_at(moved(quarter.first, "year", -1), "quarter")
    that_year = Step("year", calendar_day(earlier.first)[0])
    if candidate.meaning.steps not in ((YEAR_BACK,), (that_year,)):
        return None
    if previous.meaning.type == "DURATION" and parse.lowers[previous.stop - 1] == "months":
        return None  # "nine months" begins a comparison of another period
    words = parse.lowers[candidate.first : candidate.stop]
    return None if COMPARING.isdisjoint(words) else earlier


def is_closed_by(parse: Parse, period: Candidate, date: Candidate) -> bool:
    """Whether the date is the period's last day: "the quarter ended July 31"."""
    return parse.lowers[period.stop : date.first] in (["ended"], ["ending"], ["ended", "on"])


def quarter_ending(last: Period) -> Period:
    """The calendar quarter that holds most of the three months up to `last`."""
    return period_at(last.last - 45, "quarter")
