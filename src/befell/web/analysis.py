"""A pasted text's events, times and schemas. Importing this loads the parser's libraries."""

import functools
import threading

from befell.induction.extractors import schema_template, slot_name
from befell.pipeline.analysis import Analysis
from befell.pipeline.layers import LAYERS
from befell.pipeline.settings import load_settings
from befell.records.documents import Document
from befell.records.schemas import Schema
from befell.templates.filling import Extractor
from befell.web.edition import Edition
from befell.web.highlights import Passage, passages
from befell.web.pages.schemas import as_template

PARSING = threading.Lock()  # the parser keeps its lexicon between calls


def analyse(edition: Edition, document: Document) -> list[Passage]:
    """The text by sentences, as a run on this store would have annotated it."""
    settings = load_settings(edition.snapshot.version.settings, edition.snapshot.root)
    with PARSING:
        analysis = Analysis(document, settings)
        found = {name: LAYERS[name](analysis) for name in ("events", "times")}
        extractor = _extractor(tuple(edition.schemas))
        filled = extractor.fill_clauses(analysis.predications, document.text)
    schemas = {each.id: each for each in edition.schemas}
    found["templates"] = []
    for instance in filled:
        schema = schemas[instance.template]
        fillers = [
            fill._asdict() | {"actor": actor.id}
            for actor in schema.actors
            for fill in instance.slots.get(slot_name(actor), ())
        ]
        found["templates"].append(as_template(schema, fillers, instance.confidence))
    starts = [analysis.parse.starts[sentence.start] for sentence in analysis.parse.sentences]
    return passages({"text": document.text} | found, starts)


@functools.lru_cache(maxsize=1)
def _extractor(schemas: tuple[Schema, ...]) -> Extractor:
    return Extractor([schema_template(schema._replace(name=schema.id)) for schema in schemas])
