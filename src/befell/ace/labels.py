"""Labelled events, read from the shape that `extract` prints."""

from typing import Any, NamedTuple

from befell.errors import InputError
from befell.records.documents import Document, Json
from befell.records.events import ATTRIBUTES

Extent = tuple[int, int]
SYNONYMS = {"pos": "positive", "neg": "negative"}


class ArgumentLabel(NamedTuple):
    """A labelled argument. Positions are characters."""

    role: str
    span: Extent
    head: Extent  # the whole span, where no head is given


class EventLabel(NamedTuple):
    """A labelled event mention. None stands for "not labelled"."""

    type: str
    trigger: Extent
    arguments: list[ArgumentLabel] | None
    attributes: dict[str, str]
    cluster: str | None


class Labels(NamedTuple):
    """A document's events."""

    events: list[EventLabel]
    annotated: list[Extent] | None  # the only parts in which events were looked for


class _BadLabelError(ValueError):
    """What is wrong with a label, wherever it stands."""


def read_labels(document: Document) -> Labels:
    """The labels among a document's fields. Raises `InputError`, naming the line of a bad one."""
    where = ", ".join(filter(None, (document.file, document.place))) or f"document {document.id}"
    fields, text = document.fields, document.text
    events = []
    try:
        if not isinstance(fields.get("events"), list):
            raise _BadLabelError('there is no list of "events". Write [] where the text has none')
        ranges = fields.get("annotated")
        annotated = None
        if ranges is not None:
            annotated = [_extent(r, text, '"annotated"') for r in _listed(ranges, '"annotated"')]
        place = where
        for number, event in enumerate(fields["events"], 1):
            where = f"{place}, event {number}"
            events.append(read_event(event, text))
    except _BadLabelError as error:
        raise InputError(f"Bad label at {where}: {error}.") from None
    return Labels(events, annotated)


def read_event(event: object, text: str) -> EventLabel:
    """One event. Arguments that were inferred from another sentence are left out."""
    if not isinstance(event, dict):
        raise _BadLabelError('an event must be an object with a "type" and a "trigger"')
    arguments = None
    if event.get("arguments") is not None:
        given = _listed(event["arguments"], '"arguments"')
        if not all(isinstance(argument, dict) for argument in given):
            raise _BadLabelError('an argument must be an object with "role", "start" and "end"')
        arguments = [_argument(each, text) for each in given if not each.get("inferred")]
    cluster = event.get("cluster")
    return EventLabel(
        _name(event, "type"),
        _extent(event.get("trigger"), text, '"trigger"'),
        arguments,
        {name: _value(name, event[name]) for name in ATTRIBUTES if event.get(name) is not None},
        None if cluster is None else str(cluster),
    )


def _argument(argument: Json, text: str) -> ArgumentLabel:
    role = _name(argument, "role")
    span = _extent(argument, text, f"the {role} argument")
    if argument.get("head") is None:
        return ArgumentLabel(role, span, span)
    head = _extent(argument["head"], text, f'the "head" of the {role} argument')
    if not span[0] <= head[0] < head[1] <= span[1]:
        raise _BadLabelError(
            f'the "head" of the {role} argument lies outside it. Correct or delete the head'
        )
    return ArgumentLabel(role, span, head)


def _listed(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise _BadLabelError(f"{what} must be a list")
    return list(value)


def _name(label: Json, key: str) -> str:
    if not isinstance(name := label.get(key), str) or not name.strip():
        raise _BadLabelError(f'"{key}" must be a name, not {name!r:.40}')
    return " ".join(name.split())


def _value(name: str, given: object) -> str:
    value = str(given).strip().lower()
    value = SYNONYMS.get(value, value)
    if value not in ATTRIBUTES[name]:
        raise _BadLabelError(f'"{name}" must be {" or ".join(ATTRIBUTES[name])}, not {given!r:.40}')
    return value


def _extent(value: object, text: str, what: str) -> Extent:
    """Offsets given as [start, end] or as a span, whose own text must then be what they cover."""
    pair = [value.get("start"), value.get("end")] if isinstance(value, dict) else value
    if not isinstance(pair, list | tuple) or [type(offset) for offset in pair] != [int, int]:
        raise _BadLabelError(f"{what} needs a start and an end in characters, not {pair!r:.40}")
    start, end = pair
    if not 0 <= start < end <= len(text):
        raise _BadLabelError(
            f"{what} runs from {start} to {end}, but must run forwards within the text's "
            f"{len(text)} characters"
        )
    found = text[start:end]
    if not found.strip():
        raise _BadLabelError(f"{what} covers only white space")
    if isinstance(value, dict) and str(value.get("text") or found).split() != found.split():
        raise _BadLabelError(
            f"{what} says {value['text']!r:.40}, but its offsets cover {found!r:.40}. "
            "Correct one or the other"
        )
    return start, end
