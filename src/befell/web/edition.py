"""A store as the pages query it: one published version, with its busiest tables in memory."""

import contextlib
import logging
import threading
from collections.abc import Iterator
from pathlib import Path

import duckdb

from befell.errors import BefellError, StoreError
from befell.induction.tables import read_schemas
from befell.records.documents import Json
from befell.store.manifest import MANIFEST, load_manifest
from befell.store.snapshot import Snapshot, StorePath
from befell.web.marks import load_marks, save_mark

logger = logging.getLogger(__name__)

HELD = (
    *("catalogue", "events", "arguments", "times", "sentences", "texts", "tuples"),
    *("incidents", "incident_mentions", "instances"),
)
MOST_HELD = 150 << 20  # bytes on disk: a larger table is read from there for each page
WATCH_SECONDS = 0.5
# The incidents of the events that have become wrong, or ceased to be.
CHANGED = """
    SELECT DISTINCT incident FROM stored.incident_mentions WHERE event IN (
        SELECT event FROM (FROM saved UNION ALL FROM stored.marks) WHERE NOT correct
        GROUP BY event HAVING count(*) = 1
    )
"""


class Edition:
    """One version of a store, which any number of threads may query."""

    def __init__(self, store: StorePath) -> None:
        self.snapshot = Snapshot(store)
        self._db = db = self.snapshot.connect()
        self.marks = load_marks(self.snapshot.root)
        try:
            db.execute("DROP VIEW stored.marks")
            db.from_arrow(self.marks).create("stored.marks")
            for table in HELD:
                sizes = [f.size for name, f in self.snapshot.version.files() if name == table]
                if 0 < sum(sizes) <= MOST_HELD:
                    db.execute(
                        f"CREATE TABLE stored.held AS FROM stored.{table};"
                        f"DROP VIEW stored.{table}; ALTER TABLE stored.held RENAME TO {table}"
                    )
            self.schemas = read_schemas(db.sql("FROM stored.schemas").to_arrow_table())
            db.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
        except (duckdb.CatalogException, duckdb.BinderException, KeyError) as error:
            raise StoreError(
                f"An earlier befell made {store}. `befell run --store {store}` updates it."
            ) from error
        except duckdb.Error as error:
            raise self.snapshot.damage(error) from error

    def cursor(self) -> duckdb.DuckDBPyConnection:
        """A connection for one thread."""
        return self._db.cursor()

    def rows(self, query: str, /, **values: object) -> list[Json]:
        """A query's result. Values that it doesn't mention are ignored."""
        with self.cursor() as db:
            (statement,) = db.extract_statements(query)
            db.execute(statement, {name: values[name] for name in statement.named_parameters})
            names = [column[0] for column in db.description]
            return [dict(zip(names, row, strict=True)) for row in db.fetchall()]

    def update_marks(self) -> None:
        """Take in the marks as they now are on disk."""
        marks = load_marks(self.snapshot.root)
        if marks.equals(self.marks):
            return
        with self.cursor() as db:
            changed = db.register("saved", marks).execute(CHANGED).fetchall()
            db.execute("BEGIN; DELETE FROM stored.marks; INSERT INTO stored.marks FROM saved")
            for incident in changed:  # singly, or DuckDB would work out every incident
                db.execute("DELETE FROM counted_incidents WHERE id = ?", incident)
                db.execute(
                    "INSERT INTO counted_incidents FROM searchable_incidents WHERE id = ?", incident
                )
            db.execute("COMMIT")
        self.marks = marks


class LiveStore:
    """Follows a store as runs add to it. Requests use one edition while the next is loading."""

    def __init__(self, store: StorePath) -> None:
        self.edition = Edition(store)
        self.root = self.edition.snapshot.root
        self._stamp = 0
        self._loading = threading.Lock()
        self._marking = threading.Lock()

    def refresh(self) -> None:
        """Catch up with a newly published version, and with marks made elsewhere."""
        with self._loading:
            edition = self.edition
            stamp = (self.root / MANIFEST).stat().st_mtime_ns
            if stamp != self._stamp:
                self._stamp = stamp
                if load_manifest(self.root).published != edition.snapshot.version:
                    edition = Edition(self.root)
            with self._marking:
                edition.update_marks()
                self.edition = edition

    def mark(self, mark: Json) -> None:
        """Save a verdict, which every count reflects from then on."""
        with self._marking:
            save_mark(self.root, mark)
            self.edition.update_marks()

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        """Refresh in the background."""
        stop = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(stop,), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            stop.set()
            watcher.join()

    def _watch(self, stop: threading.Event) -> None:
        failure = ""
        while not stop.wait(WATCH_SECONDS):
            try:
                self.refresh()
            except (BefellError, OSError) as error:
                if str(error) != failure:
                    logger.warning("Still showing the store as it was. %s", error)
                failure = str(error)
