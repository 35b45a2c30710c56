"""Publication dates in any common spelling. A date is taken as written, in no time zone."""

import datetime
import itertools
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from befell.readers.options import DateOrder
from befell.readers.words import word_set

# English, then the other languages of the news databases' interfaces, without accents.
MONTH_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, None)
    if name[:length] != "jui"  # juin or juillet
}
_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![a-z])\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?"
_YEAR = r"'?(?P<year>\d{4}|\d\d(?!,? (?:19|20)\d\d))(?![\d:])"
_GAP = r"[\s,./-]*(?:(?:of|de|del) )?"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: [a-z]{2,5}| [+-]\d{4})?"
SPELLINGS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?<![\d.])(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)(?!\d)",
        r"^(?P<year>(?:1[89]|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:[t ]\d.*|\d{4}|\d{6}|\.0)?$",
        rf"(?<![\d:]){_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"\b{_MONTH}{_GAP}{_DAY}(?:-\d\d?)?(?!\d){_GAP}(?:{_CLOCK} )?{_YEAR}",
        rf"\b(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}(?![\d:])",
    )
)
NUMERIC = re.compile(rf"(?<![\d:.])(\d\d?)([-/. ]) ?(\d\d?)\2 ?{_YEAR}")
NUMBER = re.compile(r"\d{5,}(?:[.,]\d+)?")
HEADING_LINES = 4
HEADING_CHARACTERS = 70
DATE_WORDS = word_set(
    """date published posted publication on at of st nd rd th am pm a p m t z gmt utc bst et est
    edt monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun"""
)
LAST_SHORT_YEAR = 49  # '49 is 2049, and '50 is 1950
SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
UNIX_EPOCH = datetime.date(1970, 1, 1)


class Readings(NamedTuple):
    """What a value means with the day first and with the month first. Mostly the two agree."""

    dmy: datetime.date | None
    mdy: datetime.date | None
    dotted: bool = False  # 01.02.2024, which nearly everyone writes day first

    @property
    def order(self) -> DateOrder | None:
        """The order that this value proves, if it proves one."""
        if (self.dmy is None) == (self.mdy is None):
            return None
        return "dmy" if self.dmy else "mdy"

    @property
    def ambiguous(self) -> bool:
        """Whether these are two different dates."""
        return self.dmy != self.mdy and self.order is None


@lru_cache(maxsize=4096)
def readings(written: str) -> Readings:
    """The dates that a cell or a short line can stand for."""
    plain = unicodedata.normalize("NFKD", written[:200].strip().lower())
    plain = re.sub("[\u0300-\u036f]", "", plain)
    for spelling in SPELLINGS:
        match = spelling.search(plain)
        if match and (date := _date(match["year"], match["month"], match["day"])):
            return Readings(date, date)
    if match := NUMERIC.search(plain):
        first, mark, second, year = match.groups()
        return Readings(_date(year, second, first), _date(year, first, second), mark == ".")
    date = _counted_date(float(plain.replace(",", "."))) if NUMBER.fullmatch(plain) else None
    return Readings(date, date)


def find_date(line: str, order: DateOrder | None = None) -> datetime.date | None:
    """The date in a short line, or None if it has none or needs an `order` that isn't given."""
    found = readings(line)
    if not found.ambiguous:
        return found.dmy or found.mdy
    if order == "mdy":
        return found.mdy
    return found.dmy if order or found.dotted else None


def heading_date(lines: Sequence[str], order: DateOrder | None) -> datetime.date | None:
    """The date that has one of an article's first lines to itself, if any has."""
    for line in itertools.islice(filter(str.strip, lines), HEADING_LINES):
        if len(line) > HEADING_CHARACTERS or line.strip().isdigit():
            continue
        words = set(re.findall(r"[^\W\d_]+", line.lower()))
        if words - DATE_WORDS <= MONTHS.keys() and (date := find_date(line, order)):
            return date
    return None


def _date(year: str, month: str, day: str) -> datetime.date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) <= LAST_SHORT_YEAR else 1900
    try:
        return datetime.date(century + int(year), MONTHS.get(month) or int(month), int(day))
    except ValueError:
        return None


def _counted_date(number: float) -> datetime.date | None:
    """A spreadsheet's count of days, or Unix time in seconds, milliseconds or finer."""
    if 10_000 <= number < 80_000:
        return SPREADSHEET_EPOCH + datetime.timedelta(int(number))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 <= number / per_second < 5e9:
            return UNIX_EPOCH + datetime.timedelta(seconds=number / per_second)
    return None
