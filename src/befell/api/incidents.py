"""A store's incidents: a row for each thing that happened, however many articles report it."""

import calendar
import datetime
import re
from collections.abc import Iterator

from befell.api.results import Collected
from befell.errors import InputError, StoreError
from befell.linking.gazetteer import usual_names
from befell.readers.dates import readings
from befell.records.documents import Json
from befell.store.snapshot import Snapshot, StorePath

Day = datetime.date | str
PERIOD = re.compile(r"([12]\d{3})(?:[-/](0?[1-9]|1[0-2]))?")
QUERY = """
SELECT * EXCLUDE (key) FROM incidents
WHERE ($type IS NULL OR contains('.' || lower(type) || '.', '.' || $type || '.'))
  AND ($participant IS NULL OR list_bool_or(
      [regexp_matches(strip_accents(replace(p.name, '.', '')), strip_accents($participant))
       FOR p IN participants]))
  AND ($place IS NULL OR regexp_matches(
      strip_accents(replace(concat_ws(', ', place, region, country), '.', '')),
      strip_accents($place)))
  AND ($since IS NULL OR coalesce(latest, date) >= $since)
  AND ($until IS NULL OR date <= $until)
  AND reports >= $min_reports
ORDER BY sources DESC, reports DESC, date DESC, id
LIMIT $top
"""


@Collected
def incidents(
    store: StorePath,
    *,
    type: str | None = None,
    participant: str | None = None,
    place: str | None = None,
    since: Day | None = None,
    until: Day | None = None,
    min_reports: int = 1,
    top: int | None = None,
) -> Iterator[Json]:
    """The rows of the view `incidents`, those with the most sources first.

    `type` is a whole type or one of its levels. `participant` and `place` match whole words in any
    case, and `place` a state or country too. `since` and `until` are days, months or years, and
    keep the incidents whose dates may fall between them.
    """
    first, last = _day(since, last=False), _day(until, last=True)
    if first and last and first > last:
        raise InputError(f"No day is both since {first} and until {last}. Swap the two.")
    for number in (min_reports, top):
        if number is not None and not 0 <= number < 2**62:
            raise InputError(f"A number of incidents or reports can't be {number}.")
    wanted = {
        "type": type and type.strip().lower(),
        "participant": participant and _words([participant]),
        "place": place and _words([place, *usual_names(place)]),
    }
    limits = {"since": first, "until": last, "min_reports": min_reports, "top": top}
    with Snapshot(store).connect() as db:
        if not db.sql("FROM duckdb_views() WHERE view_name = 'incidents'").fetchall():
            raise StoreError(f"{store} has no incidents. `befell run --store {store}` adds them.")
        for batch in db.sql(QUERY, params=wanted | limits).to_arrow_reader(2048):
            yield from batch.to_pylist()


def _words(names: list[str]) -> str:
    """A pattern for any of the names as whole words, stops aside."""
    spelt = (" ".join(name.replace(".", "").split()) for name in names)
    escaped = (re.sub(r"([^\w ])", lambda mark: f"\\x{{{ord(mark[1]):x}}}", name) for name in spelt)
    return rf"(?i)(?:^|[^\pL\pN])(?:{'|'.join(escaped)})(?:$|[^\pL\pN])"


def _day(given: Day | None, *, last: bool) -> datetime.date | None:
    """A date, or the first or last day of a month or year."""
    if given is None:
        return None
    if period := PERIOD.fullmatch(str(given).strip()):
        year, month = int(period[1]), int(period[2] or (12 if last else 1))
        return datetime.date(year, month, calendar.monthrange(year, month)[1] if last else 1)
    found = readings(str(given))
    if found.ambiguous or not (found.dmy or found.mdy):
        fault = "could be either of two days" if found.ambiguous else "is no date"
        raise InputError(f"{given!r} {fault}. Write it like 2024-03-31, 2024-03 or 2024.")
    return found.dmy or found.mdy
