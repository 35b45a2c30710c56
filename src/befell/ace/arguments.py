"""Ahn's second stage: one classifier gives the role of each mention near each trigger."""

from typing import NamedTuple

import numpy as np

from befell.ace.features import MIX, Examples, Indices, make_examples
from befell.ace.network import Network, softmax
from befell.ace.paths import COORDINATE, LONGEST_LEG, find_paths
from befell.ace.tokens import Flags, Tokens
from befell.ace.triggers import Triggers
from befell.language.parser.hashing import Hashes, hash_strings
from befell.language.spans import head_token

REACH = np.array([*range(-30, 0), *range(1, 31)])  # tokens from the trigger
LEAST_FOR_CONJUNCT = 0.45
LEAST_FOR_RIVAL = 0.75
NOMINAL = frozenset(["NOUN", "PROPN", "PRON", "NUM"])
NOMINAL_DEPS = frozenset(["nsubj", "nsubjpass", "dobj", "pobj", "pcomp"])
NEVER_TAGS = frozenset(["WP", "WDT", "WP$", "EX", "IN"])
PREPOSITIONS = frozenset(["prep", "agent", "dative"])
DISTANCES = np.array([-20, -12, -8, -5, -3, -2, -1, 0, 2, 3, 4, 6, 9, 13, 21])
TEMPLATES = """
event+path event+route event+short stem+route stem+short event+short+type short+type path+type
route+passive+tag0 event+short+passive stem+short+type short+passive+tag0 event+short+passive+tag0
event+type event+lemma event+sense event+label event+type+label event+kind stem+type stem+lemma
event+clause_role stem+clause_role clause_role+type event+clause_role+type
event+case event+case+type stem+case case+type+side event+case+side case+governor
event+governor+case event+type+distance type+distance event+type+rivals type+rivals+side
event+type+rise+fall rise+fall event+top top+short event+owner+owner_role owner+owner_role+type
event+owner+owner_role+link owner_role+link event+top+dep event+type+nearer event+type+between
event+before event+after event+dep+side event+first_step+last_step first_step+last_step+type
event+repeated event+dep+type governor0+short event+type+has_actor+has_undergoer
short+has_actor+has_undergoer+type dep+apposed+kind event+twin_role
"""


class Pairs(NamedTuple):
    """Triggers with the tokens that could be their arguments, by trigger and then in text order."""

    events: Indices  # positions among the triggers
    heads: Indices


class Choice(NamedTuple):
    """An argument that the classifier chose."""

    confidence: float
    head: int
    role: int


def find_heads(tokens: Tokens) -> Flags:
    """The tokens that could head an argument: of a noun phrase, a name, a time or a gerund."""
    parse = tokens.parse
    heads = tokens.among(tokens.pos, NOMINAL) | tokens.among(tokens.dep, NOMINAL_DEPS)
    heads &= ~tokens.among(tokens.tag, NEVER_TAGS)
    for name in parse.names:
        if len(name) > 1:
            heads[name.start : name.stop] = False
            heads[head_token(parse, parse.starts[name.start], parse.ends[name[-1]])] = True
        else:
            heads[name.start] = True
    for head, time in tokens.times.items():
        heads[time.first : time.stop] = False
        heads[head] = True
    return heads


def find_pairs(tokens: Tokens, triggers: Triggers) -> Pairs:
    """Each trigger with each possible head near it in its sentence."""
    near = tokens.window(triggers.tokens, REACH)
    events, places = np.nonzero(find_heads(tokens)[near])
    return Pairs(events, near[events, places])


