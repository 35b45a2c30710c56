"""Follow a meaning's steps from an anchor to a period of the calendar."""

import functools
import math
from collections.abc import Sequence

from befell.timex.feasts import feast_days
from befell.timex.meanings import ABSOLUTE, CYCLES, SECONDS_IN, Meaning, Step
from befell.timex.periods import (
    DAYS_IN,
    MONTHS_IN,
    SEASONS,
    Period,
    calendar_day,
    day_number,
    moved,
    period_at,
    weekday_of,
)

NOWHERE = period_at(day_number(2000, 1, 1), "day")  # the start of steps that need no anchor
# How a unit is written when nothing is known of it.
BLANKS = {
    "day": "XXXX-XX-XX",
    "week": "XXXX-WXX",
    "weekend": "XXXX-WXX-WE",
    "month": "XXXX-XX",
    "quarter": "XXXX-QX",
    "half": "XXXX-HX",
    "year": "XXXX",
    "decade": "XXX",
    "century": "XX",
    "millennium": "X",
}
# Days added to each distance, so that a very near date doesn't outweigh a clear tense.
SLACK = {"week": 0.2, "month": 2, "year": 10, "century": 1800}
OWN_CYCLE = 8  # how much nearer "this" makes the one in the anchor's own week or year


class ImpossibleDateError(ValueError):
    """The steps name a day that the calendar lacks. `month` is where it was looked for."""

    def __init__(self, month: Period) -> None:
        super().__init__(month.value)
        self.month = month


def is_absolute(steps: Sequence[Step]) -> bool:
    """Whether the steps need no anchor."""
    return steps[0].kind in ABSOLUTE


def _follow(steps: Sequence[Step], start: Period) -> Period | None:
    """Where the steps lead, or None if that can't be known. Raises ImpossibleDateError."""
    period: Period | None = start
    for step in steps:
        period = period and _take(step, period)
    return period


@functools.lru_cache(maxsize=4096)
def resolve(meaning: Meaning, anchor: Period, tense: int = 0) -> Period | None:
    """The period that a phrase means, seen from the anchor.

    Where the first step recurs, as "Monday" does, its direction picks the last, this or the next
    one. Failing that the nearest is taken, weighed by `tense`, the log odds that it lies ahead.
    """
    steps, direction = meaning.steps, meaning.direction
    cycle = CYCLES.get(steps[0].kind)
    if cycle and (steps[-1].kind == "offset" or steps[-1].name == cycle):
        # For "a week from Friday" or "the new year": first, which Friday or January.
        base = resolve(meaning._replace(steps=steps[:-1]), anchor, tense)
        return base and _take(steps[-1], base)
    if cycle is None:
        return _follow(steps, anchor)
    if not _is_within(anchor, cycle):
        return None
    if cycle == "day":
        return _follow(steps, period_at(anchor.first, cycle, direction or 0))
    options = recurrences(steps, anchor, cycle)
    if not options:
        return _follow(steps, period_at(anchor.first, cycle))
    options = [p for p in options if weekday_of(p.first) == meaning.weekday] or options
    if direction == -1:
        if len(steps) == 1 and steps[0] == Step("month", calendar_day(anchor.first)[1] - 1):
            return options[0]  # the month just gone would be "last month"
        return next((p for p in reversed(options) if p.last < anchor.first), options[0])
    if direction == 1:
        return next((p for p in options if p.first > anchor.last), options[-1])
    own = period_at(anchor.first, cycle) if direction == 0 else None
    return min(options, key=lambda period: _cost(period, anchor, tense, SLACK[cycle], own))


def stated(meaning: Meaning) -> Period | None:
    """The period of a time that needs no anchor."""
    try:
        return resolve(meaning, NOWHERE) if is_absolute(meaning.steps) else None
    except ImpossibleDateError:
        return None


def unresolved(steps: Sequence[Step]) -> str:
    """The value with an X for each digit that only an anchor could give."""
    value = ""
    for kind, number, name in steps:
        year = value[:4] or "XXXX"
        match kind:
            case "year":
                value = f"{number:04}" if number > 0 else ""
            case "short year":
                value = f"XX{number:02}"
            case "short decade":
                value = f"XX{number}"
            case "month" | "quarter" | "half" | "season":
                value = f"{year}-{_part_of_year(kind, number)}"
            case "day":
                value = f"{value or 'XXXX-XX'}-{number:02}"
            case "weekday":
                value = f"XXXX-WXX-{number}"
            case "part" | "clock":
                value = f"{value or BLANKS['day']}T{name}"
            case "shift" if name in SECONDS_IN:
                value = f"{BLANKS['day']}TXX:XX"
            case "shift" | "weekend":
                value = BLANKS[name or kind]
            case "nth" if len(value) == 7 and name not in ("week", "weekend", "month"):
                value += "-XX"
            case _:
                value = year + BLANKS.get(name if kind == "nth" else "", BLANKS["day"])[4:]
    return value


