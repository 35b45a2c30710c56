"""Reading a page's address."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from befell.errors import InputError

Query = Mapping[str, str]
PAGE_ROWS = 40


class NotFoundError(InputError):
    """An address of something that the store doesn't hold."""


class Pager(NamedTuple):
    """Which part of a long list is shown."""

    number: int
    total: int  # rows
    size: int  # rows a page

    @property
    def last(self) -> int:
        """The number of the last page."""
        return max(1, -(-self.total // self.size))

    @property
    def offset(self) -> int:
        """How many rows come before the page."""
        return (self.number - 1) * self.size

    @property
    def limit(self) -> str:
        """The page's rows, in SQL."""
        return f"LIMIT {self.size} OFFSET {self.offset}"


def pager(query: Query, total: int, size: int = PAGE_ROWS) -> Pager:
    """The page asked for, or the nearest that there is."""
    number = max(whole_number(query, "page") or 1, 1)
    return Pager(min(number, Pager(1, total, size).last), total, size)


def whole_number(query: Query, name: str) -> int | None:
    """A parameter that must fit in 64 bits, if it is given."""
    if name not in query:
        return None
    try:
        number = int(query[name])
        number.to_bytes(8, signed=True)
    except (ValueError, OverflowError):
        raise InputError(f"{name} must be a whole number, not {query[name]!r:.40}.") from None
    return number


def day(query: Query, name: str) -> datetime.date | None:
    """A parameter that must be a date, if it is given."""
    try:
        return datetime.date.fromisoformat(query[name]) if name in query else None
    except ValueError:
        raise InputError(f"{name} must read like 2024-01-31, not {query[name]!r:.40}.") from None
