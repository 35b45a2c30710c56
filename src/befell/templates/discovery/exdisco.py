"""The discovery procedure: patterns and relevant documents, acquired in tandem."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from befell.templates.discovery.census import Candidate, Census
from befell.templates.discovery.topic import Vector
from befell.templates.syntax import write_clause, write_words

Documents = NDArray[np.intp]
ALPHA = 0.2  # a pattern in more than this share of the documents is uninformative
BETA = 3  # one in fewer relevant documents than this is noise
# The density criterion: how far a precision must lie from the corpus's share of relevance to 1.
DENSITY = 0.8
DENSITY_UNDER_REVIEW = 0.5
NOVELTY = 0.15  # the share of its documents that no accepted pattern with its trigger matches
MOST_ALTERNATIVES = 8
MOST_PATTERNS = 100


class Found(NamedTuple):
    """A pattern with the documents that it matches."""

    pattern: str
    triggers: tuple[str, ...]
    documents: Documents
    precision: float
    score: float


Judge = Callable[[Found], bool | None]  # accepts a pattern, rejects it, or with None ends the run


def assess(pattern: str, triggers: Sequence[str], documents: Documents, relevance: Vector) -> Found:
    """Prec(p), the mean relevance of its documents, and L(p) = Prec(p) log |H ∩ R|."""
    overlap = float(relevance[documents].sum())
    precision = overlap / max(len(documents), 1)
    return Found(
        pattern, tuple(triggers), documents, precision, precision * np.log(max(overlap, 1))
    )


def discover_patterns(
    census: Census, seeds: Sequence[Found], start: Vector, judge: Judge | None = None
) -> tuple[list[Found], Vector]:
    """The new patterns in the order of their acceptance, and each document's final relevance.

    A candidate must be dense in the relevance that it `start`ed with as well as in the present
    one, so patterns can't vouch for one another into another topic. A pattern that a `judge`
    accepts is trusted as the seeds are.
    """
    search = _Search(census, start, DENSITY_UNDER_REVIEW if judge else DENSITY)
    for seed in seeds:
        search.cover(seed)
    accepted: list[Found] = []
    while len(accepted) < MOST_PATTERNS and (found := search.best()):
        verdict = judge(found) if judge else True
        if verdict is None:
            break
        search.cover(found)
        if verdict:
            accepted.append(found)
            search.accept(found, trusted=judge is not None)
    return accepted, search.relevance


class _Search:
    def __init__(self, census: Census, start: Vector, density: float) -> None:
        self.relevance, self.anchor = start.copy(), start.copy()
        self.base = start.mean() if len(start) else 0
        self.least = self.base + density * (1 - self.base)
        sizes = census.hits.sum(axis=1)
        # In a small corpus, any share is a handful of documents.
        informative = np.flatnonzero(
            (sizes >= BETA) & (sizes <= max(ALPHA * len(start), 10 * BETA))
        )
        self.candidates = [census.candidates[row] for row in informative]
        self.hits, self.sizes = census.hits[informative], sizes[informative]
        self.open = np.ones(len(informative), bool)
        self.covered: dict[str, set[int]] = defaultdict(set)  # by trigger
        self.matching: dict[int, list[set[int]]] = defaultdict(list)  # K_d, as each one's documents
        self.families: dict[Candidate, list[int]] = defaultdict(list)
        for row, candidate in enumerate(self.candidates):
            self.families[_family(candidate)].append(row)

    def documents(self, rows: Iterable[int]) -> Documents:
        return np.unique(self.hits[list(rows)].indices).astype(np.intp)

    def best(self) -> Found | None:
        """The best candidate that says something new, with the words gathered for its class."""
        overlaps = self.hits @ self.relevance
        # One imagined average document keeps the luckiest of the many rare candidates out.
        precisions = (self.hits @ self.anchor + self.base) / (self.sizes + 1)
        dense = (overlaps >= BETA) & (precisions >= self.least)
        scores = overlaps / self.sizes * np.log(np.maximum(overlaps, 1))
        rows = np.flatnonzero(dense & self.open)
        for row in rows[np.argsort(-scores[rows], kind="stable")].tolist():
            self.open[row] = False
            if not self.is_new(row):
                continue
            family = self.families[_family(self.candidates[row])]
            kin = [other for other in family if dense[other] and self.open[other]]
            kin = sorted(filter(self.is_new, kin), key=lambda other: -scores[other])
            members = [row, *kin[: MOST_ALTERNATIVES - 1]]
            self.open[members] = False
            chosen = [self.candidates[member] for member in members]
            triggers = list(dict.fromkeys(candidate.verb for candidate in chosen))
            return assess(_written(chosen), triggers, self.documents(members), self.relevance)
        return None

    def is_new(self, row: int) -> bool:
        documents = self.hits.indices[self.hits.indptr[row] : self.hits.indptr[row + 1]].tolist()
        fresh = set(documents) - self.covered[self.candidates[row].verb]
        return len(fresh) >= max(NOVELTY * len(documents), BETA)

    def cover(self, found: Found) -> None:
        for trigger in found.triggers:
            self.covered[trigger].update(found.documents.tolist())

    def accept(self, found: Found, *, trusted: bool) -> None:
        """Rel(d) = max(Rel(d), Prec(K_d)), over the documents that all of K_d match."""
        if trusted:
            self.relevance[found.documents] = self.anchor[found.documents] = 1
            return
        own, before = set(found.documents.tolist()), self.relevance.copy()
        precisions: dict[tuple[int, ...], float] = {}
        for document in found.documents.tolist():
            patterns = self.matching[document]
            patterns.append(own)
            if (which := tuple(map(id, patterns))) not in precisions:
                precisions[which] = float(before[sorted(set.intersection(*patterns))].mean())
            self.relevance[document] = max(before[document], precisions[which])


def _family(candidate: Candidate) -> Candidate:
    """A candidate less the role whose words are gathered into a class.

    That is the verb between two arguments, as in "company {hire/fire/expel} person", or else a
    lone argument, if it is a word.
    """
    if candidate.other_role:
        return candidate._replace(verb="")
    return candidate if candidate.term.startswith("<") else candidate._replace(term="")


def _written(members: Sequence[Candidate]) -> str:
    """The one pattern for candidates of a family."""
    first = members[0]
    terms = {
        role: "|".join(dict.fromkeys(t if t[0] == "<" else write_words([t]) for t in choices))
        for role, choices in (
            (first.role, [member.term for member in members]),
            (first.other_role, [first.other_term]),
        )
        if role
    }
    if first.noun:
        return write_clause([first.noun], terms, noun=True)
    verbs = dict.fromkeys(member.verb for member in members)
    return write_clause(verbs, terms if terms.keys() - {"subject"} else terms | {"object": "*"})
