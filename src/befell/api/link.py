"""Cluster event mentions that come from elsewhere."""

import dataclasses
from collections.abc import Iterator
from typing import Unpack

from befell.ace.labels import read_labels
from befell.api.results import Collected
from befell.errors import InputError
from befell.linking.linker import link_articles
from befell.linking.triggers import describe_triggers
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.readers.inputs import Inputs, read_inputs
from befell.readers.options import ReadOptions
from befell.readers.screening import screen
from befell.records.documents import Document, Json, Rejection
from befell.records.incidents import Article


@Collected
def link(
    labels: Inputs, *, parser: str | None = None, **options: Unpack[ReadOptions]
) -> Iterator[Json]:
    """Each document as given, in order, with a `cluster` on each of its `events`.

    Of an event, only the `trigger` is read. Events of one occurrence get the same cluster in every
    document, whatever the documents' ids and order.
    """
    documents = list(map(_usable, read_inputs(labels, **options)))
    clusters = link_documents(documents, Settings(parser=parser or Settings().parser))
    for document, found in zip(documents, clusters, strict=True):
        date = document.date.isoformat() if document.date else None
        row = {"id": document.id, "date": date, "text": document.text}
        row |= {name: value for name in ("title", "source") if (value := getattr(document, name))}
        events = zip(document.fields["events"], found, strict=True)
        yield row | dict(document.fields) | {"events": [e | {"cluster": c} for e, c in events]}


def link_documents(documents: list[Document], settings: Settings) -> list[list[str]]:
    """The cluster of each labelled event of each document."""
    articles = [describe_labelled(document, settings) for document in documents]
    orders = [sorted(range(len(a.mentions)), key=lambda n: a.mentions[n][:2]) for a in articles]
    clusters = link_articles(
        [
            article._replace(mentions=[article.mentions[number] for number in order])
            for article, order in zip(articles, orders, strict=True)
        ]
    )
    return [
        [f"c{cluster}" for _, cluster in sorted(zip(order, found, strict=True))]
        for order, found in zip(orders, clusters, strict=True)
    ]


def describe_labelled(document: Document, settings: Settings) -> Article:
    """A document with a mention for each of its labelled triggers."""
    events = document.fields.get("events")
    if isinstance(events, list):  # nothing but the triggers need be valid
        events = [
            {"type": "event", "trigger": event.get("trigger")} if isinstance(event, dict) else event
            for event in events
        ]
    labels = read_labels(dataclasses.replace(document, fields={"events": events}))
    spans = [event.trigger for event in labels.events]
    mentions = list(describe_triggers(Analysis(document, settings), spans)) if spans else []
    return Article(document.text, document.title, document.date, mentions)


def _usable(item: Document | Rejection) -> Document:
    """A document that is left out would change the others' clusters, so none may be."""
    if isinstance(item, Document):
        rejection = screen(item)
        if not rejection or rejection.reason != "oversized":
            return item
        item = rejection
    where = ", ".join(filter(None, (item.file, item.place)))
    raise InputError(f"Can't link {where}: {item.detail}")
