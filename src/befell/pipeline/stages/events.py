"""Event mentions and their arguments."""

import functools
import hashlib
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa
from threadpoolctl import ThreadpoolController

from befell.ace.extraction import find_events
from befell.ace.model import BUNDLED, Model, load_model
from befell.ace.rendering import render_event
from befell.ace.tokens import Tokens
from befell.pipeline.analysis import Analysis
from befell.pipeline.intake import document_key
from befell.pipeline.stage import DocumentStage, Rows
from befell.records.documents import Json
from befell.records.events import ATTRIBUTES, Event, Filler
from befell.records.parses import Parse

EVENTS = pa.schema(
    {
        "id": pa.string(),
        "type": pa.string(),
        "trigger": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
        "sentence": pa.int32(),
        "confidence": pa.uint8(),  # in percent
        **dict.fromkeys((*ATTRIBUTES, "status", "speaker"), pa.string()),
        "cluster": pa.int32(),
        "time": pa.string(),
        "earliest": pa.date32(),
        "latest": pa.date32(),
        "place": pa.string(),
    }
)
ARGUMENTS = pa.schema(
    {
        "event": pa.string(),
        "role": pa.string(),
        "text": pa.string(),
        "start": pa.int32(),
        # Counted from `start`, as small numbers compress well.
        "length": pa.int16(),
        "head_offset": pa.int16(),
        "head_length": pa.int16(),
        "name": pa.string(),
        "type": pa.string(),
        "entity": pa.int32(),
        "value": pa.string(),
        "count": pa.int64(),
        "confidence": pa.uint8(),
        "inferred": pa.bool_(),
    }
)


def events_of(analysis: Analysis) -> list[Event]:
    """A document's events, by the model in its settings."""
    path = analysis.settings.model or BUNDLED
    model = _model(path, path.stat().st_mtime_ns if path.exists() else 0)
    tokens = Tokens(analysis)
    with _threads().limit(limits=1):  # on products this small, more BLAS threads only spin
        return find_events(tokens, model)


_threads = functools.cache(ThreadpoolController)


@functools.lru_cache(maxsize=2)
def _model(path: Path, _version: int) -> Model:
    """Kept until the file changes, as it does when a notebook trains again."""
    return load_model(path)


def annotations(analysis: Analysis) -> list[Json]:
    """The events as `extract` prints them."""
    return [render_event(analysis.parse, event) for event in events_of(analysis)]


def _rows(analysis: Analysis) -> Mapping[str, Rows]:
    parse, key = analysis.parse, document_key(analysis.document)
    events, arguments = [], []
    for event in events_of(analysis):
        start, end = parse.starts[event.trigger], parse.ends[event.trigger]
        identity = f"{key} {start} {end} {event.type}".encode()
        name = hashlib.blake2b(identity, digest_size=8).hexdigest()
        time = event.time
        events.append(
            (
                *(name, event.type, parse.text[start:end], start, end),
                parse.sentence_of[event.trigger],
                round(100 * event.confidence),
                *(event.polarity, event.modality, event.genericity, event.tense),
                *(event.status, event.speaker, event.cluster),
                *((time.value, time.earliest, time.latest) if time else (None, None, None)),
                event.place,
            )
        )
        arguments += [(name, *_argument_row(parse, filler)) for filler in event.arguments]
    return {"events": events, "arguments": arguments}


def _argument_row(parse: Parse, filler: Filler) -> tuple[object, ...]:
    start, end = parse.starts[filler.first], parse.ends[filler.stop - 1]
    head_start, head_end = parse.starts[filler.core_first], parse.ends[filler.core_stop - 1]
    return (
        *(filler.role, parse.text[start:end]),
        *(start, end - start, head_start - start, head_end - head_start),
        *(filler.name, filler.type, filler.entity),
        filler.time.value if filler.time else None,
        filler.count,
        round(100 * filler.confidence),
        filler.inferred,
    )


STAGE = DocumentStage(
    name="events",
    tables={"events": EVENTS, "arguments": ARGUMENTS},
    code=("pipeline/stages/events.py", "data/events*.npz"),
    needs=("entities", "clauses", "times"),
    settings=("model",),
    rows=_rows,
)
