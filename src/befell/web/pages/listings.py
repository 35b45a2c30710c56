"""Events and incidents: filtered tables, with their timeline and counts."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from befell.errors import InputError
from befell.records.documents import Json
from befell.records.events import ATTRIBUTES, STATUSES
from befell.store.filters import OF_TYPE
from befell.web.edition import Edition
from befell.web.evidence import quote_events, quote_triggers
from befell.web.queries import NotFoundError, Query, day, pager, whole_number
from befell.web.timeline import Timeline, timeline

ANY_STATUS = "any"
MOST_TYPES = 10
SHARED_FILTERS = {
    "type": OF_TYPE,
    "participant": "contains(participant_words, words($participant))",
    "place": "contains(place_words, words($place))",
    "country": "country = $country",
    "since": "date >= $since",
    "until": "date <= $until",
}
NUMBERS = """
    SELECT role, max(count) AS count, document, source, date, key,
        arg_max(start, (count, -start)) AS start
    FROM (SELECT *, unnest(counts, recursive := true) FROM incident_mentions WHERE incident = $id)
    GROUP BY ALL ORDER BY date DESC, count DESC, role, document
"""
READERS = {"since": day, "until": day, "confidence": whole_number, "sources": whole_number}


class Listing(NamedTuple):
    """A table that can be filtered. `filters` has the condition for each parameter."""

    table: str
    filters: Mapping[str, str]
    order: str


LISTINGS = {
    "events": Listing(
        "counted_events",
        SHARED_FILTERS
        | {name: f"{name} = lower(${name})" for name in ATTRIBUTES}
        | {
            "status": f"lower($status) IN (status, '{ANY_STATUS}')",
            "confidence": "confidence >= $confidence",
        },
        "date DESC, document, key, start, type",
    ),
    "incidents": Listing(
        "counted_incidents",
        SHARED_FILTERS | {"sources": "sources >= $sources"},
        "sources DESC, reports DESC, date DESC, id",
    ),
}


class Selection:
    """The rows of a listing that pass a query's filters."""

    def __init__(self, edition: Edition, name: str, query: Query) -> None:
        self.edition, self.listing = edition, LISTINGS[name]
        # Unless asked for, an event that was denied or only planned is in no count.
        status = ANY_STATUS if ATTRIBUTES.keys() & query else "happened"
        self.query = query = {"status": status, **query} if name == "events" else query
        if query.get("status", ANY_STATUS).lower() not in (ANY_STATUS, *STATUSES):
            raise InputError(f"status must be {ANY_STATUS} or one of {', '.join(STATUSES)}.")
        self.values = {
            each: READERS[each](query, each) if each in READERS else query[each]
            for each in self.listing.filters
            if each in query
        }
        conditions = " AND ".join(self.listing.filters[each] for each in self.values)
        self.source = f"FROM {self.listing.table} WHERE {conditions or 'true'}"

    def rows(self, limit: str) -> list[Json]:
        """Some of the rows, in order."""
        table, _, order = self.listing
        chosen = f"SELECT id {self.source} ORDER BY {order} {limit}"  # as whole rows sort slowly
        query = f"FROM {table} WHERE id IN ({chosen}) ORDER BY {order}"
        return self.edition.rows(query, **self.values)

    def summary(self) -> Json:
        """Their `total`, the commonest `types` and `countries`, and their `timeline`."""
        groups = self.edition.rows(
            f"""SELECT date, type, country, count(*) AS count,
                    grouping(date, type, country) AS level
                {self.source} GROUP BY GROUPING SETS (date, type, country, ())
                ORDER BY count DESC, type, country""",
            **self.values,
        )
        total = next(row["count"] for row in groups if row["level"] == 0b111)
        days, types, countries = (
            {row[name]: row["count"] for row in groups if row[name] is not None}
            for name in ("date", "type", "country")
        )
        chart = self._timeline(days)
        return {
            "total": total,
            "types": list(types.items())[:MOST_TYPES],
            "countries": list(countries.items()),
            "placed": sum(countries.values()),
            "timeline": chart,
            "uncharted": total - sum(bar.total for bar in chart.bars) if chart else total,
        }

    def _timeline(self, days: Mapping[datetime.date, int]) -> Timeline | None:
        """Over the dates asked for, or else the articles', which an old incident may precede."""
        counted = "SELECT date, count(*) AS count FROM originals WHERE date NOT NULL GROUP BY date"
        articles = {row["date"]: row["count"] for row in self.edition.rows(counted)}
        if not days or not articles:
            return None
        known = [*days, *articles]
        since, until = day(self.query, "since"), day(self.query, "until")
        first = max(since, min(known)) if since else min(articles)
        last = min(until, max(known)) if until else max(articles)
        if first > last:
            first, last = min(days), max(days)
        return timeline(days, first, last, articles=articles if "rate" in self.query else None)


def events(edition: Edition, query: Query) -> Json:
    """Event mentions, each in its sentence."""
    context = _listing(Selection(edition, "events", query))
    rows = quote_events(edition, context["rows"])
    return context | {"rows": rows, "statuses": (*STATUSES, ANY_STATUS), "attributes": ATTRIBUTES}


def incidents(edition: Edition, query: Query) -> Json:
    """Incidents, the most widely reported first."""
    context = _listing(Selection(edition, "incidents", query))
    return context | {"rows": quote_triggers(edition, context["rows"])}


def incident(edition: Edition, query: Query) -> Json:
    """One incident, and the sentences that report it."""
    found = edition.rows("FROM counted_incidents WHERE id = $id", id=query["id"])
    if not found:
        raise NotFoundError("There is no such incident. Its events may have been marked wrong.")
    shown = pager(query, found[0]["mentions"])
    mentions = edition.rows(
        f"""SELECT key, start, "end" FROM incident_mentions WHERE incident = $id
            ORDER BY date, document, start {shown.limit}""",
        id=query["id"],
    )
    return {
        "incident": found[0],
        "mentions": quote_triggers(edition, mentions),
        "numbers": edition.rows(NUMBERS, id=query["id"]),
        "pager": shown,
    }


def event_types(edition: Edition, table: str) -> list[str]:
    """The types in a table, with the wider ones that they fall under: "Life", "Life.Die"."""
    types = {row["type"] for row in edition.rows(f"SELECT DISTINCT type FROM {table}")}
    return sorted(types | {name.partition(".")[0] for name in types}, key=str.lower)


def _listing(selection: Selection) -> Json:
    summary = selection.summary()
    shown = pager(selection.query, summary["total"])
    return {
        "summary": summary,
        "pager": shown,
        "rows": selection.rows(shown.limit),
        "chosen": selection.query,
        "type_names": event_types(selection.edition, selection.listing.table),
    }
