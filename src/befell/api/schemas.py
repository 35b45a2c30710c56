"""Ranked event schemas, of a store or of the bundled library."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

from befell.api.results import Collected
from befell.errors import InputError
from befell.induction.extractors import schema_template
from befell.induction.rendering import cited_sentences, schema_json
from befell.induction.tables import load_library, read_schemas
from befell.records.documents import Json
from befell.records.schemas import Schema
from befell.store.snapshot import Snapshot, StorePath
from befell.templates.files import save_template

logger = logging.getLogger(__name__)
TOO_LITTLE = (
    "No kind of event recurs often enough in these %s articles to make a schema. Add articles: a "
    "few hundred on one subject will do, or a few thousand of general news."
)


@Collected
def schemas(
    store: StorePath | None = None,
    *,
    top: int | None = None,
    schema: str | None = None,
    output: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
) -> Iterator[Json]:
    """A store's schemas, or else the bundled library's, the best first.

    `schema` picks one by its id, name or rank, and `output` saves that one as a template file.
    """
    if top is not None and top < 1:
        raise InputError(f"Can't list the top {top} schemas: ask for one or more.")
    if output is not None and schema is None:
        raise InputError("A template holds one schema. Say which, with --schema and its id.")
    if store is None:
        chosen, sentences = _choose(load_library(), schema)[:top], {}
    else:
        with Snapshot(store).connect() as db:
            found = read_schemas(db.sql("FROM stored.schemas").to_arrow_table())
            if not found:
                logger.warning(TOO_LITTLE, len(db.sql("FROM stored.catalogue")))
            chosen = _choose(found, schema)[:top]
            sentences = cited_sentences(db, chosen)
    if output is not None:
        save_template(schema_template(chosen[0]), Path(output), overwrite=overwrite)
    for each in chosen:
        yield schema_json(each, sentences)


def _choose(ranked: list[Schema], wanted: str | None) -> list[Schema]:
    if wanted is None:
        return ranked
    for rank, each in enumerate(ranked, 1):
        if str(wanted).strip().lower() in (each.id, each.name.lower(), str(rank)):
            return [each]
    raise InputError(
        f"None of the {len(ranked)} schemas has the id, name or rank {wanted!r}. "
        "`befell schemas` lists them."
    )
