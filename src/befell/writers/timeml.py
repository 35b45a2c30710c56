"""TimeML 1.2.1, with times and events marked in the text."""

import re
from typing import NamedTuple

from lxml import etree

from befell.records.documents import Json

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
TENSES = {"past": "PAST", "present": "PRESENT", "future": "FUTURE"}


class Mark(NamedTuple):
    """An element around characters of the text."""

    start: int
    end: int
    tag: str
    attributes: dict[str, str | None]


def to_timeml(article: Json) -> str:
    """An XML document for a row of `extract` that has `times`, and perhaps `events`.

    The root's text is exactly the article's, but for a space in place of each character that XML
    forbids. TimeML can't nest marks, so an event whose trigger is already marked is left out.
    """
    text = NOT_IN_XML.sub(" ", article["text"])
    root = etree.Element("TimeML", comment=NOT_IN_XML.sub(" ", str(article["id"])))
    if article["date"]:
        attributes = {"type": "DATE", "value": str(article["date"])}
        etree.SubElement(root, "TIMEX3", attributes, tid="t0", functionInDocument="CREATION_TIME")
    marks = [_time_mark(time) for time in article["times"]]
    time_at = {place: mark for mark in marks for place in range(mark.start, mark.end)}
    taken = set(time_at)
    events = []
    for event in article.get("events", ()):
        if taken.isdisjoint(trigger := range(*event["trigger"])):
            taken.update(trigger)
            events.append(event)
            labels = {"eid": f"e{len(events)}", "class": "OCCURRENCE", "comment": event["type"]}
            marks.append(Mark(trigger.start, trigger.stop, "EVENT", labels))
    position = 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        _add_text(root, text[position : mark.start])
        _add(root, mark.tag, mark.attributes).text = text[mark.start : mark.end]
        position = mark.end
    _add_text(root, text[position:])
    for number, event in enumerate(events, 1):
        _add_instance(root, number, event, time_at)
    for number, link in enumerate(root.iter("TLINK"), 1):
        link.set("lid", f"l{number}")
    return f"{DECLARATION}{etree.tostring(root, encoding='unicode')}\n"


def _time_mark(time: Json) -> Mark:
    attributes = {name: time.get(name) for name in ("tid", "type", "value", "mod", "quant", "freq")}
    attributes |= {
        "anchorTimeID": time.get("anchor"),
        "temporalFunction": "true" if time.get("anchor") else None,
        "comment": time.get("flag"),
    }
    return Mark(time["start"], time["end"], "TIMEX3", attributes)


def _add(root: etree._Element, tag: str, attributes: dict[str, str | None]) -> etree._Element:
    given = {name: NOT_IN_XML.sub(" ", value) for name, value in attributes.items() if value}
    return etree.SubElement(root, tag, given)


def _add_text(root: etree._Element, text: str) -> None:
    if (last := next(reversed(root), None)) is None:
        root.text = text
    else:
        last.tail = text


def _add_instance(root: etree._Element, number: int, event: Json, time_at: dict[int, Mark]) -> None:
    """The event's attributes, and a link to each of its times."""
    instance: dict[str, str | None] = {
        "eiid": f"ei{number}",
        "eventID": f"e{number}",
        # Both are required. An event record holds neither, so they take the neutral value.
        "pos": "NONE",
        "aspect": "NONE",
        "tense": TENSES.get(event.get("tense", ""), "NONE"),
        "polarity": "NEG" if event.get("polarity") == "negative" else "POS",
    }
    _add(root, "MAKEINSTANCE", instance)
    for argument in event.get("arguments", ()):
        if argument["role"] == "Time" and (time := time_at.get(argument["head"][1] - 1)):
            link = {
                "eventInstanceID": f"ei{number}",
                "relatedToTime": time.attributes["tid"],
                "relType": "DURING" if time.attributes["type"] == "DURATION" else "IS_INCLUDED",
            }
            _add(root, "TLINK", link)
