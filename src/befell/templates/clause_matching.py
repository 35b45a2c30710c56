"""Clause patterns against predications."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from befell.records.clauses import Participant, Predication
from befell.templates.syntax import PARTICLES, ClausePattern, Term

T = TypeVar("T")
Binding = list[tuple[str, Participant]]  # slot names with their participants

# Roles that the clause analysis may have given to what a pattern calls by one name.
VERB_ROLES = {
    "complement": ("complement", "as"),
    "to": ("to", "recipient"),
    "by": ("by", "subject"),
}
COPULA_ROLES = {"object": ("object", "complement")}
NOUN_ROLES = VERB_ROLES | {"of": ("of", "object", "subject")}


class Test(NamedTuple):
    """One term of a pattern, with the roles that it looks at, the first found being taken."""

    roles: tuple[str, ...]
    term: Term
    types: frozenset[str]  # that its slot asks for


class Rule(NamedTuple, Generic[T]):
    """A pattern for one trigger. `owner` is whatever the caller wants back."""

    tests: tuple[Test, ...]
    negated: bool
    owner: T


class ClauseIndex(Generic[T]):
    """Patterns by their triggers, so that a clause meets only those that could match it."""

    def __init__(self) -> None:
        self.verbs: dict[str, list[Rule[T]]] = defaultdict(list)
        self.nouns: dict[str, list[Rule[T]]] = defaultdict(list)

    def add(self, pattern: ClausePattern, owner: T, types: Mapping[str, Iterable[str]]) -> None:
        """Index a pattern. `types` has the semantic types that any of its slots ask for."""
        for trigger in pattern.triggers:
            for word, roles in _readings(trigger, pattern):
                tests = tuple(
                    Test(roles.get(t.role, (t.role,)), t, frozenset(types.get(t.slot, ())))
                    for t in pattern.terms
                    if t.slot or t.words or t.types
                )
                index = self.nouns if pattern.nominal else self.verbs
                index[word].append(Rule(tests, pattern.negated, owner))

    def rules(self, predication: Predication) -> list[Rule[T]]:
        """The rules that a clause triggers. An event noun triggers its verb's too."""
        rules = self.verbs.get(predication.verb, [])
        if predication.form == "noun" and predication.word in self.nouns:
            return rules + self.nouns[predication.word]
        return rules


def _readings(
    trigger: str, pattern: ClausePattern
) -> Iterator[tuple[str, Mapping[str, tuple[str, ...]]]]:
    if pattern.nominal:
        yield trigger, NOUN_ROLES
        return
    yield trigger, VERB_ROLES | COPULA_ROLES if trigger in ("be", "become") else VERB_ROLES
    # Parsers often read the particle of "take over the firm" as a preposition.
    verb, _, particle = trigger.rpartition(" ")
    if particle in PARTICLES and any(
        t.role == "object" and (t.words or t.types) for t in pattern.terms
    ):
        yield verb, VERB_ROLES | {"object": (particle,)}


def bind(rule: Rule[T], predication: Predication) -> Binding | None:
    """The participants that fill the rule's slots, or None if it doesn't match.

    A bare slot may stay empty, as a passive's agent does, but a rule with slots must fill one.
    """
    if rule.negated != predication.negated:
        return None
    binding: Binding = []
    wanted = False
    for roles, term, types in rule.tests:
        found = _in_role(predication, roles, "time_unit" in types or "time_unit" in term.types)
        constrained = term.words or term.types
        wanted = wanted or bool(term.slot)
        if not found:
            if constrained:
                return None
            continue
        fitting = [
            p
            for p in found
            if (not constrained or p.word.lower() in term.words or term.types.intersection(p.types))
            and (not types or not p.word or p.temporal or types.intersection(p.types))
        ]
        if not fitting:
            return None
        if term.slot:
            binding += [(term.slot, p) for p in fitting if p.word]
    return binding if binding or not wanted else None


def _in_role(predication: Predication, roles: tuple[str, ...], temporal: bool) -> list[Participant]:
    """Those in the first role that has any. "On Monday" counts only where a time is wanted."""
    participants = predication.participants
    if roles == ("time",):
        return [p for p in participants if p.temporal]
    for role in roles:
        if found := [p for p in participants if p.role == role and (temporal or not p.temporal)]:
            return found
    return []
