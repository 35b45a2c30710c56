"""How relevant each document is to begin with: how much it reads like those that the seeds match.

ExDisco starts from the seeds' documents alone. Those are a small part of the topic, and include
every passing mention, so every later precision would be both too low and too noisy.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from befell.records.clauses import Predication
from befell.templates.discovery.census import Census

Vector = NDArray[np.float64]
LEAD_WEIGHT = 0.5
RARITY_POWER = 1.25
COMMONNESS = 0.5  # the share that is taken out, of what a score owes to being a typical document
NAMED_WEIGHT = 5.0
OWN_WEIGHT = 0.2  # of a document's own matches, against its words
BOUNDARY = 0.6  # of the way from the background's score to the seeds'
LEAST_BOUNDARY = 0.2
LEAST_SIGNIFICANCE = 3.0  # standard errors by which the seeds' documents must be alike
STEEPNESS = 4.0  # the logit of the middling relevant document
STEM = 4  # letters


def seed_weights(census: Census, matched: Mapping[int, Sequence[Predication]]) -> Vector:
    """By document, how much it is about the seeds: they match it densely, early and as fact."""
    weights = np.zeros(len(census.numbers))
    for number, clauses in matched.items():
        density = len({clause.sentence for clause in clauses}) / (census.sentences[number] + 2)
        facts = (c.sentence for c in clauses if not c.hypothetical and c.form != "noun")
        weights[number] = density**0.5 * (1 + min(sum(1 / (1 + place) for place in facts), 1))
    return weights


def topical_relevance(
    census: Census, weights: Vector, triggers: Iterable[str], named: Iterable[str]
) -> Vector:
    """Each document's relevance, from 0 to 1, by Rocchio's method.

    How many are relevant is judged with the seeds' `triggers` hidden: then the seeds' documents
    score as the rest of their topic does. If they are no more alike than others, only they count.
    The words that the seeds have `named` as arguments, as in "* export coffee", weigh most.
    """
    seeded = weights > 0
    if seeded.all() or not seeded.any() or not census.words:
        return seeded.astype(float)
    vectors = _document_vectors(census)
    stressed = _forms_of(named, census.words)
    emphasis = np.where(stressed, NAMED_WEIGHT, 1.0)
    blind = _scores(vectors, weights, emphasis * (stressed | ~_forms_of(triggers, census.words)))
    if (blind[seeded].mean() - blind.mean()) * seeded.sum() ** 0.5 < LEAST_SIGNIFICANCE:
        return seeded.astype(float)
    background = np.quantile(blind, 0.25)
    typical = np.quantile(blind, 0.5, weights=weights, method="inverted_cdf")
    # The commoner the topic, the less a document needs to show.
    boundary = max(BOUNDARY - seeded.mean(), LEAST_BOUNDARY)
    share = np.mean(blind > background + boundary * (typical - background))
    scores = _scores(vectors, weights, emphasis)
    scores += OWN_WEIGHT * weights / weights.std()
    threshold, middle = np.quantile(scores, [1 - share, 1 - share / 2])
    relevance: Vector = expit(STEEPNESS * (scores - threshold) / max(middle - threshold, 1e-9))
    return relevance


def _forms_of(lemmas: Iterable[str], words: Sequence[str]) -> NDArray[np.bool_]:
    stems = tuple(lemma[: max(STEM, len(lemma) - 1)] for lemma in lemmas)
    return np.array([word.startswith(stems) for word in words])


def _document_vectors(census: Census) -> csr_array:
    """A row of unit length for each document."""
    rarity = np.log(len(census.numbers) / census.occurrences.sum(axis=1)) ** RARITY_POWER
    vectors = (diags_array(rarity) @ (census.occurrences + LEAD_WEIGHT * census.leads)).T
    return csr_array(diags_array(((vectors * vectors).sum(axis=1) + 1e-9) ** -0.5) @ vectors)


def _scores(vectors: csr_array, weights: Vector, emphasis: Vector) -> Vector:
    """Each document's likeness to the other weighted ones, in standard deviations."""
    centred = weights - weights.mean()
    scores = vectors @ (emphasis * (vectors.T @ centred)) - centred * (
        (vectors * vectors) @ emphasis
    )
    common = vectors @ vectors.mean(axis=0)
    common -= common.mean()
    scores -= COMMONNESS * common * (common @ scores) / (common @ common + 1e-12)
    standard: Vector = scores / (scores.std() + 1e-12)
    return standard
