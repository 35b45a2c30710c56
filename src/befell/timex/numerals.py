"""What a run of digits can stand for: a count, a year, a clock time or a whole date."""

import functools
import re

from befell.timex.chart import Entry
from befell.timex.meanings import Meaning, doubtful, month_day, named, within

COUNT = re.compile(r"\d{1,6}(?:\.\d{1,3})?|\d{1,3},\d{3}")
ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|th)")
DECADE = re.compile(r"(1\d|20)?(\d)0'?s")
CLOCK = re.compile(r"([01]?\d|2[0-3]|24(?=.?00))([:.]?)([0-5]\d)(?::([0-5]\d))?")
YEAR_FIRST = re.compile(r"([12]\d{3})([-/.])(\d\d?)\2(\d\d?)(?:t(\d\d:\d\d(?::\d\d)?)[.\d]*(z?))?")
YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2([12]\d{3}|\d\d)")
COMPACT = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
NO_YEAR = re.compile(r"(\d\d?)/(\d\d?)")
MONTH_YEAR = re.compile(r"(0?[1-9]|1[0-2])/((?:19|20)\d\d)")
YEARS = range(1000, 2200)


def clock(hour: int, minute: int = 0, second: int | None = None) -> Meaning:
    """A time of day."""
    written = f"{hour:02}:{minute:02}" + ("" if second is None else f":{second:02}")
    return named("clock", hour, written)


def in_utc(time: Meaning) -> Meaning:
    """A clock time, marked as universal time."""
    *steps, last = time.steps
    return time._replace(steps=(*steps, last._replace(name=f"{last.name}Z")), doubt="")


@functools.lru_cache(maxsize=4096)
def classify(word: str) -> list[Entry]:
    """The categories of a word that begins with a digit."""
    if not word[0].isdecimal():
        return []
    entries = _numbers(word)
    if match := CLOCK.fullmatch(word):
        hour, mark, minute, second = match.groups()
        time = clock(int(hour), int(minute), int(second) if second else None)
        entries.append(("DIAL" if mark == ":" else "LOOSE_DIAL", time))
    elif match := DECADE.fullmatch(word):
        if match[1]:
            entries.append(("DECADE", named("decade", int(match[1] + match[2]))))
        else:
            entries.append(("SHORT_DECADE", named("short decade", int(match[2]))))
    elif match := MONTH_YEAR.fullmatch(word):
        month = within(named("month", int(match[1])), named("year", int(match[2])))
        entries.append(("MONTH", doubtful(month, "fraction")))
    elif date := _date(word):
        entries.append(("TIME" if date.type == "TIME" else "DAY", date))
    if (match := NO_YEAR.fullmatch(word)) and 1 < int(match[1]) + 1 == int(match[2]) <= 31:
        entries.append(("TWO_DAYS", int(match[1])))  # "the night of 8/9 May"
    return entries


def _numbers(word: str) -> list[Entry]:
    if match := ORDINAL.fullmatch(word):
        return [("ORDINAL", int(match[1]))]
    if not COUNT.fullmatch(word):
        return []
    entries: list[Entry] = [("NUMBER", float(word.replace(",", "")))]
    if word.isdecimal():
        number = int(word)
        if len(word) <= 2 and 1 <= number <= 31:
            entries.append(("DAY_NUMBER", number))
        if len(word) == 2:
            entries.append(("SHORT_YEAR", named("short year", number)))
        if len(word) == 4 and number in YEARS:
            entries.append(("FULL_YEAR", named("year", number)))
    return entries


def _date(word: str) -> Meaning | None:
    date: Meaning | None
    if match := YEAR_FIRST.fullmatch(word):
        month, day = int(match[3]), int(match[4])
        if not (1 <= month <= 12 and 1 <= day <= 31):
            return None
        date = within(month_day(month, day), named("year", int(match[1])))
        if not match[5] or not CLOCK.fullmatch(match[5]):
            return date
        time = within(clock(*map(int, match[5].split(":"))), date)
        return in_utc(time) if match[6] else time
    if (match := YEAR_LAST.fullmatch(word)) and (date := _pair(match[1], match[3])):
        short = len(match[4]) == 2
        year = named("short year" if short else "year", int(match[4]))
        doubt = "fraction" if short and match[2] != "/" else ""
        if match[2] == "." and date.swappable:  # those who write dots put the day first
            date = month_day(int(match[3]), int(match[1]))
        return date._replace(steps=year.steps + date.steps, doubt=doubt)
    if match := COMPACT.fullmatch(word):
        date = within(month_day(int(match[2]), int(match[3])), named("year", int(match[1])))
        return doubtful(date, "fraction")
    if (match := NO_YEAR.fullmatch(word)) and (date := _pair(match[1], match[2])):
        return doubtful(date, "fraction")
    return None


def _pair(left: str, right: str) -> Meaning | None:
    """A month and a day, in whichever order they can be."""
    first, second = int(left), int(right)
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return None
    if first > 12:
        return month_day(second, first)._replace(order="dmy")
    if second > 12:
        return month_day(first, second)._replace(order="mdy")
    return month_day(first, second)._replace(swappable=first != second)
