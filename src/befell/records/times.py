"""TIMEX3 expressions."""

import datetime
from typing import NamedTuple


class Timex(NamedTuple):
    """A time expression, normalised to TimeML 1.2.1.

    `earliest` and `latest` are the first and last day that it covers. Both are None where it
    can't be placed on the calendar, as with most durations.
    """

    first: int  # tokens of the parse
    stop: int
    start: int  # characters of the user's text
    end: int
    type: str
    value: str
    earliest: datetime.date | None
    latest: datetime.date | None
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    anchor: int | None = None  # 0 for the article's date, n for the document's nth time
    flag: str | None = None  # "ambiguous" or "impossible"
