"""The main job on the bundled sample."""

import os
from pathlib import Path

import pyarrow as pa

from befell.api.read import read_documents
from befell.api.report import report
from befell.api.run import run
from befell.bundled import DATA
from befell.errors import InputError
from befell.records.documents import Json
from befell.store.manifest import MANIFEST, load_manifest
from befell.store.shard import Shard
from befell.store.snapshot import Snapshot, StorePath

STORIES = DATA / "demo.jsonl"


def demo(store: StorePath = "befell-demo") -> Json:
    """Run on 340 model-written, fictional news stories, and write a report inside the store.

    Returns the run's summary, with the paths of the `stories` and the `report`. A store that
    holds any other article is refused.
    """
    root = Path(store).expanduser()
    if _holds_other_articles(root):
        raise InputError(f"{store} holds your own articles. Name a new folder for the demo.")
    summary = run(STORIES, store)
    page = root / "report.html"
    report(store, page, overwrite=True)
    return summary | {"stories": str(STORIES), "report": str(page)}


def _holds_other_articles(root: Path) -> bool:
    """Those of an interrupted run count too."""
    if not os.path.exists(root / MANIFEST):  # noqa: PTH110 (unlike Path's, it never raises)
        return False
    manifest = load_manifest(root)
    stories = {story.text for story in read_documents(STORIES)}
    try:
        return any(
            document.text not in stories
            for name, outputs in (manifest.draft or manifest.published).shards.items()
            for _, document in Shard(root, name, outputs).documents()
        )
    except (OSError, pa.ArrowException) as error:
        raise Snapshot(root).damage(error) from error
