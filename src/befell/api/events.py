"""A store's events, a row each."""

from befell.api.results import Collected
from befell.errors import InputError, StoreError
from befell.records.events import STATUSES
from befell.store.filters import OF_TYPE, warn_of_absent_type
from befell.store.rows import Rows, dictionaries
from befell.store.snapshot import Snapshot, StorePath
from befell.writers.selection import view_names

# The events are chosen before their sentences and arguments are fetched.
QUERY = f"""
WITH chosen AS (
    SELECT id, document FROM events
    WHERE ($type IS NULL OR {OF_TYPE})
      AND ($status IS NULL OR status = $status)
    ORDER BY date DESC, document, key, start
    LIMIT $top
), listed AS (
    SELECT event AS id, document, list(
        {{role: role, text: text, name: name, start: start, "end": "end", value: value,
         count: count, inferred: inferred}}
        ORDER BY inferred, start, role
    ) AS arguments
    FROM arguments a SEMI JOIN chosen ON chosen.id = a.event AND chosen.document = a.document
    GROUP BY ALL
)
SELECT events.* EXCLUDE (key), coalesce(arguments, []) AS arguments
FROM events SEMI JOIN chosen USING (id, document) LEFT JOIN listed USING (id, document)
ORDER BY date DESC, document, key, start
"""


@Collected
def events(
    store: StorePath,
    *,
    type: str | None = None,
    status: str | None = None,
    top: int | None = None,
) -> Rows:
    """The rows of the view `events`, each with its `arguments`, the newest article first.

    `type` is a whole type or a part of one, in any case: "Life.Die", "die" or "arrest".
    """
    wanted = {"type": type and type.strip().lower(), "status": status and status.strip().lower()}
    if wanted["status"] not in (None, *STATUSES):
        raise InputError(f"There is no status {status!r}. They are {', '.join(STATUSES)}.")
    if top is not None and not 0 <= top < 2**62:
        raise InputError(f"The number of events to list can't be {top}.")
    with Snapshot(store).querying() as db:
        if "events" not in view_names(db):
            raise StoreError(f"{store} has no events yet. `befell run --store {store}` adds them.")
        warn_of_absent_type(db, "events", wanted["type"])
        return (yield from dictionaries(db.sql(QUERY, params=wanted | {"top": top})))
