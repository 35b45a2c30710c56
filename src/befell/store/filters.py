"""Choosing events and incidents by their type."""

import logging

from duckdb import DuckDBPyConnection

logger = logging.getLogger(__name__)
MOST_LISTED = 8
# Any level or hyphened part will do: "justice", "arrest" and "arrest-jail" for Justice.Arrest-Jail.
OF_TYPE = """contains('.' || replace(lower(type), '-', '.') || '.',
                      '.' || replace(lower($type), '-', '.') || '.')"""
TYPES = f"""
    SELECT type, {OF_TYPE} AS wanted FROM {{view}} GROUP BY type
    ORDER BY wanted DESC, max(list_max([jaro_winkler_similarity(part, lower($type))
                                        FOR part IN string_split(lower(type), '.')])) DESC, type
    LIMIT {MOST_LISTED}
"""


def warn_of_absent_type(db: DuckDBPyConnection, view: str, type: str | None) -> None:
    """Say so if no row has a type, as a slip would else pass for a finding that there are none."""
    if type is None:
        return
    found = db.execute(TYPES.format(view=f"stored.{view}"), {"type": type}).fetchall()
    if found and not found[0][1]:
        nearest = ", ".join(name for name, _ in found)
        logger.warning("No %s here have the type %r. The nearest are %s.", view, type, nearest)
