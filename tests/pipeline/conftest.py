import json

import pytest

import befell
from befell.pipeline import intake, workers
from befell.store.database import VIEWS
from befell.store.snapshot import Snapshot


@pytest.fixture(scope="session")
def tables():
    """Every public view of a store, as sorted rows."""

    def read(store):
        with Snapshot(store).connect() as db:
            return {
                view.stem: db.sql(f"FROM {view.stem} ORDER BY ALL").fetchall()
                for view in VIEWS.glob("*.sql")
            }

    return read


@pytest.fixture
def inline(monkeypatch):
    """Run small shards in this process, where a test can patch things. Lists the tasks run."""
    ran = []

    def run_here(self, function, tasks):
        for task in tasks:
            ran.append(task)
            yield task, function(task)

    monkeypatch.setattr(workers.Workers, "map", run_here)
    monkeypatch.setattr(intake, "SMALLEST_SHARD", 9000)
    return ran


@pytest.fixture(scope="session")
def few(stories):
    """Enough stories of two kinds for every stage to have something to do."""
    return [story for story in stories if story["kind"] in ("bombing", "wildfire")]


@pytest.fixture(scope="session")
def few_file(few, tmp_path_factory):
    path = tmp_path_factory.mktemp("few") / "few.jsonl"
    path.write_text("".join(json.dumps(story) + "\n" for story in few))
    return path


@pytest.fixture(scope="session")
def few_store(few_file):
    befell.run(few_file, few_file.parent / "store", workers=1)
    return few_file.parent / "store"


@pytest.fixture(scope="session")
def clean(few_store, tables):
    """The tables of one undisturbed run."""
    return tables(few_store)
