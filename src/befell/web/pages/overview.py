"""The first page, and the report, which is the same at greater length."""

from befell.records.documents import Json
from befell.web.edition import Edition
from befell.web.evidence import quote_events, quote_triggers
from befell.web.pages.audit import sample
from befell.web.pages.listings import Selection
from befell.web.pages.schemas import cards
from befell.web.queries import Query

CORPUS = """
    SELECT count(*) AS articles, count(*) FILTER (key != original) AS copies,
        count(*) FILTER (date IS NULL) AS undated, count(DISTINCT source) AS sources,
        min(date) AS first, max(date) AS last
    FROM stored.catalogue
"""
REASONS = "SELECT reason, count(*) AS count FROM rejected GROUP BY ALL ORDER BY count DESC, reason"
# In the audit's random order, so that the examples flatter nothing.
EXAMPLES = """
    FROM counted_events WHERE status = 'happened' AND type IN (SELECT unnest($types::VARCHAR[]))
    QUALIFY row_number() OVER (PARTITION BY type ORDER BY id) <= 2
    ORDER BY list_position($types::VARCHAR[], type), id
"""


def overview(edition: Edition, _: Query) -> Json:
    """The corpus at a glance."""
    return _digest(edition, schemas=6, incidents=5)


def report(edition: Edition) -> Json:
    """The overview, with enough evidence to be read away from the store."""
    context = _digest(edition, schemas=12, incidents=25)
    types = [name for name, _ in context["events"]["types"]]
    return context | {"examples": quote_events(edition, edition.rows(EXAMPLES, types=types))}


def _digest(edition: Edition, *, schemas: int, incidents: int) -> Json:
    happenings = Selection(edition, "incidents", {})
    return {
        "corpus": edition.rows(CORPUS)[0],
        "events": Selection(edition, "events", {}).summary(),
        "incidents": happenings.summary(),
        "top_incidents": quote_triggers(edition, happenings.rows(f"LIMIT {incidents}")),
        "schemas": cards(edition, edition.schemas[:schemas]),
        "schema_count": len(edition.schemas),
        "reasons": [(row["reason"], row["count"]) for row in edition.rows(REASONS)],
        "sample": sample(edition),
    }
