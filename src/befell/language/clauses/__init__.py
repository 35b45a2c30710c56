"""Clause analysis: predicates with their arguments, voice, negation and attribution."""

from befell.language.clauses.finding import find_clauses

__all__ = ["find_clauses"]
