"""The main job on the bundled sample."""

from pathlib import Path

from befell.api.report import report
from befell.api.run import run
from befell.bundled import DATA
from befell.records.documents import Json
from befell.store.snapshot import StorePath

STORIES = DATA / "demo.jsonl"


def demo(store: StorePath = "befell-demo") -> Json:
    """Run on 340 model-written, fictional news stories, and write a report inside the store.

    Returns the run's summary, with the paths of the `stories` and the `report`.
    """
    summary = run(STORIES, store)
    page = Path(store).expanduser() / "report.html"
    report(store, page, overwrite=True)
    return summary | {"stories": str(STORIES), "report": str(page)}
