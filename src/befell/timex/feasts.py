"""The days of feasts that move with the moon."""

import datetime
import functools
import importlib
from typing import NamedTuple


class Feast(NamedTuple):
    """Where the `holidays` package lists a feast, and how many days it lasts."""

    country: str
    name: str
    days: int = 1
    category: str = "public"


FEASTS = {
    "rosh hashana": Feast("IL", "Rosh Hashanah", days=2),
    "yom kippur": Feast("IL", "Yom Kippur"),
    "passover": Feast("IL", "Pesach", days=7),
    "hanukkah": Feast("IL", "Hanukkah", days=8, category="school"),
    "ramadan": Feast("MV", "First Day of Ramadan", days=30),
    "eid al-fitr": Feast("MV", "Eid al-Fitr"),
    "eid al-adha": Feast("MV", "Eid al-Adha"),
    "tet": Feast("VN", "Lunar New Year"),
    "lunar new year": Feast("SG", "Chinese New Year"),
    "diwali": Feast("SG", "Diwali"),
}


@functools.lru_cache(maxsize=1024)
def feast_days(name: str, year: int) -> range | None:
    """The numbered days of a feast in a year, or None if the calendars don't reach that year."""
    if not datetime.MINYEAR < year < datetime.MAXYEAR:
        return None
    # Imported by name and only now: most articles mention no feast, and the import is slow.
    if name == "easter":
        first = importlib.import_module("dateutil.easter").easter(year).toordinal()
        return range(first, first + 1)
    feast = FEASTS[name]
    calendar = importlib.import_module("holidays").country_holidays(
        feast.country, years=year, observed=False, language="en_US", categories=feast.category
    )
    days = {
        day.toordinal()
        for day in calendar
        if feast.name in (label.removesuffix(" (estimated)") for label in calendar.get_list(day))
    }
    if not days:
        return None
    # The last run of days, as the year may open with the end of the feast before.
    first = max(day for day in days if day - 1 not in days)
    return range(first, first + feast.days)
