"""How sure it is that an event occurs, by its matches and by the article's words."""

import math
from collections.abc import Iterable, Sequence

from befell.records.clauses import Predication
from befell.records.templates import PADDING, Match, Template

LEAST_CONTEXT = 1 / 3  # of a template's `context_share`, below which an article is off its subject


def combined(confidences: Iterable[float]) -> float:
    """The chance that at least one of several independent witnesses is right."""
    return 1 - math.prod(1 - confidence for confidence in confidences)


def is_witness(template: Template, confidence: float) -> bool:
    """Whether a pattern tells of the event. A far weaker one than is asked for only fills slots."""
    return 2 * confidence >= template.min_confidence


def event_confidence(template: Template, matches: Iterable[Match], fit: float) -> float:
    """The witnesses combined, those of one verb counting once, times the article's fit."""
    witnesses = sorted((match.verb or match.pattern, match.confidence) for match in matches)
    return fit * combined(each for each in dict(witnesses).values() if is_witness(template, each))


def article_lemmas(predications: Sequence[Predication]) -> frozenset[str]:
    """The verbs, and the heads of their arguments other than names and times."""
    heads = {p.word for c in predications for p in c.participants if not (p.named or p.temporal)}
    return frozenset(heads.union(clause.verb for clause in predications) - {""})


def context_fit(template: Template, lemmas: frozenset[str]) -> float:
    """How well an article's words fit a template's context, from 0 to 1."""
    shared = len(lemmas.intersection(template.context))
    ratio = shared / (len(lemmas) + PADDING) / template.context_share
    return math.sqrt(min(ratio, 1)) if ratio >= LEAST_CONTEXT else 0
