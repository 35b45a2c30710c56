"""A store's views as files."""

import os
from typing import BinaryIO

import duckdb

from befell.errors import InputError
from befell.induction.tables import read_schemas
from befell.store.files import writing
from befell.store.snapshot import Snapshot, StorePath
from befell.writers.articles import write_timeml, write_timeml_archive
from befell.writers.graphml import rel_graph, schema_graph, write_graphml
from befell.writers.selection import select_query, select_view
from befell.writers.tables import WRITERS
from befell.writers.targets import check_target

GRAPHML = ".graphml"
TIMEML = {".tml": write_timeml, ".xml": write_timeml, ".zip": write_timeml_archive}
REL_GRAPH = ("relgraph", "tuples", "bigram_counts")


def export(
    table: str, store: StorePath, output: str | os.PathLike[str], *, overwrite: bool = False
) -> int:
    """Write a view, or the result of a SELECT, in the format of the file's extension.

    Returns the number of rows, a graph's edges or TimeML's articles. The file appears whole or not
    at all, and replaces one that exists only if `overwrite` is given.
    """
    if not isinstance(table, str):
        raise InputError("Give a view's name or a SELECT. To save rows, use their `to_pandas()`.")
    path = check_target(output, (*WRITERS, GRAPHML, *TIMEML), overwrite=overwrite)
    with Snapshot(store).querying() as db, writing(path) as file:
        return _write(db, table.strip(), path.suffix.lower(), file)


def _write(db: duckdb.DuckDBPyConnection, table: str, suffix: str, file: BinaryIO) -> int:
    name = table.lower()
    if suffix == GRAPHML:
        if name == "schemas":
            schemas = read_schemas(db.sql("FROM stored.schemas").to_arrow_table())
            return write_graphml(schema_graph(schemas), file)
        if name in REL_GRAPH:
            return write_graphml(rel_graph(db), file)
        raise InputError(f"Only schemas and relgraph are graphs. Export {table} as a table.")
    rows = select_view(db, name) if name.isidentifier() else select_query(db, table)
    return TIMEML[suffix](db, rows, file) if suffix in TIMEML else WRITERS[suffix](rows, file)
