"""Bring a store's draft up to date: run whatever is missing, stale or damaged, and no more."""

import functools
import itertools
import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import duckdb
import pyarrow as pa
from rich.progress import Progress

from befell.errors import StoreError
from befell.language.parser.weights import load_weights
from befell.pipeline.intake import SOURCES
from befell.pipeline.plan import CORPUS_STAGES, DOCUMENT_STAGES, SCHEMAS, digest, fingerprints
from befell.pipeline.settings import Settings, load_settings
from befell.pipeline.shard_task import ShardTask, last_started, run_task, try_document
from befell.pipeline.stage import CorpusStage
from befell.pipeline.workers import Cluster, WorkerDiedError, Workers
from befell.store.database import add_attachments, add_tables, open_database
from befell.store.files import ROW_GROUP, is_intact, write_table
from befell.store.manifest import File, Output, files_of
from befell.store.shard import Shard
from befell.store.writer import Writer

T = TypeVar("T")
R = TypeVar("R")
MOST_DEATHS = 4  # of workers, in a row, with no progress and no document to blame

logger = logging.getLogger(__name__)


def discard_damage(writer: Writer) -> None:
    """Forget damaged files, so that they are made again."""
    for outputs in (*writer.draft.shards.values(), writer.draft.corpus):
        for stage, output in list(outputs.items()):
            for file in output.files.values():
                if not is_intact(writer.root, file):
                    logger.warning("%s is damaged: rebuilding it.", writer.root / file.path)
                    outputs.pop(stage, None)
    for shard in writer.shards:
        for name in SOURCES.keys() - shard.outputs.keys():
            logger.warning("It held %s of articles, which only their files can give back.", name)
            empty = write_table(writer.root, name, SCHEMAS[name].empty_table())
            shard.outputs[name] = Output("", {name: empty})
            if name == "texts":
                shard.outputs.pop("failures", None)


def analyse_documents(writer: Writer, workers: Workers, bar: Progress) -> None:
    """Run the document stages that are due, saving the draft as each shard is done."""
    wanted = fingerprints(writer.draft.settings)
    settings, remote = writer.draft.settings, isinstance(workers, Cluster)
    tasks = {
        shard.name: ShardTask(shard, settings, due, writer.scratch / shard.name, remote)
        for shard in sorted(writer.shards, key=_size, reverse=True)
        if (due := _due(shard, wanted))
    }
    if tasks:
        logger.debug("Starting %s.", "documents")
        load_weights()  # any download happens here, once, in the user's sight
    job = bar.add_task("Analysing", total=sum(_size(task.shard) for task in tasks.values()))
    deaths = 0
    while tasks:
        try:
            for task, outputs in workers.map(run_task, list(tasks.values())):
                writer.draft.shards[task.shard.name] |= outputs
                writer.save()
                del tasks[task.shard.name]
                bar.advance(job, _size(task.shard))
                deaths = 0
        except WorkerDiedError as error:
            deaths = 0 if _blame(tasks, workers) else deaths + 1
            _tolerate(deaths, error)
        except OSError as error:
            raise StoreError(f"A worker couldn't use the store {writer.root}: {error}") from error
    bar.remove_task(job)


def compare_documents(writer: Writer, workers: Workers, bar: Progress) -> None:
    """Run the corpus stages that are due, saving the draft after each."""
    draft = writer.draft
    wanted = fingerprints(draft.settings)
    contents = sorted(shard.files[name].path for shard in writer.shards for name in SOURCES)
    failures = sorted(f.checksum for s in writer.shards if (f := s.files["failures"]).rows)
    files = [item for outputs in draft.shards.values() for item in files_of(outputs)]
    for stage in CORPUS_STAGES:
        fingerprint = digest(wanted[stage.name], wanted["catalogue"], contents, failures)
        if stage.name not in draft.corpus or draft.corpus[stage.name].fingerprint != fingerprint:
            job = bar.add_task(stage.name.capitalize(), total=None)
            logger.debug("Starting %s.", stage.name)
            draft.corpus[stage.name] = Output(fingerprint, _build(stage, writer, workers, files))
            writer.save()
            bar.remove_task(job)
        files += draft.corpus[stage.name].files.items()


