"""Describe event mentions of which only the trigger is given."""

from collections.abc import Iterable, Iterator

from befell.language.numbers import read_number
from befell.language.spans import head_token, tokens_under
from befell.linking.places import Locator
from befell.records.entities import Mention
from befell.records.incidents import PLACE, TIME, Days, EventMention, Party
from befell.records.layers import Layers
from befell.records.parses import Parse
from befell.records.times import Timex

CORE_ROLES = ("subject", "object")
CONTENT = ("VERB", "NOUN", "PROPN", "ADJ")
TYPE_ROLES = {"location": PLACE, "time_unit": TIME}
FARTHEST_TIME = 3  # dependencies between a trigger and a time that is taken for its own


def describe_triggers(layers: Layers, spans: Iterable[tuple[int, int]]) -> Iterator[EventMention]:
    """A mention for each span, whose parties are its clause's or else its dependents."""
    parse = layers.parse
    clauses = {predication.start: predication for predication in layers.predications}
    # Days counted from a date that was only guessed are too unsure to keep two mentions apart.
    times = [time for time in layers.times if layers.document.date or time.anchor is None]
    days = _days_by_governor(parse, times)
    located = [m for m in layers.entities.mentions if m.kind == "name" and "location" in m.types]
    extents = [(parse.starts[m.core_first], parse.ends[m.core_stop - 1]) for m in located]
    locator = Locator(parse.text, extents)
    for start, end in spans:
        head = _trigger_head(parse, start, end)
        particles = [c for c in parse.children[head] if parse.deps[c] == "prt"]
        if clause := clauses.get(parse.starts[head]):
            roles = [(p.role, head_token(parse, p.start, p.end)) for p in clause.participants]
        else:
            roles = [("", token) for token in _neighbours(parse, head)]
        at = layers.entities.at
        parties = [_party(layers, role, at[t]) for role, t in roles if t in at and t != head]
        sentence = parse.sentences[parse.sentence_of[head]]
        mention = EventMention(
            start,
            end,
            parse.starts[sentence.start],
            parse.ends[sentence.stop - 1],
            " ".join(parse.lowers[token] for token in [head, *particles[:1]]),
            parse.pos[head] != "VERB",
            tuple(parties),
            days.get(head),
        )
        yield locator.locate(mention)


def _trigger_head(parse: Parse, start: int, end: int) -> int:
    """The word that carries a trigger's meaning: "loose" in "on the loose"."""
    head = head_token(parse, start, end)
    content = [t for t in tokens_under(parse, start, end) if parse.pos[t] in CONTENT]
    return head if head in content or not content else content[-1]


def _neighbours(parse: Parse, head: int) -> Iterator[int]:
    if parse.deps[head] in ("amod", "compound", "acl", "relcl"):
        yield parse.heads[head]
    elif parse.deps[head] in ("acomp", "oprd", "attr"):
        yield from parse.children[parse.heads[head]]
    for child in parse.children[head]:
        yield from parse.children[child] if parse.pos[child] == "ADP" else [child]


def _party(layers: Layers, role: str, mention: Mention) -> Party:
    parse, best = layers.parse, layers.entities.best[mention.cluster]
    if role not in CORE_ROLES:
        role = TYPE_ROLES.get(mention.types[0], "") if mention.types else ""
    named = best.kind == "name"
    shown = best if mention.kind == "pronoun" else mention
    name = best.word if named else " ".join(parse.words[shown.first : shown.stop])
    count = read_number(parse.lowers[mention.first : mention.stop])
    return Party(role, name, named, None if named or role == TIME else count)


def _days_by_governor(parse: Parse, times: list[Timex]) -> dict[int, Days]:
    """The days of each time, by the words that it hangs from, up to the first verb."""
    days: dict[int, Days] = {}
    for time in times:
        if time.earliest and time.latest:
            token = head_token(parse, time.start, time.end)
            for _ in range(FARTHEST_TIME):
                token = parse.heads[token]
                if parse.lowers[token] in ("since", "until", "before", "after", "by"):
                    break
                days.setdefault(token, Days(time.earliest, time.latest, time.value))
                if parse.pos[token] in ("VERB", "AUX"):
                    break
    return days
