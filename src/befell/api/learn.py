"""A template's patterns, learned from answer keys or from relevance alone."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

from befell.api.read import read_documents
from befell.api.results import Results
from befell.errors import InputError
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.progress import progress_bar
from befell.readers.columns import NoTextColumnError
from befell.readers.inputs import Inputs, read_inputs
from befell.readers.options import ReadOptions
from befell.readers.screening import oversized
from befell.records.documents import Document, Rejection
from befell.records.layers import Layers
from befell.records.templates import Key, Template
from befell.templates.checks import located
from befell.templates.files import as_template, check_output, save_template
from befell.templates.keys import MUC_OPENING, key_of, muc_keys, table_keys
from befell.templates.learning import learn_template

logger = logging.getLogger(__name__)
ID_COLUMNS = ("document", "id", "doc", "doc id", "document id")
SHAPES = (
    "Give articles that have `templates` or `relevant`; or give --texts, with a MUC key file "
    "or a table of document, slot and answer."
)


def learn(
    template: str | os.PathLike[str] | Template,
    keys: Inputs,
    output: str | os.PathLike[str],
    *,
    texts: Inputs | None = None,
    scorer: bool = True,
    overwrite: bool = False,
    **options: Unpack[ReadOptions],
) -> Results:
    """Learn a template's concept nodes, save it at `output`, and return the nodes, best first.

    `keys` are articles with `templates`, or with only `relevant` for AutoSlog-TS. Keys that hold
    no articles, such as MUC's files or a table of document, slot and answer, need `texts`. The
    scorer's weights are saved beside `output`, as `.npz`; `scorer=False` gives plain AutoSlog.
    """
    loaded = as_template(template)
    path = check_output(output, overwrite=overwrite, scorer=scorer)
    if texts is None:
        labelled = list(_own_keys(loaded, keys, options))
    else:
        labelled = _paired(_separate_keys(loaded, keys), list(read_documents(texts, **options)))
    documents: list[tuple[Layers, Key]] = []
    with progress_bar() as progress:
        for document, key in progress.track(labelled, description="Parsing"):
            if rejection := oversized(document):
                raise InputError(f"Can't learn from {document.id}: {rejection.detail}.")
            if (analysis := Analysis(document, Settings())).parse.words:
                documents.append((analysis, key))
        progress.add_task("Learning", total=None)
        learned = learn_template(loaded, documents, scorer=scorer)
    save_template(learned, path, overwrite=overwrite)
    return Results(
        {
            "name": node.name,
            "clause": node.clause,
            "enabled_by": node.enabled_by,
            "constants": dict(node.constants),
            "confidence": node.confidence,
        }
        for node in learned.concepts
    )


def _place(item: Document | Rejection) -> str:
    return item.where or "The keys"


def _rows(keys: Inputs, options: ReadOptions) -> Iterator[Document]:
    """Every row of the keys. One that can't be read is an error, lest its answers be lost."""
    for item in read_inputs(keys, **options):
        if isinstance(item, Rejection):
            raise InputError(f"{_place(item)}: {item.detail}. {SHAPES}")
        yield item


def _own_keys(
    template: Template, keys: Inputs, options: ReadOptions
) -> Iterator[tuple[Document, Key]]:
    try:
        for document in _rows(keys, options):
            with located(_place(document)):
                if (key := key_of(template, dict(document.fields))) is None:
                    raise InputError(f"It has no answer key. {SHAPES}")
            yield document, key
    except NoTextColumnError as error:
        raise InputError(
            f"{error} If the articles are elsewhere, give them with --texts."
        ) from None


def _separate_keys(template: Template, keys: Inputs) -> dict[str, Key]:
    if isinstance(keys, str | os.PathLike) and (path := Path(keys)).is_file():
        with path.open("rb") as file:
            opening = file.read(1 << 16).decode("latin-1")
        if MUC_OPENING.search(opening):
            with located(str(path)):
                return muc_keys(template, path.read_text("latin-1"))
    keys = list(keys) if isinstance(keys, Iterator) else keys
    # The readers know every dialect of table, and give the column that is named as the text.
    for column in ID_COLUMNS:
        try:
            rows = list(_rows(keys, {"text_column": column}))
        except NoTextColumnError:
            continue
        return table_keys(template, [(_place(r), r.text.strip(), dict(r.fields)) for r in rows])
    raise InputError(f"The keys have no column called `document` or `id`. {SHAPES}")


def _paired(keys: dict[str, Key], documents: list[Document]) -> list[tuple[Document, Key]]:
    """Each text with its key. A file's text may be named with or without its extension."""
    names = [d.id if d.id in keys else d.id.removesuffix(".txt") for d in documents]
    if missing := sorted(keys.keys() - set(names)):
        example = f", whose ids are like {documents[0].id!r}" if documents else ""
        message = f"{len(missing):,} of the keys' documents, such as {missing[0]!r}, are not in"
        if len(missing) == len(keys):
            raise InputError(f"All {message} the texts{example}. Make the ids agree.")
        logger.warning("%s the texts, and are left out.", message)
    # Keys that list only documents with events imply that the other texts have none.
    rest = Key(False, []) if all(key.relevant for key in keys.values()) else None
    if others := sum(name not in keys for name in names):
        fate = "count as having no event" if rest else "are left out"
        logger.info("Texts that the keys don't name %s: %d.", fate, others)
    pairs = zip(documents, (keys.get(name, rest) for name in names), strict=True)
    return [(document, key) for document, key in pairs if key]
