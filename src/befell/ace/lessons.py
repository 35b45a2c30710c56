"""Turn a document's labels into each stage's lessons."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from befell.ace.arguments import Choice, argument_examples, find_heads, find_pairs
from befell.ace.attributes import attribute_examples
from befell.ace.coreference import find_antecedents, pair_examples
from befell.ace.extraction import describe_all
from befell.ace.features import Indices
from befell.ace.fitting import UNLABELLED, Lessons, make_lessons
from befell.ace.labels import EventLabel, Labels
from befell.ace.model import Inventory
from befell.ace.tokens import Tokens
from befell.ace.triggers import Lexicon, Triggers, find_candidates, trigger_examples
from befell.language.parser.hashing import hash_strings
from befell.language.spans import head_token, tokens_under
from befell.records.events import ATTRIBUTES, Event
from befell.records.layers import Layers

PHRASAL_SHARE = 0.15  # of a role's fillers that run on past their head


class Aligned(NamedTuple):
    """A labelled document, with the token of each event's trigger, in text order."""

    tokens: Tokens
    labels: Labels
    events: dict[int, EventLabel]

    @property
    def triggers(self) -> Indices:
        """The triggers' tokens."""
        return np.array(list(self.events), np.intp)


def align(layers: Layers, labels: Labels) -> Aligned:
    """Place labels on tokens. A trigger of several words is its head; a word has one event."""
    events: dict[int, EventLabel] = {}
    for event in labels.events:
        events.setdefault(head_token(layers.parse, *event.trigger), event)
    return Aligned(Tokens(layers), labels, dict(sorted(events.items())))


def take_inventory(documents: Iterable[Aligned]) -> Inventory:
    """The types and roles that the labels use, sorted."""
    pairs: set[tuple[str, str]] = set()
    types: set[str] = set()
    runs_on: dict[str, list[bool]] = {}
    for document in documents:
        parse = document.tokens.parse
        for event in document.events.values():
            types.add(event.type)
            for role, span, _ in event.arguments or ():
                pairs.add((event.type, role))
                covered = tokens_under(parse, *span)
                last = covered.stop - 1
                runs_on.setdefault(role, []).append(
                    len(covered) > 1
                    and head_token(parse, *span) < last
                    and not (parse.labels[last] and parse.labels[last] == parse.labels[last - 1])
                )
    roles = sorted(runs_on)
    takes = np.array(
        [[(kind, role) in pairs for role in roles] for kind in sorted(types)], np.bool_
    )
    phrasal = [bool(np.mean(runs_on[role]) >= PHRASAL_SHARE) for role in roles]
    return Inventory(sorted(types), roles, phrasal, takes)


def trigger_lessons(document: Aligned, inventory: Inventory, lexicon: Lexicon) -> Lessons:
    """Each candidate's type, or none. A trigger's other words teach nothing either way."""
    tokens, labels = document.tokens, document.labels
    judged = np.full(tokens.none + 1, labels.annotated is None)
    for extent in labels.annotated or ():
        judged[tokens_under(tokens.parse, *extent)] = True
    for event in labels.events:
        judged[tokens_under(tokens.parse, *event.trigger)] = False
    candidates = find_candidates(tokens, lexicon)
    at = np.union1d(candidates[judged[candidates]], document.triggers)
    answers = np.full(tokens.none, len(inventory.types))
    answers[document.triggers] = _triggers(document, inventory).types
    return make_lessons(trigger_examples(tokens, at), answers[at, None])


def argument_lessons(document: Aligned, inventory: Inventory) -> Lessons:
    """Each pair's role, or none."""
    triggers = _triggers(document, inventory)
    pairs = find_pairs(document.tokens, triggers)
    roles = [{head: role for _, head, role in chosen} for chosen in _choices(document, inventory)]
    unfilled = [
        UNLABELLED if event.arguments is None else len(inventory.roles)
        for event in document.events.values()
    ]
    answers = [
        roles[event].get(head, unfilled[event])
        for event, head in zip(pairs.events.tolist(), pairs.heads.tolist(), strict=True)
    ]
    examples = argument_examples(document.tokens, triggers, pairs)
    return make_lessons(examples, np.array(answers, np.intp)[:, None])


def attribute_lessons(document: Aligned) -> Lessons:
    """Each trigger's four values."""
    answers = [
        [
            values.index(event.attributes[name]) if name in event.attributes else UNLABELLED
            for name, values in ATTRIBUTES.items()
        ]
        for event in document.events.values()
    ]
    examples = attribute_examples(document.tokens, document.triggers)
    return make_lessons(examples, np.array(answers))


def coreference_lessons(document: Aligned, inventory: Inventory) -> Lessons | None:
    """Whether each pair of one type corefers (class 0) or not, if there is any such pair."""
    tokens = document.tokens
    events = [
        Event(label.type, token, 1, describe_all(tokens, chosen, inventory))._replace(
            **label.attributes  # type: ignore[arg-type]
        )
        for (token, label), chosen in zip(
            document.events.items(), _choices(document, inventory), strict=True
        )
    ]
    pairs = find_antecedents(events)
    if not len(pairs):
        return None
    clusters = [label.cluster for label in document.events.values()]
    answers = [
        UNLABELLED if None in (clusters[new], clusters[old]) else clusters[new] != clusters[old]
        for new, old, _ in pairs.tolist()
    ]
    return make_lessons(pair_examples(tokens, events, pairs), np.array(answers, np.intp)[:, None])


def _triggers(document: Aligned, inventory: Inventory) -> Triggers:
    types = [inventory.types.index(event.type) for event in document.events.values()]
    return Triggers(
        document.triggers, np.array(types, np.intp), hash_strings(inventory.types)[types]
    )


def _choices(document: Aligned, inventory: Inventory) -> list[list[Choice]]:
    """Each event's labelled arguments, at the possible head that governs most of each."""
    parse, possible = document.tokens.parse, find_heads(document.tokens)
    choices: list[list[Choice]] = []
    for event in document.events.values():
        choices.append([])
        for role, _, extent in event.arguments or ():
            covered = tokens_under(parse, *extent)
            if heads := [token for token in covered if possible[token]]:
                head = max(reversed(heads), key=lambda t: parse.rights[t] - parse.lefts[t])
                choices[-1].append(Choice(1, head, inventory.roles.index(role)))
    return choices
