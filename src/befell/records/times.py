"""TIMEX3 expressions."""

import datetime
from typing import NamedTuple


class Timex(NamedTuple):
    """A time expression, normalised to TimeML 1.2.1."""

    first: int  # tokens of the parse
    stop: int
    start: int  # characters of the user's text
    end: int
    type: str
    value: str
    earliest: datetime.date | None
    latest: datetime.date | None
