"""How sure it is that an event occurs, by its matches and by the article's words."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from befell.records.clauses import Predication
from befell.records.layers import Layers
from befell.records.templates import Match, Template

PADDING = 10  # lemmas added to an article's when the share in a context is taken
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


class Contexts:
    """The contexts of many templates, by their words."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._templates = templates
        self._holders: dict[str, list[int]] = {}
        for number, template in enumerate(templates):
            for word in set(template.context):
                self._holders.setdefault(word, []).append(number)
        self._without = {n: 1.0 for n, template in enumerate(templates) if not template.context}

    def fits(self, source: Layers | Sequence[Predication]) -> Mapping[int, float]:
        """By template, how well an article's words fit it, up to 1. Off its subject, none."""
        if not self._holders:
            return self._without
        clauses = source if isinstance(source, Sequence) else source.predications
        lemmas = {p.word for c in clauses for p in c.participants if not (p.named or p.temporal)}
        lemmas = lemmas.union(clause.verb for clause in clauses) - {""}
        shared = Counter(chain.from_iterable(self._holders.get(word, ()) for word in lemmas))
        fits = dict(self._without)
        for number, count in shared.items():
            ratio = count / (len(lemmas) + PADDING) / self._templates[number].context_share
            if ratio >= LEAST_CONTEXT:
                fits[number] = math.sqrt(min(ratio, 1))
        return fits
