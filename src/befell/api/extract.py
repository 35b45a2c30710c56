"""Annotations with no store."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Unpack

from befell.api.read import read_documents
from befell.api.results import Collected
from befell.errors import InputError
from befell.pipeline.analysis import Analysis
from befell.pipeline.layers import LAYERS
from befell.pipeline.settings import Settings
from befell.readers.inputs import Inputs
from befell.readers.options import ReadOptions
from befell.readers.screening import oversized
from befell.records.documents import Json

logger = logging.getLogger(__name__)


@Collected
def extract(
    inputs: Inputs,
    *,
    layers: str | Iterable[str] | None = None,
    model: str | Path | None = None,
    parser: str | None = None,
    **options: Unpack[ReadOptions],
) -> Iterator[Json]:
    """A row for each article, in order: its `id`, `date`, `text` and the layers asked for.

    The layers are `entities`, `clauses`, `triples`, `times` and `events`; all by default.
    """
    names = layers.split(",") if isinstance(layers, str) else layers or LAYERS
    names = [name.strip().lower() for name in names]
    if unknown := [name for name in names if name not in LAYERS]:
        raise InputError(f"There is no layer {unknown[0]!r}. The layers are {', '.join(LAYERS)}.")
    settings = Settings(parser=parser or Settings().parser, model=Path(model) if model else None)
    for document in read_documents(inputs, **options):
        row = document.row()
        if rejection := oversized(document):
            logger.warning("Didn't analyse %s: %s", document.id, rejection.detail)
            yield row | {name: [] for name in names} | {"rejected": rejection.detail}
        else:
            analysis = Analysis(document, settings)
            yield row | {name: LAYERS[name](analysis) for name in names}
