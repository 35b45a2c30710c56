"""Counts by day, gathered into the bars of a chart."""

import calendar
import datetime
import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

Days = Mapping[datetime.date, int]
UNITS = (("day", 70), ("week", 450), ("month", 3700))  # each with the longest span, in days
LABELS = {"day": "%d %b", "week": "%d %b %Y", "month": "%b %Y", "year": "%Y"}
TICKS = 4


class Bar(NamedTuple):
    """One period."""

    first: datetime.date
    last: datetime.date
    total: int
    value: float  # the total, or its rate


class Timeline(NamedTuple):
    """Bars for every period from the first to the last, the empty ones too."""

    unit: str
    bars: list[Bar]
    top: float  # a round number, no less than any value
    ticks: list[tuple[int, str]]  # the bars that are labelled


def timeline(
    counts: Days, first: datetime.date, last: datetime.date, *, articles: Days | None = None
) -> Timeline:
    """The counts from `first` to `last`. Given `articles`, values are per 1,000 of them."""
    unit = next((unit for unit, most in UNITS if (last - first).days <= most), "year")
    periods = [_period(first, unit)]
    while periods[-1][1] < last:
        periods.append(_period(periods[-1][1] + datetime.timedelta(1), unit))

    def by_period(days: Days) -> Counter[datetime.date]:
        totals: Counter[datetime.date] = Counter()
        for day, count in days.items():
            if first <= day <= last:
                totals[_period(day, unit)[0]] += count
        return totals

    totals, bases = by_period(counts), by_period(articles or {})
    bars = []
    for start, end in periods:
        rate = 1000 * totals[start] / bases[start] if bases[start] else 0
        value = totals[start] if articles is None else rate
        bars.append(Bar(max(start, first), min(end, last), totals[start], value))
    labelled = range(0, len(bars), math.ceil(len(bars) / TICKS))
    ticks = [(at, bars[at].first.strftime(LABELS[unit]).lstrip("0")) for at in labelled]
    return Timeline(unit, bars, _round_up(max(bar.value for bar in bars)), ticks)


def _period(day: datetime.date, unit: str) -> tuple[datetime.date, datetime.date]:
    if unit == "week":
        monday = day - datetime.timedelta(day.weekday())
        return monday, monday + min(datetime.timedelta(6), datetime.date.max - monday)
    if unit == "month":
        return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
    if unit == "year":
        return day.replace(month=1, day=1), day.replace(month=12, day=31)
    return day, day


def _round_up(value: float) -> float:
    """The next round number whose half is whole, for the middle gridline."""
    if value <= 2:
        return 2
    scale = 10.0 ** math.floor(math.log10(value))
    steps = (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10) if scale > 1 else (4, 6, 8, 10)
    return next(step * scale for step in steps if step * scale >= value)
