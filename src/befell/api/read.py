"""Articles as befell understands them."""

import logging
from collections.abc import Iterator
from typing import Unpack

from befell.api.results import Collected
from befell.errors import InputError
from befell.readers.inputs import Inputs, read_inputs
from befell.readers.options import ReadOptions
from befell.readers.screening import oversized
from befell.records.documents import Document, Json, Rejection

logger = logging.getLogger(__name__)


@Collected
def read(inputs: Inputs, **options: Unpack[ReadOptions]) -> Iterator[Json]:
    """A row for every article found: `id`, `date`, `title`, `source`, `text`, other fields.

    Lists even the articles that `run` would set aside, and logs what can't be read at all.
    """
    for document in read_documents(inputs, **options):
        row = {
            "id": document.id,
            "date": document.date.isoformat() if document.date else None,
            "title": document.title,
            "source": document.source,
            "text": document.text,
        }
        yield row | {
            f"original_{name}" if name in row else name: value
            for name, value in document.fields.items()
        }


def read_documents(inputs: Inputs, **options: Unpack[ReadOptions]) -> Iterator[Document]:
    """The documents of `read_inputs`, with a warning logged for each rejection."""
    for item in read_inputs(inputs, **options):
        if isinstance(item, Rejection):
            logger.warning("Skipped %s: %s", item.where, item.detail)
        else:
            yield item


def read_labelled(inputs: Inputs, verb: str, **options: Unpack[ReadOptions]) -> list[Document]:
    """Every document. One that can't be used is an error, lest its labels be lost."""
    documents = []
    for item in read_inputs(inputs, **options):
        checked = item if isinstance(item, Rejection) else oversized(item) or item
        if isinstance(checked, Rejection):
            raise InputError(f"Can't {verb} {checked.where}: {checked.detail}. Mend or remove it.")
        documents.append(checked)
    return documents
