"""The main job, and taking documents out again."""

import copy
import dataclasses
import itertools
import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Unpack, get_args

import pyarrow as pa
import pyarrow.compute as pc
from rich.progress import Progress

from befell.ace.model import load_model
from befell.api.info import summarise
from befell.errors import InputError
from befell.pipeline.analysis import parser_for
from befell.pipeline.intake import take_in
from befell.pipeline.plan import SCHEMAS
from befell.pipeline.removal import take_out
from befell.pipeline.settings import FILES, Method, Settings
from befell.pipeline.update import analyse_documents, compare_documents, discard_damage
from befell.pipeline.workers import Workers, start_workers
from befell.progress import progress_bar
from befell.readers.aliases import read_aliases
from befell.readers.inputs import Inputs, read_inputs
from befell.readers.options import ReadOptions
from befell.records.documents import Document, Json, Rejection
from befell.store.snapshot import Snapshot, StorePath
from befell.store.writer import Writer, open_writer

logger = logging.getLogger(__name__)
DEFAULT = "default"  # in place of a file: go back to having none


def run(
    inputs: Inputs = (),
    store: StorePath = "befell-store",
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    parser: str | None = None,
    model: StorePath | None = None,
    method: Method | None = None,
    aliases: StorePath | None = None,
    **options: Unpack[ReadOptions],
) -> Json:
    """Create a store or add to it, and return a summary of what it now holds.

    Only new articles are parsed, and an interrupted run resumes. With no inputs, the store is
    just brought up to date. A setting that isn't given stays as the store has it.
    """
    if method not in (None, *get_args(Method)):
        raise InputError(f"The method must be {' or '.join(get_args(Method))}, not {method!r}.")
    changes = {"parser": parser, "model": model, "method": method, "aliases": aliases}
    for check, file in ((load_model, model), (read_aliases, aliases)):
        if file is not None and str(file) != DEFAULT:
            check(Path(file))  # a bad file should neither wait for the parse nor be remembered
    if parser:
        parser_for(Settings(parser=parser))
    root = Path(store).expanduser().resolve()
    items = read_inputs(_words_as_paths(inputs), **options)
    first = list(itertools.islice(items, 1))  # a wrong path should leave no store behind
    if not first and not root.exists():
        raise InputError(f"No articles were found to make the store {store} from.")
    with (
        start_workers(workers, scheduler) as pool,
        open_writer(root, SCHEMAS) as writer,
        progress_bar() as bar,
    ):
        discard_damage(writer)
        before = copy.deepcopy(writer.draft)
        try:
            writer.draft.settings = _settings(writer, changes)
            counts = take_in(writer, _counted(itertools.chain(first, items), bar))
        except InputError:
            writer.draft = before  # a refused command adds nothing
            writer.save()
            raise
        _update(writer, pool, bar)
        writer.publish()
    return {"added": counts["added"], "known": counts["known"]} | summarise(Snapshot(root))


def remove(ids: str | Iterable[str], store: StorePath, *, workers: int | None = None) -> Json:
    """Take the documents with these ids out of a store, and out of every count made from them.

    A text that was also given under another id stays under that one, with a warning.
    """
    root = Snapshot(store).root
    named = {ids} if isinstance(ids, str) else set(map(str, ids))
    with (
        start_workers(workers, None) as pool,
        open_writer(root, SCHEMAS) as writer,
        progress_bar() as bar,
    ):
        discard_damage(writer)
        heirs = _other_ids(writer, named)
        removed = take_out(writer, named)
        _update(writer, pool, bar)
        writer.publish(spare_readers=False)
    if heirs:
        logger.warning(
            "The same text was also given as %s, so it stays. Remove that too to be rid of it.",
            ", ".join(heirs),
        )
    return {"removed": removed} | summarise(Snapshot(root))


def _words_as_paths(inputs: Inputs) -> Inputs:
    """Lone words are no articles to keep, but mistyped names of folders."""
    listed = inputs if isinstance(inputs, list | tuple) else [inputs]
    words = [each for each in listed if isinstance(each, str) and [each] == each.split(None, 1)]
    return list(map(Path, words)) if len(words) == len(listed) else inputs


def _update(writer: Writer, workers: Workers, bar: Progress) -> None:
    analyse_documents(writer, workers, bar)
    compare_documents(writer, workers, bar)


def _other_ids(writer: Writer, ids: set[str]) -> list[str]:
    """The further ids under which the texts of these were given."""
    given = pa.concat_tables(shard.table("arrivals", ["id", "key"]) for shard in writer.shards)
    keys = given["key"].filter(pc.is_in(given["id"], pa.array(ids, pa.string()))).drop_null()
    return sorted(set(given["id"].filter(pc.is_in(given["key"], keys)).to_pylist()) - ids)


def _settings(writer: Writer, changes: Json) -> Json:
    settings = dataclasses.asdict(Settings()) | writer.draft.settings
    for name, value in changes.items():
        if value is not None and name in FILES:
            settings[name] = None if str(value) == DEFAULT else writer.keep(Path(value))
        elif value is not None:
            settings[name] = value
    return settings


def _counted(
    items: Iterable[Document | Rejection], bar: Progress
) -> Iterator[Document | Rejection]:
    job = bar.add_task("Reading", total=None)
    for count, item in enumerate(items):
        if count % 100 == 0:
            bar.update(job, description=f"Reading ({count:,} articles)")
        yield item
    bar.remove_task(job)
