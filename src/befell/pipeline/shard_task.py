"""What a worker does: run the document stages that are due on one shard."""

import contextlib
import faulthandler
import gc
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from befell.errors import BefellError, StoreError
from befell.pipeline.analysis import Analysis
from befell.pipeline.intake import tabulate
from befell.pipeline.plan import DOCUMENT_STAGES, SCHEMAS, fingerprints
from befell.pipeline.settings import load_settings
from befell.pipeline.stage import DocumentStage
from befell.pipeline.stages.parse import analyses
from befell.records.documents import Json
from befell.store.files import write_table
from befell.store.manifest import Output, Outputs
from befell.store.shard import Shard

BATCH = 50  # documents whose rows are held as Python objects
STALL_SECONDS = 600  # the largest document allowed takes about 15


@dataclass(frozen=True, slots=True)
class ShardTask:
    """`due` has the fingerprint of each stage to run, and `trace` is where to note progress."""

    shard: Shard
    settings: Json
    due: Mapping[str, str]
    trace: Path
    remote: bool  # so the worker may have other code
    fatal: frozenset[int] = frozenset()  # keys of documents that are known to kill a worker


def run_task(task: ShardTask) -> Outputs:
    """Write the due stages' tables. A document that raises an error is listed in `failures`."""
    stages = _stages(task)
    rows: dict[str, list[Sequence[Any]]] = {name: [] for stage in stages for name in stage.tables}
    parts: dict[str, list[pa.Table]] = {name: [] for name in rows}
    failures = [(key, "it killed or stalled its worker twice") for key in sorted(task.fatal)]

    def flush() -> None:
        for name, pending in rows.items():
            parts[name].append(tabulate(SCHEMAS[name], pending))
            pending.clear()

    for number, (key, analysis) in enumerate(_watched(task), 1):
        try:
            found = _rows(key, analysis, stages)
        except (BefellError, MemoryError, OSError):
            raise  # the fault of a setting or the machine, not of the document
        except Exception as error:
            failures.append((key, f"its analysis raised {error!r}"[:300]))
            continue
        for name, more in found.items():
            rows[name] += more
        if number % BATCH == 0:
            flush()
    flush()
    tables = {name: pa.concat_tables(part) for name, part in parts.items()}
    tables["failures"] = tabulate(SCHEMAS["failures"], failures)
    files = {name: write_table(task.shard.root, name, table) for name, table in tables.items()}
    return {"failures": Output("", {"failures": files["failures"]})} | {
        stage.name: Output(task.due[stage.name], {name: files[name] for name in stage.tables})
        for stage in stages
    }


def try_document(task: ShardTask, key: int) -> None:
    """Analyse one document alone, to learn whether it is what killed a worker."""
    for _, analysis in _watched(task, only=key):
        with contextlib.suppress(Exception):
            _rows(key, analysis, _stages(task))


def last_started(task: ShardTask) -> int | None:
    """The key of the document that the task had reached, if it had begun and not ended."""
    traced = task.trace.read_bytes() if task.trace.exists() else b""
    return int.from_bytes(traced) if traced else None


def _stages(task: ShardTask) -> list[DocumentStage]:
    if task.remote and not task.due.items() <= fingerprints(task.settings).items():
        raise StoreError("A worker has another version of befell. Install the same everywhere.")
    return [stage for stage in DOCUMENT_STAGES if stage.name in task.due]


def _rows(key: int, analysis: Analysis, stages: list[DocumentStage]) -> dict[str, list[Any]]:
    return {
        name: [(key, *row) for row in rows]
        for stage in stages
        for name, rows in stage.rows(analysis).items()
    }


def _watched(task: ShardTask, only: int | None = None) -> Iterator[tuple[int, Analysis]]:
    """The shard's documents. The process ends itself if one of them takes far too long."""
    settings = load_settings(task.settings, task.shard.root)
    documents = (
        ((key, Analysis(document, settings)) for key, document in task.shard.documents())
        if "parse" in task.due
        else analyses(task.shard, settings)
    )
    task.trace.parent.mkdir(exist_ok=True)
    gc.set_threshold(200_000)  # or the collector walks each analysis many times before it dies
    rewind = 0.0
    with task.trace.open("wb", buffering=0) as trace:
        try:
            for key, analysis in documents:
                if key not in task.fatal and only in (None, key):
                    trace.seek(0)
                    trace.write(key.to_bytes(8))
                    if time.monotonic() > rewind:  # seldom, as it waits for a thread
                        faulthandler.dump_traceback_later(STALL_SECONDS, exit=True, file=2)
                        rewind = time.monotonic() + STALL_SECONDS / 10
                    yield key, analysis
            trace.truncate(0)
        finally:
            faulthandler.cancel_dump_traceback_later()
