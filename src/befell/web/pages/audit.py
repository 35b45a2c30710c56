"""The audit: events in a random order, and the precision that the user's marks give.

An event's id is a hash, so the order of ids is a random one that no later run changes. A sample is
the events up to some id. One that the user picked out therefore counts only when the sample
reaches it, and can't bias the estimate.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

from befell.errors import InputError
from befell.records.documents import Json
from befell.web.edition import Edition
from befell.web.evidence import quote_events
from befell.web.pages.listings import event_types
from befell.web.queries import NotFoundError, Query

Z = NormalDist().inv_cdf(0.975)
VERDICTS = {"right": True, "wrong": False, "clear": None}
RECENT = 8
# Only a type or its first level, as SAMPLE tells which samples hold another by their prefixes.
OF_TYPE = "($type = '' OR starts_with(lower(type) || '.', lower($type) || '.'))"
MARKED = "found_events e LEFT JOIN (SELECT event, correct FROM stored.marks) ON event = id"
SAMPLE = f"""
    WITH reached AS (
        SELECT max(event) AS id FROM stored.marks
        WHERE sample = '' OR starts_with(lower($type) || '.', lower(sample) || '.')
    )
    SELECT count(*) AS population,
        count(*) FILTER (e.id <= reached.id AND correct) AS correct,
        count(*) FILTER (e.id <= reached.id AND NOT correct) AS wrong,
        count(*) FILTER (e.id <= reached.id AND correct IS NULL) AS unmarked
    FROM {MARKED} CROSS JOIN reached WHERE {OF_TYPE}
"""


class Estimate(NamedTuple):
    """A precision with its 95% interval."""

    correct: int
    marked: int
    low: float
    high: float


def estimate(correct: int, marked: int) -> Estimate:
    """Wilson's score interval, which holds for small samples and for shares near 1."""
    middle = correct + Z**2 / 2
    reach = Z * math.sqrt(correct * (marked - correct) / marked + Z**2 / 4)
    low, high = ((middle + side * reach) / (marked + Z**2) for side in (-1, 1))
    return Estimate(correct, marked, max(low, 0), min(high, 1))


def sample(edition: Edition, type: str = "") -> Json:
    """The `population`, the `estimate` if any, and how many of the sample are `unmarked`."""
    (counts,) = edition.rows(SAMPLE, type=type)
    marked = counts["correct"] + counts["wrong"]
    return counts | {"estimate": estimate(counts["correct"], marked) if marked else None}


def audit(edition: Edition, query: Query) -> Json:
    """The next event to judge, the estimate so far, and the latest marks."""
    type = query.get("type", "")
    following = edition.rows(
        f"FROM {MARKED} WHERE {OF_TYPE} AND correct IS NULL ORDER BY id LIMIT 1", type=type
    )
    latest = edition.marks["event"].to_pylist()[-RECENT:]
    recent = edition.rows(
        f"FROM {MARKED} WHERE id IN (SELECT unnest($ids::VARCHAR[])) AND correct NOT NULL",
        ids=latest,
    )
    recent.sort(key=lambda event: -latest.index(event["id"]))
    shown = quote_events(edition, following + recent)
    return {
        "sample": sample(edition, type),
        "event": shown[0] if following else None,
        "recent": shown[len(following) :],
        "marks": len(edition.marks),
        "type_names": event_types(edition, "found_events"),
    }


def read_mark(edition: Edition, form: Query) -> Json:
    """The mark that a form asks for."""
    if form.get("verdict") not in VERDICTS:
        raise InputError(f"A verdict is one of {', '.join(VERDICTS)}.")
    found = edition.rows(
        'SELECT key, id AS event, type, start, "end" FROM stored.events WHERE id = $id',
        id=form.get("event", ""),
    )
    if not found:
        raise NotFoundError("The store no longer holds that event, so nothing was marked.")
    drawn = form.get("type", "") if "drawn" in form else None
    return found[0] | {"correct": VERDICTS[form["verdict"]], "sample": drawn}
