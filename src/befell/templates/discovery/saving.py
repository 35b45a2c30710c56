"""Discovered patterns as a template."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from befell.records.clauses import Predication
from befell.records.templates import Pattern, Slot, Template
from befell.templates.syntax import ClausePattern, Term, parse_clause, write_clause, write_words

OPEN_ROLES = {"subject": "Agent", "object": "Patient"}
RARE = 0.2  # the share of a pattern's clauses below which an open role gets no slot


class Evidence(NamedTuple):
    """A pattern with its precision and the clauses that it matched."""

    pattern: str
    precision: float
    clauses: Sequence[Predication] = ()


def as_slotted_template(
    name: str, patterns: Iterable[Evidence], seeds: Iterable[ClausePattern] = ()
) -> Template:
    """A template whose slots are the patterns' classes and wildcards.

    A wildcard that mostly stands for one of the seeds' classes shares the slot of that class.
    """
    classes = sorted({kind for seed in seeds for term in seed.terms for kind in term.types})
    rules = tuple(
        Pattern(_slotted(each, classes), confidence=round(each.precision, 2)) for each in patterns
    )
    slots = {term.slot for rule in rules for term in parse_clause(rule.clause).terms} - {""}
    description = "Grown from seed patterns. Rename its slots, and drop what doesn't belong."
    return Template(name, tuple(Slot(s, repeated=True) for s in sorted(slots)), rules, description)


def _slotted(evidence: Evidence, classes: Sequence[str]) -> str:
    pattern = parse_clause(evidence.pattern)
    if pattern.negated:
        return evidence.pattern
    terms = {term.role: _term(term) for term in pattern.terms}
    bound = {term.role for term in pattern.terms if term.words or term.types or term.slot}
    for role in () if pattern.nominal else OPEN_ROLES:
        if role not in bound and (term := _open_term(role, evidence.clauses, classes)):
            terms[role] = term
    return write_clause(pattern.triggers, terms, noun=pattern.nominal)


def _open_term(role: str, clauses: Sequence[Predication], classes: Sequence[str]) -> str | None:
    """The slot for a role that a pattern leaves open, if its clauses tend to have that role."""
    fillers = [p for clause in clauses for p in clause.participants if p.role == role]
    if len(fillers) < RARE * len(clauses):
        return None
    shares = {kind: sum(kind in p.types for p in fillers) for kind in classes}
    usual = max(classes, key=shares.__getitem__, default=None)
    if usual and 2 * shares[usual] > max(len(fillers), len(clauses)):
        return _term(Term(role, frozenset(), frozenset([usual]), ""))
    return f"{{{OPEN_ROLES[role]}}}"


def _term(term: Term) -> str:
    types = [f"<{name}>" for name in sorted(term.types)]
    choices = "|".join(filter(None, [*types, write_words(sorted(term.words))]))
    slot = term.slot or (min(term.types).capitalize() if term.types else OPEN_ROLES.get(term.role))
    if not slot:
        return choices
    return f"{{{slot}:{choices}}}" if choices else f"{{{slot}}}"
