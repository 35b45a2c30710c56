"""Events in the shape that `extract` prints and `train` reads."""

from befell.records.documents import Json
from befell.records.events import ATTRIBUTES, Event, Filler
from befell.records.parses import Parse


def render_event(parse: Parse, event: Event) -> Json:
    """One event, with offsets into the user's text."""
    trigger = parse.span(event.trigger, event.trigger + 1)
    return {
        "type": event.type,
        "trigger": [trigger["start"], trigger["end"]],
        "text": trigger["text"],
        "status": event.status,
        "cluster": str(event.cluster),
        "confidence": round(event.confidence, 3),
        "arguments": [_render_argument(parse, filler) for filler in event.arguments],
        **{name: getattr(event, name) for name in ATTRIBUTES},
        "speaker": event.speaker,
    }


def _render_argument(parse: Parse, filler: Filler) -> Json:
    return {
        "role": filler.role,
        **parse.span(filler.first, filler.stop),
        "head": [parse.starts[filler.core_first], parse.ends[filler.core_stop - 1]],
        "name": filler.name,
        "type": filler.type,
        "value": filler.time.value if filler.time else None,
        "count": filler.count,
        "confidence": round(filler.confidence, 3),
        "inferred": filler.inferred,
    }
