"""Templates, filled from articles or from a store."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

import pyarrow as pa

from befell.api.read import read_documents
from befell.api.results import Collected
from befell.errors import InputError
from befell.induction.extractors import library_templates
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.pipeline.stages.parse import analyses
from befell.progress import progress_bar
from befell.readers.inputs import Inputs
from befell.readers.options import ReadOptions
from befell.readers.screening import oversized
from befell.records.documents import Document, Json
from befell.records.templates import Filled, Template
from befell.store.attachments import attach
from befell.store.snapshot import Snapshot, StorePath
from befell.templates.files import as_template
from befell.templates.filling import Extractor, event_json, pointer

logger = logging.getLogger(__name__)
LIBRARY = "library"
FILLS = pa.schema(
    {"key": pa.int64()}
    | dict.fromkeys(("template", "instance", "type", "slot", "text"), pa.string())
    | {"start": pa.int32(), "end": pa.int32(), "value": pa.string(), "pattern": pa.string()}
    | {"confidence": pa.float32()}
)


@Collected
def fill(
    template: str | os.PathLike[str] | Template,
    inputs: Inputs | None = None,
    *,
    store: StorePath | None = None,
    **options: Unpack[ReadOptions],
) -> Iterator[Json]:
    """A row for each article: its `id`, `date`, `text` and filled `templates`.

    `template` is a TOML file, a bundled name, or "library" for all the bundled schemas. Given
    `store` in place of `inputs`, this fills from the kept parses, and once all rows are read,
    saves the fillers for the view `fills`. Its rows come in the order in which it keeps them.
    """
    if (inputs is None) == (store is None):
        raise InputError("Give either articles to read or --store, to fill the template from.")
    name, extractor = _extractor(template)
    if store is not None:
        yield from _fill_store(extractor, name, Snapshot(store))
    elif inputs is not None:
        for document in read_documents(inputs, **options):
            if rejection := oversized(document):
                logger.warning("Didn't analyse %s: %s", document.id, rejection.detail)
                yield _row(document.id, document, []) | {"rejected": rejection.detail}
            else:
                yield _row(document.id, document, extractor.fill(Analysis(document, Settings())))


def _extractor(source: str | os.PathLike[str] | Template) -> tuple[str, Extractor]:
    if source == LIBRARY and not Path(LIBRARY).is_file():
        return LIBRARY, Extractor(library_templates())
    template = as_template(source)
    if not (template.patterns or template.concepts or template.parts or template.scorer):
        raise InputError(f"{template.name} has no patterns. Write some, or run `befell learn`.")
    return template.name, Extractor([template])


def _row(name: str, document: Document, events: list[Filled]) -> Json:
    return document.row() | {"id": name, "templates": list(map(event_json, events))}


def _fill_store(extractor: Extractor, name: str, snapshot: Snapshot) -> Iterator[Json]:
    with snapshot.connect() as db:
        ids = dict(db.sql("SELECT key, id FROM stored.catalogue").fetchall())
    tables = [FILLS.empty_table()]
    with progress_bar() as progress:
        for shard in progress.track(snapshot.shards, description="Filling"):
            rows = []
            for key, analysis in analyses(shard, Settings()):
                events = extractor.fill(analysis)
                rows += [
                    dict(zip(FILLS.names, (key, name, pointer(e), e.type, *one), strict=True))
                    for e in events
                    for fills in e.slots.values()
                    for one in fills
                ]
                yield _row(ids[key], analysis.document, events)
            tables.append(pa.Table.from_pylist(rows, FILLS))
    attach(snapshot.root, "fills", name, pa.concat_tables(tables))
