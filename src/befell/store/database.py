"""A store's files as SQL tables and views."""

import contextlib
import glob
import json
import secrets
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import duckdb

from befell.records.documents import Json
from befell.store.manifest import File

VIEWS = Path(__file__).parent / "views"
ATTACHED = Path(__file__).parent / "attached"
ATTACHMENTS = "attachments"
MEMORY = "3GB"  # past which DuckDB spills to disk
DOCUMENT_COLUMNS = ("id", "date", "title", "source", "text", "copy_of", "key")


def open_database(
    spill: Path | None = None, threads: int | None = None
) -> duckdb.DuckDBPyConnection:
    """An empty database that downloads nothing. By default it spills to a temporary folder."""
    spill = spill or Path(tempfile.gettempdir(), f"befell-{secrets.token_hex(8)}")
    config: Json = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "python_enable_replacements": False,
        "memory_limit": MEMORY,
        "temp_directory": str(spill),
    }
    if threads:
        config["threads"] = threads
    db = duckdb.connect(config=config)
    db.execute("SET enable_progress_bar = false; SET GLOBAL parquet_metadata_cache = true")
    db.execute("CREATE SCHEMA stored")
    return db


def add_tables(
    db: duckdb.DuckDBPyConnection, root: Path, files: Iterable[tuple[str, File]]
) -> None:
    """Make each table's files a view in the schema `stored`."""
    tables = defaultdict(list)
    for table, file in files:
        tables[table].append(root / file.path)
    for table, paths in tables.items():
        db.execute(f"CREATE OR REPLACE VIEW stored.{identifier(table)} AS {scan(paths)}")


def add_empty_table(db: duckdb.DuckDBPyConnection, table: str, columns: str) -> None:
    """Define a table that has no file."""
    (statement,) = db.extract_statements(f"CREATE TABLE stored.{identifier(table)} ({columns}\n)")
    db.execute(statement)


def add_attachments(db: duckdb.DuckDBPyConnection, root: Path) -> list[Path]:
    """Do the same for the tables that users add to between runs, and list their files."""
    found = []
    for definition in ATTACHED.glob("*.sql"):
        table = definition.stem
        paths = sorted((root / ATTACHMENTS / table).glob("*.parquet"))
        add_empty_table(db, f"no_{table}", definition.read_text(encoding="utf-8"))
        more = f"UNION ALL BY NAME {scan(paths)}" if paths else ""
        db.execute(f"CREATE VIEW stored.{table} AS FROM stored.no_{table} {more}")
        found += paths
    return found


def add_views(db: duckdb.DuckDBPyConnection) -> None:
    """Define the public views."""
    db.execute(f"CREATE VIEW user_columns AS {_user_columns(db)}")
    for path in sorted(VIEWS.glob("*.sql")):
        # A store made by an earlier release lacks the tables of stages added since.
        with contextlib.suppress(duckdb.CatalogException):
            db.execute(f"CREATE VIEW {path.stem} AS {path.read_text(encoding='utf-8')}")


def identifier(name: str) -> str:
    """A name, quoted for SQL."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """A string, quoted for SQL where a parameter can't stand."""
    return "'" + text.replace("'", "''") + "'"


def claim_name(name: str, taken: set[str]) -> str:
    """A user's column's name, prefixed until it is free. It is added to `taken`, in lower case."""
    while not name or name.lower() in taken:
        name = f"original_{name}"
    taken.add(name.lower())
    return name


def scan(paths: list[Path]) -> str:
    """A query for all the rows of some Parquet files."""
    listed = ", ".join(literal(glob.escape(str(path))) for path in paths)
    return f"FROM read_parquet([{listed}], hive_partitioning = false)"


def _user_columns(db: duckdb.DuckDBPyConnection) -> str:
    """The user's own columns, which are kept as JSON, as typed columns beside `key`."""
    taken = set(DOCUMENT_COLUMNS)
    columns = []
    for name, structure in db.execute("SELECT name, structure FROM stored.columns").fetchall():
        pointer = literal("/" + name.replace("~", "~0").replace("/", "~1"))
        shown = claim_name(name, taken)
        value = f"json_transform(fields -> {pointer}, {literal(structure)})"
        text = json.loads(structure) == "VARCHAR"
        columns.append(f"{f'fields ->> {pointer}' if text else value} AS {identifier(shown)}")
    return f"SELECT {', '.join([*columns, 'key'])} FROM stored.catalogue"