@dataclass(frozen=True, slots=True)
class DraftCorpus:
    """The draft, as a corpus stage sees it."""

    db: duckdb.DuckDBPyConnection
    settings: Settings
    shards: list[Shard]
    workers: Workers

    def map(self, function: Callable[[Shard], T]) -> Iterator[T]:
        """Run a function on every shard."""
        shards = sorted(self.shards, key=_size, reverse=True)
        return (result for _, result in self._spread(function, shards))

    def each(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Run a function on items, of which only two for each worker are held at once."""
        rest = iter(items)
        while wave := list(itertools.islice(rest, 2 * self.workers.count)):
            results = dict(self._spread(function, wave))
            yield from (results[number] for number in range(len(wave)))

    def _spread(self, function: Callable[[T], R], items: list[T]) -> Iterator[tuple[int, R]]:
        """Each item's place and result. Those whose worker died are run again."""
        pending = {id(item): number for number, item in enumerate(items)}
        deaths = 0
        while pending:
            try:
                left = [items[number] for number in pending.values()]
                for item, result in self.workers.map(function, left):
                    deaths = 0
                    yield pending.pop(id(item)), result
            except WorkerDiedError as error:
                deaths += 1
                _tolerate(deaths, error)


def _build(
    stage: CorpusStage, writer: Writer, workers: Workers, files: list[tuple[str, File]]
) -> dict[str, File]:
    writer.scratch.mkdir(exist_ok=True)
    with open_database(writer.scratch / "spill", workers.count) as db:
        add_tables(db, writer.root, files)
        add_attachments(db, writer.root)
        settings = load_settings(writer.draft.settings, writer.root)
        try:
            tables = stage.build(DraftCorpus(db, settings, writer.shards, workers))
            return {
                name: write_table(writer.root, name, _conform(tables[name], schema))
                for name, schema in stage.tables.items()
            }
        except (OSError, duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise StoreError(
                f"The stage {stage.name} ran out of room: {error}. Free some disk space, or use "
                "fewer workers, and give the same command again."
            ) from error


def _conform(table: pa.Table | duckdb.DuckDBPyRelation, schema: pa.Schema) -> pa.RecordBatchReader:
    """Columns are taken by position, and streamed."""
    batches = (
        table.combine_chunks().to_batches(ROW_GROUP)
        if isinstance(table, pa.Table)
        else table.to_arrow_reader(ROW_GROUP)
    )
    return pa.RecordBatchReader.from_batches(
        schema, (batch.rename_columns(schema.names).cast(schema) for batch in batches)
    )


def _size(shard: Shard) -> int:
    return shard.files["texts"].size


def _due(shard: Shard, wanted: dict[str, str]) -> dict[str, str]:
    stages = {stage.name: wanted[stage.name] for stage in DOCUMENT_STAGES}
    made = {name: output.fingerprint for name, output in shard.outputs.items()}
    due = {
        name: fingerprint for name, fingerprint in stages.items() if made.get(name) != fingerprint
    }
    # A document that failed has no rows in any stage, so a second chance redoes them all.
    retry = "failures" not in made or (due and shard.files["failures"].rows)
    return stages if retry else due


def _blame(tasks: dict[str, ShardTask], workers: Workers) -> bool:
    """Try each interrupted document alone, and set aside any that kills a worker again."""
    blamed = False
    for name, task in tasks.items():
        if (key := last_started(task)) is not None:
            task.trace.unlink()
            try:
                list(workers.map(functools.partial(try_document, task), [key]))
            except WorkerDiedError:
                if last_started(task) == key:
                    tasks[name] = replace(task, fatal=task.fatal | {key})
                    blamed = True
    return blamed


def _tolerate(deaths: int, error: WorkerDiedError) -> None:
    if deaths >= MOST_DEATHS:
        raise StoreError(
            f"Workers keep dying ({error}). If memory is short, use fewer with --workers. The "
            "same command resumes."
        ) from error
    logger.warning("A worker died; its work will be redone.")