def is_never(meaning: Meaning) -> bool:
    """Whether a day with no known year is in no year's calendar."""
    try:
        if meaning.steps[0].kind == "month":
            resolve(meaning, NOWHERE)
    except ImpossibleDateError:
        return True
    return False


def blank_value(meaning: Meaning, flag: str | None) -> str:
    """The value of a time that could not be placed."""
    if flag == "ambiguous":
        return "XXXX-XX-XX"
    value = unresolved(meaning.steps)
    return f"{value[:8]}XX" if is_never(meaning) else value


def _part_of_year(kind: str, number: int) -> str:
    if kind == "season":
        return SEASONS[number - 1]
    return f"{number:02}" if kind == "month" else f"{kind[0].upper()}{number}"


def _is_within(period: Period, unit: str) -> bool:
    """Whether the period is fine enough to tell which `unit` is meant."""
    return period.last - period.first < DAYS_IN.get(unit, 31 * MONTHS_IN.get(unit, 0))


def recurrences(steps: tuple[Step, ...], anchor: Period, cycle: str) -> list[Period]:
    """Where the steps lead in the anchor's own cycle, and in the ones on either side."""
    options = []
    for shift in (-1, 0, 1):
        try:
            period = _follow(steps, period_at(anchor.first, cycle, shift))
        except ImpossibleDateError:
            continue
        if period:
            options.append(period)
    return options


def _cost(
    period: Period, anchor: Period, tense: int, slack: float, own: Period | None
) -> tuple[bool, float]:
    """How unlikely a period is. One that overlaps the anchor comes before all others."""
    distance = (period.first + period.last - anchor.first - anchor.last) / 2
    apart = period.first > anchor.last or period.last < anchor.first
    odds = math.exp(-tense) if apart and distance > 0 else 1
    favour = OWN_CYCLE if own and period.first <= own.last and own.first <= period.last else 1
    return apart, (abs(distance) + slack) * odds / favour


def _take(step: Step, period: Period) -> Period | None:
    kind, number, name = step
    match kind:
        case "shift":
            return _shift(period, number, name)
        case "offset":
            return period_at(moved(period.first, name, number), "day")
        case "reach":
            ends = sorted((period.first, moved(period.first, name, number)))
            return Period("reach", ends[0], ends[1], "")
        case "nth":
            return _nth(period, number, name)
        case "weekday":
            return period_at(period.first, "day", number - weekday_of(period.first))
        case "weekend":
            return period_at(period.first, kind)
        case "part" | "clock":
            return period._replace(value=f"{period.value}T{name}")
        case "day":
            if period.first + number - 1 > period.last:
                raise ImpossibleDateError(period)
            return period_at(period.first, kind, number - 1)
    return _by_year(step, calendar_day(period.first)[0])


def _by_year(step: Step, year: int) -> Period | None:
    kind, number, name = step
    if kind == "feast":
        days = feast_days(name, year)
        return period_at(days[0], "day")._replace(last=days[-1]) if days else None
    unit = kind.removeprefix("short ")
    if unit in ABSOLUTE:
        century = 0 if unit == kind else year // 100 * 100
        return period_at(day_number(century + number * MONTHS_IN[unit] // 12, 1, 1), unit)
    return period_at(day_number(year, 3 if kind == "season" else 1, 1), kind, number - 1)


def _shift(period: Period, count: int, unit: str) -> Period | None:
    if unit in SECONDS_IN:
        return _shift_clock(period, count * SECONDS_IN[unit])
    if not _is_within(period, unit):
        return None
    shifted = period_at(period.first, unit, count)
    return shifted if abs(calendar_day(shifted.first)[0]) < 9999 else None


def _shift_clock(period: Period, seconds: int) -> Period | None:
    if period.unit != "day":
        return None
    time = period.value.partition("T")[2]
    if not time[:2].isdecimal():
        # With no clock time to count from, only the day can be told, and only roughly.
        day = period_at(period.first, "day", int(seconds / 86_400))
        return day._replace(value=f"{day.value}TXX:XX")
    days, rest = divmod(3600 * int(time[:2]) + 60 * int(time[3:5]) + seconds, 86_400)
    day = period_at(period.first, "day", days)
    zone = "Z" if time.endswith("Z") else ""
    return day._replace(value=f"{day.value}T{rest // 3600:02}:{rest // 60 % 60:02}{zone}")


def _nth(period: Period, nth: int, name: str) -> Period:
    """The nth unit or weekday of a period, counted from its end if `nth` is -1."""
    edge, shift = (period.first, nth - 1) if nth > 0 else (period.last, 0)
    # A week is counted where its Thursday lies, and a weekend where its Saturday does.
    weekday = int(name) if name.isdecimal() else {"week": 4, "weekend": 6}.get(name)
    if weekday is None:
        found = period_at(edge, name, shift)
    else:
        gap = weekday - weekday_of(edge)
        day = edge + (gap % 7 if nth > 0 else -(-gap % 7)) + 7 * shift
        found = period_at(day, "day" if name.isdecimal() else name)
    if found.first > period.last:
        raise ImpossibleDateError(period)
    return found
