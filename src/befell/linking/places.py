"""Resolve an event's place by the other places that its article names."""

import functools
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from befell.language.wordnet import supersense
from befell.linking.gazetteer import Entry, look_up, place_key
from befell.linking.place_names import AREAS
from befell.records.incidents import (
    COUNTRY,
    DESTINATION,
    PLACE,
    STATE,
    TOWN,
    EventMention,
    Party,
    Place,
)

# Scores are powers of ten of inhabitants.
SAME_COUNTRY, SAME_STATE, NAMED_BESIDE, VARIANT, WHOLE_AREA = 1.2, 1.5, 3.0, -1.0, 1.0
# Below these, a town might be any village that the gazetteer lacks.
FAMOUS, UNIQUE = 5.3, 4.5
MARGIN = 0.7
NEARBY = 0.5  # degrees within which two entries are the same place
CLEAR_SHARE = 0.8  # of an article's places, for their country to be its setting
BESIDE = 3  # characters between "Paris" and "Texas"
# What may follow "Paris, Texas", as against "In Paris, Texas officials said".
CLOSED = re.compile(
    r"\s*(?:$|[^\w\s'’]|(?:on|in|at|and|to|for|of|last|this|when|where|after|early|late|\w*day)\b)"
)
PLACED = re.compile(
    r"[^,;:.?!\"“”()]{0,60}\s(?:in|near|outside)\s(?:[a-z]+ern |central )?(?=[A-Z])"
)

Span = tuple[int, int]
Area = tuple[str, str | None]  # a country, and a state of it or None


class Locator:
    """The places of one article. `spans` are its location names, the dateline's included."""

    def __init__(self, text: str, spans: Sequence[Span]) -> None:
        self._text = text
        self._names = {start: text[start:end] for start, end in spans}
        self._found: dict[str, Place | None] = {}
        self._beside = {
            place_key(text[start:end]): text[after:stop]
            for (start, end), (after, stop) in pairwise(spans)
            if after - end <= BESIDE and text[end:after].strip() == "," and CLOSED.match(text, stop)
        }
        keys = set(map(place_key, self._names.values()))
        self._areas = Counter(area for key in keys for area in _likely_areas(key))

    def resolve(self, name: str) -> Place | None:
        """The place that a name means here, or None if that is in doubt."""
        if name not in self._found:
            key = place_key(name)
            others = self._areas - Counter(_likely_areas(key))
            beside = [place for place, _ in look_up(self._beside.get(key, ""))]
            self._found[name] = _choose(name, others, [p for p in beside if p.level != TOWN])
        return self._found[name]

    def locate(self, mention: EventMention) -> EventMention:
        """The mention with its narrowest place that resolves.

        A journey's is where it ends. Where none is named, a name within its description serves ("a
        Freetown arsenal"), or else "in Mosul" soon after that or after the trigger.
        """
        parties = place_parties(mention.parties)
        names = [party.name for party in parties if party.named]
        if not names:
            described = [party for party in parties if party.start >= 0]
            starts = [*(party.start for party in described), mention.end]
            found = [m.end() for start in starts if (m := PLACED.match(self._text, start))]
            within = [at for p in described for at in range(p.start, p.start + len(p.name))]
            names = [self._names[at] for at in within + found if at in self._names][:1]
        if not names:
            return mention._replace(setting=self._find_setting(mention))
        place = _narrowest([place for name in names if (place := self.resolve(name))])
        if place and place.level == TOWN:
            return mention._replace(place=place)
        unknown = (place_key(name) for name in names if not self.resolve(name))
        return mention._replace(place=place, village=next(filter(_is_village, unknown), ""))

    def _find_setting(self, mention: EventMention) -> str | None:
        """The one country of nearly all the article's places, unless the sentence names another."""
        country, elsewhere = self._setting
        abroad = any(mention.sentence_start <= at < mention.sentence_end for at in elsewhere)
        return None if abroad else country

    @functools.cached_property
    def _setting(self) -> tuple[str | None, list[int]]:
        """The article's clear country if it has one, and where it names places outside that."""
        found = {at: p.country for at, name in self._names.items() if (p := self.resolve(name))}
        for country, count in Counter(found.values()).most_common(1):
            if count >= CLEAR_SHARE * len(found):
                return country, [at for at in found if found[at] != country]
        return None, []


@functools.lru_cache(maxsize=1 << 16)
def _likely_areas(key: str) -> frozenset[Area]:
    """Where a name lies, if that is clear with no context."""
    place = _choose(key, [])
    return frozenset([(place.country, None), (place.country, place.region)] if place else [])


def place_parties(parties: Sequence[Party]) -> list[Party]:
    """The parties that say where something happened."""
    places = [party for party in parties if party.role == PLACE]
    return places or [party for party in parties if party.role == DESTINATION]


def _is_village(key: str) -> bool:
    """Whether a name is like a town's, and unlike "Tahrir Square" or "Europe"."""
    return key not in AREAS and not supersense(key.rpartition(" ")[2], "NOUN")


def _narrowest(places: list[Place]) -> Place | None:
    """None for "Iraq and Syria"; the town for "Mosul, Iraq"."""
    if len({place.country for place in places}) != 1:
        return None
    return min(places, key=lambda place: place.level)


def _choose(name: str, areas: Iterable[Area], beside: Sequence[Place] = ()) -> Place | None:
    entries = () if place_key(name) in AREAS else look_up(name)
    if beside:  # "Paris, Texas" is nowhere else
        entries = tuple(entry for entry in entries if _is_within(entry[0], beside))
    context = set(areas)
    scored = sorted(
        ((_score(entry, context) + NAMED_BESIDE * bool(beside), entry[0]) for entry in entries),
        key=lambda pair: -pair[0],
    )
    if not scored or scored[0][0] < (FAMOUS if len(scored) > 1 else UNIQUE):
        return None
    best, place = scored[0]
    rivals = (score for score, other in scored[1:] if not _are_one(place, other))
    return place if best - next(rivals, 0) >= MARGIN else None


def _score(entry: Entry, context: set[Area]) -> float:
    place, own = entry
    return (
        math.log10(place.population + 1)
        + (VARIANT if not own and place.population < 5_000_000 else 0)
        + WHOLE_AREA * (place.level != TOWN)
        + SAME_COUNTRY * ((place.country, None) in context)
        + SAME_STATE * (place.region is not None and (place.country, place.region) in context)
    )


def _is_within(place: Place, areas: Sequence[Place]) -> bool:
    """Whether a town or state is in one of the areas. A country passes, as it is in a list."""
    return place.level == COUNTRY or any(
        place.level == area.level == STATE
        or (place.country == area.country and area.region in (None, place.region))
        for area in areas
    )


def _are_one(place: Place, other: Place) -> bool:
    """Whether one is a part of the other, like the city and the country of Singapore."""
    if place.country != other.country:
        return False
    apart = abs(place.latitude - other.latitude) + abs(place.longitude - other.longitude)
    return COUNTRY in (place.level, other.level) or apart < NEARBY