def find_arguments(
    tokens: Tokens, triggers: Triggers, network: Network, takes: Flags
) -> list[list[Choice]]:
    """Each trigger's arguments. `takes` has each type's roles. The last class is "no role"."""
    pairs = find_pairs(tokens, triggers)
    scores = network.scores(argument_examples(tokens, triggers, pairs))
    scores[:, :-1][~takes[triggers.types[pairs.events]]] = -np.inf
    shares = softmax(scores)[:, :-1]
    chosen: list[list[Choice]] = [[] for _ in triggers.tokens]
    for pair in np.flatnonzero((shares >= network.cutoff).any(axis=1)).tolist():
        role = int(shares[pair].argmax())
        choice = Choice(float(shares[pair, role]), int(pairs.heads[pair]), role)
        chosen[pairs.events[pair]].append(choice)
    return [
        _without_repeats(tokens, _without_borrowed(tokens, trigger, choices))
        for trigger, choices in zip(triggers.tokens.tolist(), chosen, strict=True)
    ]


def _without_borrowed(tokens: Tokens, trigger: int, choices: list[Choice]) -> list[Choice]:
    """A trigger with an object of its own in a role takes none from the word it is joined to.

    In "the slaying of Cole and the murder of Westbrook", each has one victim.
    """
    deps, governor = tokens.parse.deps, tokens.governor
    partners = tokens.conjunct[trigger], tokens.head[trigger] if deps[trigger] == "conj" else -1
    objects = [choice for choice in choices if deps[choice.head] in ("dobj", "pobj")]
    own = {choice.role for choice in objects if governor[choice.head] == trigger}
    borrowed = [c for c in objects if c.role in own and governor[c.head] in partners]
    return [choice for choice in choices if choice not in borrowed]


def _without_repeats(tokens: Tokens, choices: list[Choice]) -> list[Choice]:
    """The likeliest choice for each role, and such others as are no rival mention of it.

    Pairs are judged one by one, so a role's second choice is mostly wrong unless it is a conjunct.
    """
    kept: list[Choice] = []
    deps, entity = tokens.parse.deps, tokens.entity
    for choice in sorted(choices, reverse=True):
        if rivals := [other.head for other in kept if other.role == choice.role]:
            listed = any(deps[head] == "conj" for head in (choice.head, *rivals))
            repeated = entity[choice.head] >= 0 and entity[choice.head] in entity[rivals]
            if repeated or choice.confidence < (LEAST_FOR_CONJUNCT if listed else LEAST_FOR_RIVAL):
                continue
        kept.append(choice)
    return sorted(kept, key=lambda choice: choice.head)


