"""A document's events, by Ahn's four stages."""

from collections.abc import Iterable

from befell.ace.arguments import Choice, find_arguments
from befell.ace.attributes import find_attributes
from befell.ace.coreference import find_clusters
from befell.ace.fillers import describe
from befell.ace.model import Inventory, Model
from befell.ace.sharing import share_arguments
from befell.ace.tokens import Tokens
from befell.ace.triggers import find_triggers
from befell.records.events import Event, Filler

OBJECT_PRONOUNS = frozenset(["him", "her", "them", "it"])


def find_events(tokens: Tokens, model: Model) -> list[Event]:
    """The event mentions of the prose, in text order."""
    inventory = model.inventory
    triggers, confidences = find_triggers(tokens, model.lexicon, model.triggers, inventory.types)
    if not confidences:
        return []
    choices = find_arguments(tokens, triggers, model.arguments, inventory.takes)
    attributes = find_attributes(tokens, triggers.tokens, model.attributes)
    events = [
        Event(
            inventory.types[kind],
            token,
            confidence,
            describe_all(tokens, chosen, inventory),
            polarity,
            modality,
            genericity,
            tense,
            _speaker(tokens, token),
        )
        for token, kind, confidence, chosen, (polarity, modality, genericity, tense) in zip(
            *(column.tolist() for column in triggers[:2]),
            confidences,
            choices,
            attributes,
            strict=True,
        )
    ]
    clusters = find_clusters(tokens, events, model.coreference)
    events = [e._replace(cluster=cluster) for e, cluster in zip(events, clusters, strict=True)]
    return share_arguments(tokens, events)


def describe_all(
    tokens: Tokens, choices: Iterable[Choice], inventory: Inventory
) -> tuple[Filler, ...]:
    """The arguments at the chosen heads, but for one that lies within another of its role."""
    fillers = [
        describe(tokens, head, inventory.roles[role], confidence, phrasal=inventory.phrasal[role])
        for confidence, head, role in choices
    ]
    return tuple(
        _checked(tokens, inner, fillers)
        for inner in fillers
        if not any(
            outer.role == inner.role
            and outer.head != inner.head
            and outer.first <= inner.head < outer.stop
            for outer in fillers
        )
    )


def _checked(tokens: Tokens, filler: Filler, fillers: list[Filler]) -> Filler:
    """Take a pronoun out of its chain if another role has that entity: "he" did not fine "him"."""
    word = tokens.parse.lowers[filler.head]
    if (
        word in OBJECT_PRONOUNS
        and tokens.parse.deps[filler.head] != "poss"
        and any(other.entity == filler.entity and other.role != filler.role for other in fillers)
    ):
        return filler._replace(name=word, entity=None)
    return filler


def _speaker(tokens: Tokens, token: int) -> str | None:
    """The name of whoever the clause around a token is attributed to."""
    while token != tokens.none:
        clause = tokens.clauses.get(token)
        if clause and clause.speaker >= 0:
            return describe(tokens, clause.speaker, "", 1, phrasal=False).name
        if clause and clause.form != "noun":
            break
        token = int(tokens.head[token])
    return None
