"""The one filler: any number of templates, filled from one document at a time."""

import importlib
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from befell.records.clauses import Predication
from befell.records.documents import Json
from befell.records.layers import Layers
from befell.records.templates import Fill, Filled, Match, Slot, Template, Weights
from befell.templates.checks import parts_of
from befell.templates.confidence import Contexts
from befell.templates.grouping import fill_events
from befell.templates.matching import Matcher, Passage

if TYPE_CHECKING:
    from befell.templates.scorer.deciding import Scorer

Matches = dict[int, list[Match]]  # by the number of their template


class Extractor:
    """Build it once, and use it for every document. Raises `InputError` for a faulty pattern."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._templates: list[Template] = []
        self._parts: list[dict[str, int]] = []
        self._tops: dict[int, int] = {}  # the template that each is, or is a part of
        for template in templates:
            self._add(template, len(self._templates))
        self._matcher = Matcher(self._templates)
        self._contexts = Contexts(self._templates)
        self._scorers = {
            number: _load_scorer(template, template.scorer)
            for number, template in enumerate(self._templates)
            if template.scorer is not None
        }

    def _add(self, template: Template, top: int) -> int:
        number = len(self._templates)
        self._templates.append(template)
        self._parts.append({})
        self._tops[number] = top
        for part in parts_of(template):
            self._parts[number][part.name] = self._add(part, top)
        return number

    def fill(self, layers: Layers) -> list[Filled]:
        """A document's events, in the order of the templates, each template's parts after it."""
        scored = {number: each.matches(layers) for number, each in self._scorers.items()}
        return self._events(layers.document.text, layers, scored)

    def fill_clauses(self, predications: Sequence[Predication], text: str) -> list[Filled]:
        """As `fill`, with no parse.

        What needs one finds nothing: token patterns, narrow voices, dates, places and scorers.
        """
        return self._events(text, predications, {})

    def _events(
        self, text: str, source: Layers | Sequence[Predication], scored: Matches
    ) -> list[Filled]:
        fits = self._contexts.fits(source)
        matches = self._matcher.find(Passage(text, source), fits)
        tops = sorted({self._tops[number] for number in (*matches, *scored)})
        found = [self._with_parts(top, fits, matches, scored.get(top, [])) for top in tops]
        return [event for events, parts in found for event in (*events, *parts)]

    def _with_parts(
        self, number: int, fits: Mapping[int, float], matches: Matches, scored: Sequence[Match] = ()
    ) -> tuple[list[Filled], list[Filled]]:
        """A template's events, and the filled parts that they point to, however deeply."""
        template, own = self._templates[number], matches.get(number, [])
        parts = {
            name: self._with_parts(n, fits, matches) for name, n in self._parts[number].items()
        }
        for slot in template.slots:
            if slot.part:
                own = [*own, *_pointers(slot, parts[slot.part][0])]
        events = fill_events(template, own, scored, fits[number]) if number in fits else []
        if not parts:
            return events, []
        kept = [part for direct, deeper in parts.values() for part in (*direct, *deeper)]
        return events, list(_reached(events, kept))


def _load_scorer(template: Template, weights: Weights) -> "Scorer":
    """Imported by name, so that templates with no scorer never load SciPy."""
    deciding = importlib.import_module("befell.templates.scorer.deciding")
    return cast("Scorer", deciding.Scorer(template, weights))


def pointer(event: Filled) -> str:
    """What an index fill calls a filled template: "vehicle_info-1"."""
    return f"{event.template}-{event.number}"


def _pointers(slot: Slot, parts: list[Filled]) -> Iterator[Match]:
    """For each filled part, a match that points to it from its first filler."""
    for part in parts:
        if first := next((fills[0] for fills in part.slots.values()), None):
            fill = first._replace(slot=slot.name, value=pointer(part), confidence=part.confidence)
            yield Match(
                fill.pattern,
                "",
                part.matches[0].start,
                part.matches[0].end,
                part.confidence,
                (fill,),
            )


def _reached(events: list[Filled], parts: list[Filled]) -> Iterator[Filled]:
    """The parts that are pointed to. Each comes after any that can point to it."""
    wanted = {fill.value for event in events for fills in event.slots.values() for fill in fills}
    for part in parts:
        if pointer(part) in wanted:
            wanted.update(fill.value for fills in part.slots.values() for fill in fills)
            yield part


def event_json(event: Filled) -> Json:
    """An event as `befell fill` prints it."""
    return {
        "id": pointer(event),
        "template": event.template,
        "type": event.type,
        "confidence": round(event.confidence, 3),
        "slots": {name: list(map(_fill_json, fills)) for name, fills in event.slots.items()},
    }


def _fill_json(fill: Fill) -> Json:
    span = {"text": fill.text, "start": fill.start, "end": fill.end}
    value = {} if fill.value is None else {"value": fill.value}
    return span | value | {"pattern": fill.pattern, "confidence": round(fill.confidence, 3)}
