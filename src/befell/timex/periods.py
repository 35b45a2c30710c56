"""Calendar arithmetic on numbered days, which unlike `datetime.date` reach back before AD 1."""

import datetime
from typing import NamedTuple

GREGORIAN_CYCLE = 146_097  # days in 400 years, and a whole number of weeks
LAST_DAY = datetime.date.max.toordinal()
MONTHS_IN = {
    "month": 1,
    "season": 3,
    "quarter": 3,
    "half": 6,
    "year": 12,
    "decade": 120,
    "century": 1200,
    "millennium": 12_000,
}
DAYS_IN = {"day": 1, "week": 7, "weekend": 7}
SEASONS = ("SP", "SU", "FA", "WI")


class Period(NamedTuple):
    """A stretch of the calendar, and its TimeML value. Days are numbered as by `toordinal`."""

    unit: str
    first: int
    last: int
    value: str


def day_number(year: int, month: int, day: int) -> int:
    """The number of a day. Year 0 is 1 BC. Raises ValueError if the calendar has no such day."""
    cycles, rest = divmod(year - 1, 400)
    return datetime.date(rest + 1, month, day).toordinal() + cycles * GREGORIAN_CYCLE


def calendar_day(number: int) -> tuple[int, int, int]:
    """The year, month and day of a numbered day."""
    cycles, rest = divmod(number - 1, GREGORIAN_CYCLE)
    date = datetime.date.fromordinal(rest + 1)
    return date.year + 400 * cycles, date.month, date.day


def weekday_of(number: int) -> int:
    """1 for a Monday, up to 7 for a Sunday."""
    return (number - 1) % 7 + 1


def as_dates(period: Period) -> tuple[datetime.date, datetime.date] | tuple[None, None]:
    """The first and last day, where real dates can hold them."""
    if period.last < 1 or period.last > LAST_DAY:
        return None, None
    first = max(period.first, 1)
    return datetime.date.fromordinal(first), datetime.date.fromordinal(period.last)


def period_at(number: int, unit: str, shift: int = 0) -> Period:
    """The day, week, month or other unit that holds a day, or the one `shift` units later."""
    if unit == "day":
        year, month, day = calendar_day(number + shift)
        return Period(unit, number + shift, number + shift, f"{_year(year)}-{month:02}-{day:02}")
    if unit in DAYS_IN:
        return _week(number - weekday_of(number) + 1 + 7 * shift, unit)
    year, month, _ = calendar_day(number)
    size = MONTHS_IN[unit]
    lag = 2 if unit == "season" else 0  # spring begins in March, and winter is December's
    start = ((12 * year + month - 1 - lag) // size + shift) * size + lag
    value = _label(unit, *divmod(start, 12))
    return Period(unit, _month_start(start), _month_start(start + size) - 1, value)


def moved(number: int, unit: str, count: int) -> int:
    """The day `count` units later, or the last of the month where that month is too short."""
    if unit in DAYS_IN:
        return number + count * DAYS_IN[unit]
    year, month, day = calendar_day(number)
    months = 12 * year + month - 1 + count * MONTHS_IN[unit]
    return min(_month_start(months) + day, _month_start(months + 1)) - 1


def _month_start(months: int) -> int:
    return day_number(months // 12, months % 12 + 1, 1)


def _week(monday: int, unit: str) -> Period:
    year = calendar_day(monday + 3)[0]  # an ISO week belongs to the year of its Thursday
    value = f"{_year(year)}-W{(monday + 3 - day_number(year, 1, 1)) // 7 + 1:02}"
    if unit == "weekend":
        return Period(unit, monday + 5, monday + 6, f"{value}-WE")
    return Period(unit, monday, monday + 6, value)


def _year(year: int) -> str:
    return f"{year:04}" if year > 0 else f"BC{1 - year:04}"


def _label(unit: str, year: int, months: int) -> str:
    match unit:
        case "month":
            return f"{_year(year)}-{months + 1:02}"
        case "season":
            return f"{_year(year)}-{SEASONS[months // 3]}"
        case "quarter" | "half":
            return f"{_year(year)}-{unit[0].upper()}{months // MONTHS_IN[unit] + 1}"
        case "year":
            return _year(year)
    # A decade, century or millennium is the digits that its years share.
    digits = ("decade", "century", "millennium").index(unit) + 1
    return _year(year + MONTHS_IN[unit] // 24)[:-digits]
