"""Discovered patterns as a template."""

from collections.abc import Iterable

from befell.records.templates import Pattern, Slot, Template
from befell.templates.syntax import Term, parse_clause, write_clause, write_words

OPEN_ROLES = {"subject": "Agent", "object": "Patient"}


def as_slotted_template(name: str, patterns: Iterable[tuple[str, float]]) -> Template:
    """A template of patterns with their precisions. Classes and wildcards become its slots."""
    rules = tuple(Pattern(_slotted(text), confidence=round(p, 2)) for text, p in patterns)
    slots = {term.slot for rule in rules for term in parse_clause(rule.clause).terms} - {""}
    description = "Grown from seed patterns. Rename its slots, and drop what doesn't belong."
    return Template(name, tuple(Slot(s, repeated=True) for s in sorted(slots)), rules, description)


def _slotted(text: str) -> str:
    pattern = parse_clause(text)
    if pattern.negated:
        return text
    terms = {} if pattern.nominal else {role: f"{{{slot}}}" for role, slot in OPEN_ROLES.items()}
    terms |= {term.role: _term(term) for term in pattern.terms}
    return write_clause(pattern.triggers, terms, noun=pattern.nominal)


def _term(term: Term) -> str:
    types = [f"<{name}>" for name in sorted(term.types)]
    choices = "|".join(filter(None, [*types, write_words(sorted(term.words))]))
    slot = term.slot or (min(term.types).capitalize() if term.types else OPEN_ROLES.get(term.role))
    if not slot:
        return choices
    return f"{{{slot}:{choices}}}" if choices else f"{{{slot}}}"
