"""From the matches of a template's patterns to the events that they describe."""

import bisect
from collections.abc import Sequence

from befell.records.templates import Fill, Filled, Match, Template
from befell.templates.confidence import combined, event_confidence

LOOK_BACK = 20  # events that a match is compared with, so that long documents stay linear
SURE = 0.27  # a slot with no filler this sure also takes those of its fallback that are
Ranked = tuple[float, int, int, int, Fill]


def split_events(
    template: Template, matches: Sequence[Match], known: Sequence[Match] = ()
) -> list[list[Match]]:
    """Matches in groups that agree on every key slot, each group in text order.

    Each `known` match is an event of its own already, which the others may join.
    A match with no key filler joins an event with which it shares a filler, or else the nearest.
    """
    key_slots = {slot.name for slot in template.slots if slot.key}
    events = [[match] for match in sorted(known, key=_position)]
    keys = [_keys(match, key_slots) for [match] in events]
    loose = []
    for match in sorted(matches, key=_position):
        if not (own := _keys(match, key_slots)):
            loose.append(match)
            continue
        recent = range(max(len(keys) - LOOK_BACK, 0), len(keys))
        agreement, number = max(((_agreement(own, keys[n]), n) for n in recent), default=(-1, 0))
        if agreement < 0:
            number = len(events)
            events.append([])
            keys.append({})
        events[number].append(match)
        for slot, identities in own.items():
            keys[number].setdefault(slot, set()).update(identities)
    if not events:
        return [loose] if loose else []
    _attach(loose, events)
    return [sorted(event, key=_position) for event in events]


def _keys(match: Match, key_slots: set[str]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for fill in match.fills:
        if fill.slot in key_slots:
            found.setdefault(fill.slot, set()).add(fill.identity)
    return found


def _position(match: Match) -> int:
    return match.start


def _agreement(own: dict[str, set[str]], other: dict[str, set[str]]) -> int:
    """The number of key slots with a filler in common, or -1 if any has none in common."""
    shared = own.keys() & other.keys()
    return -1 if any(own[slot].isdisjoint(other[slot]) for slot in shared) else len(shared)


def _attach(loose: list[Match], events: list[list[Match]]) -> None:
    anchors = sorted((match.start, n) for n, event in enumerate(events) for match in event)
    holders: dict[tuple[str, str], set[int]] = {}
    for number, event in enumerate(events):
        for fill in (fill for match in event for fill in match.fills):
            holders.setdefault((fill.slot, fill.identity), set()).add(number)
    for match in loose:
        after = bisect.bisect(anchors, (match.start, 0))
        near = anchors[max(after - LOOK_BACK, 0) : after + LOOK_BACK]
        sharing = [holders.get((fill.slot, fill.identity), set()) for fill in match.fills]
        *_, number = min(
            (not any(n in held for held in sharing), abs(start - match.start), n)
            for start, n in near
        )
        events[number].append(match)


def merge_fills(template: Template, matches: Sequence[Match]) -> dict[str, list[Fill]]:
    """Each slot's distinct fillers in text order, or, unless it is repeated, its best one.

    Of equally sure fillers, the best is the nearest to the first filler of a required or key slot.
    """
    main = {slot.name for slot in template.slots if slot.required or slot.key}
    anchor = next((m for m in matches if any(f.slot in main for f in m.fills)), matches[0]).start
    found: dict[str, dict[str, list[tuple[int, Fill]]]] = {}
    for match in matches:
        for fill in match.fills:
            same = found.setdefault(fill.slot, {}).setdefault(fill.identity, [])
            same.append((abs(match.start - anchor), fill))
    slots = {}
    for slot in template.slots:
        ranked = sorted(map(_merge, found.get(slot.name, {}).values()))
        if slot.fallback and not any(own[-1].confidence >= SURE for own in ranked):
            others = sorted(map(_merge, found.get(slot.fallback, {}).values()))
            ranked += [other for other in others if _stands_in(other[-1], ranked)]
        fills = [
            fill._replace(slot=slot.name) for *_, fill in ranked[: None if slot.repeated else 1]
        ]
        if fills:
            slots[slot.name] = sorted(fills, key=lambda fill: fill.start)
        elif slot.default:
            slots[slot.name] = [Fill(slot.name, "", anchor, anchor, slot.default, "default", 0.5)]
    return slots


def _stands_in(other: Fill, own: list[Ranked]) -> bool:
    """Whether a fallback's filler is sure, and not just the title of one of the slot's own."""
    beside = (
        max(other.start - fill.end, fill.start - other.end) <= len(", a ") for *_, fill in own
    )
    return other.confidence >= SURE and not any(beside)


def _merge(same: list[tuple[int, Fill]]) -> Ranked:
    """One filler for all the mentions of a thing, after what it is ranked by."""
    distance, best = min(same, key=lambda pair: (-pair[1].confidence, pair[0]))
    confidence = combined({fill.pattern: fill.confidence for _, fill in same}.values())
    return -confidence, distance, best.start, best.end, best._replace(confidence=confidence)


def is_supported(template: Template, matches: Sequence[Match]) -> bool:
    """Whether enough distinct patterns and verbs matched."""
    return (
        len({match.pattern for match in matches}) >= template.min_patterns
        and len({match.verb for match in matches} - {""}) >= template.min_verbs
    )


def fill_events(
    template: Template, matches: Sequence[Match], known: Sequence[Match], fit: float
) -> list[Filled]:
    """The events that have enough support and every required slot, in text order."""
    filled: list[Filled] = []
    for event in split_events(template, matches, known):
        confidence = event_confidence(template, event, fit)
        if confidence < template.min_confidence or not is_supported(template, event):
            continue
        slots = merge_fills(template, event)
        if all(slot.name in slots for slot in template.slots if slot.required):
            filled.append(Filled(template.name, len(filled) + 1, slots, confidence, tuple(event)))
    return filled
