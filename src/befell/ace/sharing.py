"""Share arguments between linked events, as in the lecture's two examples.

Mentions of one occurrence share every role. An attack and the harm that it did share their time
and place, and the victims are the attack's targets.
"""

from collections.abc import Iterable, Sequence

from befell.ace.coreference import is_same
from befell.ace.tokens import Tokens
from befell.records.events import Event, Filler

CAUSE = "Conflict.Attack"
EFFECTS = frozenset(["Life.Die", "Life.Injure"])
SETTING = {"Time": "Time", "Place": "Place"}
TO_CAUSE = SETTING | {"Victim": "Target"}
NEIGHBOURS = 4  # events on either side that an attack may be linked with


def share_arguments(tokens: Tokens, events: Sequence[Event]) -> list[Event]:
    """The events, each with the roles that it lacked and a linked event has."""
    events = _share_in_clusters(tokens, _share_in_lists(tokens, events))
    links = [
        (cause, effect)
        for cause, event in enumerate(events)
        if event.type == CAUSE
        for effect in range(max(cause - NEIGHBOURS, 0), min(cause + NEIGHBOURS + 1, len(events)))
        if _caused(tokens, event, events[effect])
    ]
    offers: dict[int, list[Filler]] = {}
    for cause, effect in links:
        offers.setdefault(effect, []).extend(_recast(events[cause].arguments, SETTING))
        offers.setdefault(cause, []).extend(_recast(events[effect].arguments, TO_CAUSE))
    for position, offered in offers.items():
        events[position] = _take(tokens, events[position], offered)
    return _share_in_clusters(tokens, events) if links else events


def _share_in_lists(tokens: Tokens, events: Sequence[Event]) -> list[Event]:
    """Joined nouns share a time or place that precedes both: "Friday saw riots and arrests"."""
    parse = tokens.parse
    shared: dict[int, Event] = {}
    for event in events:
        offered = []
        joined = parse.deps[event.trigger] == "conj" and parse.pos[event.trigger] == "NOUN"
        if joined and (first := shared.get(parse.heads[event.trigger])):
            offered = [f for f in first.arguments if f.head < parse.lefts[first.trigger]]
        shared[event.trigger] = (
            _take(tokens, event, _recast(offered, SETTING)) if offered else event
        )
    return list(shared.values())


def _share_in_clusters(tokens: Tokens, events: Sequence[Event]) -> list[Event]:
    """Offer each role as the first mention to fill it did, since news tells the most first.

    Only mentions of one status share, lest an alleged killer join the killing that did happen.
    """
    firsts: dict[tuple[int, str], list[Filler]] = {}
    for event in events:
        known = firsts.setdefault((event.cluster, event.status), [])
        roles = {filler.role for filler in known}
        known += [filler for filler in event.arguments if filler.role not in roles]
    return [_take(tokens, event, firsts[event.cluster, event.status]) for event in events]


def _caused(tokens: Tokens, attack: Event, harm: Event) -> bool:
    """Whether the grammar links the two, or they befell one person in sentences that touch."""
    if harm.type not in EFFECTS or attack.status != harm.status:
        return False
    parse = tokens.parse
    if abs(parse.sentence_of[attack.trigger] - parse.sentence_of[harm.trigger]) > 1:
        return False
    verb = harm.trigger
    if parse.deps[verb] == "conj" and tokens.subject[verb] == tokens.none:
        verb = parse.heads[verb]
    governor = int(tokens.governor[attack.trigger])
    if attack.trigger == tokens.actor[verb]:  # the attack killed
        return True
    if governor == verb and parse.lowers[parse.heads[attack.trigger]] in ("in", "by", "during"):
        return True
    if attack.trigger == parse.heads[verb] and parse.tags[verb] == "VBG":  # exploded, killing
        return True
    return any(
        target.role == "Target" and victim.role == "Victim" and is_same(target, victim)
        for target in attack.arguments
        for victim in harm.arguments
    )


def _recast(fillers: Iterable[Filler], roles: dict[str, str]) -> list[Filler]:
    return [filler._replace(role=roles[filler.role]) for filler in fillers if filler.role in roles]


def _take(tokens: Tokens, event: Event, offered: Iterable[Filler]) -> Event:
    """The event with whatever is offered for the roles that it lacks."""
    filled = {filler.role for filler in event.arguments}
    sentence_of = tokens.parse.sentence_of
    taken = {
        (filler.role, filler.head): filler._replace(
            inferred=sentence_of[filler.head] != sentence_of[event.trigger]
        )
        for filler in offered
        if filler.role not in filled and filler.head != event.trigger
    }
    return event._replace(arguments=(*event.arguments, *taken.values())) if taken else event
