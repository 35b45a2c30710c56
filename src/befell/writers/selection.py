"""The rows that an export holds: a view's, in a fixed order, or a query's."""

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from befell.errors import InputError
from befell.store.database import claim_name, identifier

LEADING = ("date", "document", "start")
RANKED = ("schemas",)  # views that have an order of their own
PARTICIPANTS = """
    SELECT key, event,
        string_agg(role || ': ' || name, '; ' ORDER BY inferred, start, role) AS participants
    FROM stored.arguments WHERE role NOT IN ('Time', 'Place') GROUP BY key, event
"""


def view_names(db: DuckDBPyConnection) -> list[str]:
    """The public views that a store has."""
    query = """SELECT view_name FROM duckdb_views() WHERE schema_name = 'main' AND NOT internal
               AND view_name != 'user_columns' ORDER BY 1"""
    return [name for (name,) in db.execute(query).fetchall()]


def select_view(db: DuckDBPyConnection, view: str, *, where: str = "true") -> DuckDBPyRelation:
    """A view's rows that meet an SQL condition. Events also carry the user's own columns."""
    if view not in (views := view_names(db)):
        raise InputError(f"There is no view {view!r}. Give a SELECT, or one of {', '.join(views)}.")
    rows = db.sql(f"FROM {f'({_events(db)})' if view == 'events' else view} WHERE {where}")
    if view in RANKED:
        return rows
    names = [name for name in LEADING if name in rows.columns] + rows.columns
    return rows.order(", ".join(map(identifier, dict.fromkeys(names))))


def select_query(db: DuckDBPyConnection, query: str) -> DuckDBPyRelation:
    """The rows of one SELECT. A repeated column name is numbered."""
    statements = db.extract_statements(query)
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        if "pivot" in query.lower():  # without its values, it first makes a type of them
            raise InputError("A PIVOT must list its values, as in ON slot IN ('A', 'B').")
        raise InputError("Give one SELECT statement: a store is read-only to SQL.")
    return db.sql(statements[0]).select("*")


def _events(db: DuckDBPyConnection) -> str:
    taken = {name.lower() for name in (*db.view("events").columns, "participants")}
    columns = [
        f"u.{identifier(name)} AS {identifier(claim_name(name, taken))}, "
        for name in db.view("user_columns").columns[:-1]  # the last is `key`
    ]
    return f"""
        SELECT e.* EXCLUDE (key), p.participants, c.title, c.source, o.id AS copy_of,
            {"".join(columns)} e.key
        FROM events e
        JOIN stored.catalogue c ON c.key = e.key
        JOIN user_columns u ON u.key = e.key
        LEFT JOIN stored.catalogue o ON o.key = c.original AND c.original != c.key
        LEFT JOIN ({PARTICIPANTS}) p ON p.key = e.key AND p.event = e.id
    """