def argument_examples(t: Tokens, triggers: Triggers, pairs: Pairs) -> Examples:
    """The lecture's features of the trigger, the mention and the path, and the mention's rivals."""
    at, anchor = pairs.heads, triggers.tokens[pairs.events]
    event_at = np.zeros(t.none + 1, np.uint64)
    event_at[triggers.tokens] = triggers.names
    coordinate = t.among(t.dep, COORDINATE)
    # A conjunct or an apposition stands where the first of its series does.
    lead = at
    for _ in range(3):
        lead = np.where(coordinate[lead], t.head[lead], lead)
    arcs = np.where(t.among(t.dep, PREPOSITIONS), t.word, t.dep)
    cases = np.where(t.governor != t.head, t.word[t.head], t.dep)
    whole = find_paths(t, anchor, at, np.zeros(t.none + 1, np.bool_))
    short = find_paths(t, anchor, at, coordinate)
    owner = t.governor[lead]
    roles = _clause_roles(t, triggers, pairs)
    atoms = {
        "event": event_at[anchor],
        "stem": t.stem[anchor],
        "tag0": t.tag[anchor],
        "dep0": t.dep[anchor],
        "governor0": t.lemma[t.governor[anchor]],
        "passive": t.passive[anchor] != t.none,
        "has_actor": t.actor[anchor] != t.none,
        "has_undergoer": t.undergoer[anchor] != t.none,
        "lemma": t.lemma[at],
        "kind": t.tag[at],
        "dep": t.dep[at],
        "type": t.type[at],
        "label": t.label[at],
        "sense": t.sense[at],
        "determiner": t.word[t.determiner[at]],
        "apposed": t.tag[t.apposition[at]],
        "before": t.word[t.before[at]],
        "after": t.word[t.after[at]],
        "case": cases[lead],
        "governor": t.lemma[owner],
        "path": whole.spell(t.dep),
        "route": whole.spell(arcs),
        "short": short.spell(arcs),
        "top": t.lemma[whole.top] * ((whole.top != anchor) & (whole.top != at)),
        "rise": short.rise,
        "fall": short.fall,
        "first_step": arcs[short.steps[:, 0]],
        "last_step": arcs[short.steps[:, LONGEST_LEG]],
        "side": at > anchor,
        "distance": np.searchsorted(DISTANCES, at - anchor, side="right"),
        "clause_role": roles,
        "owner": event_at[owner] * (owner != anchor),
        "owner_role": cases[lead] * (event_at[owner] > 0),
        "link": find_paths(t, anchor, owner, coordinate).spell(arcs),
        "between": _count_between(event_at > 0, anchor, at),
    }
    atoms |= _rivalry(t, pairs, anchor, short.rise + short.fall, roles)
    directions = np.repeat(np.array([1, 3], np.uint64), LONGEST_LEG)
    inner = whole.steps[:, [1, 2, LONGEST_LEG + 1, LONGEST_LEG + 2, LONGEST_LEG + 3]]
    bags = {
        "arcs": arcs[whole.steps] * directions,
        "lemmas on the way": t.lemma[inner],
        "events on the way": event_at[inner],
    }
    vectors = [t.in_context(at), t.meaning(at), t.in_context(anchor)]
    return make_examples(atoms, TEMPLATES, bags, vectors)


def _clause_roles(tokens: Tokens, triggers: Triggers, pairs: Pairs) -> Hashes:
    """What each head is in its trigger's clause, which sees through relatives and control."""
    roles = {}
    for event, trigger in enumerate(triggers.tokens.tolist()):
        if clause := tokens.clauses.get(trigger):
            for argument in clause.arguments:
                for member in (argument.head, *argument.members):
                    roles[event, member] = f"{clause.form} {argument.role}"
    keys = zip(pairs.events.tolist(), pairs.heads.tolist(), strict=True)
    return hash_strings([roles.get(key, "") for key in keys])


def _count_between(flags: Flags, anchor: Indices, at: Indices) -> Indices:
    totals = flags.cumsum()
    counts: Indices = totals[np.maximum(anchor, at) - 1] - totals[np.minimum(anchor, at)]
    return np.minimum(counts, 2)


def _rivalry(
    t: Tokens, pairs: Pairs, anchor: Indices, length: Indices, roles: Hashes
) -> dict[str, Indices | Hashes]:
    """How each head ranks among those of its type and of its entity, since the nearest wins."""
    events, at = pairs.events.astype(np.uint64), pairs.heads
    distance = np.abs(at - anchor)
    by_tree = length * len(REACH) + distance
    entities = np.where(t.entity[at] >= 0, t.entity[at], t.none + at).astype(np.uint64)
    repeated, nearest = _ranks(entities * MIX + events, by_tree)
    return {
        "rivals": _ranks(t.type[at] + 2 * events + (at > anchor), distance)[0],
        "nearer": _ranks(t.type[at] + events, by_tree)[0],
        "repeated": repeated,
        "twin_role": roles[nearest] * (repeated > 0),
    }


def _ranks(groups: Hashes, costs: Indices) -> tuple[Indices, Indices]:
    """Each item's rank in its group, up to 2, and the position of the group's cheapest item."""
    order = np.lexsort((costs, groups))
    firsts = np.searchsorted(groups[order], groups[order])
    ranks, cheapest = np.empty((2, len(order)), np.intp)
    ranks[order], cheapest[order] = np.minimum(np.arange(len(order)) - firsts, 2), order[firsts]
    return ranks, cheapest
