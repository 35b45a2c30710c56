"""How relevant each document is to begin with: how much it reads like those that the seeds match.

ExDisco starts from the seeds' documents alone. Those are a small part of the topic, and include
every passing mention, so every later precision would be both too low and too noisy.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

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
LEAST_DOCUMENTS = 3  # that have a word, for it to count
SENTENCE_WEIGHT = 0.8  # of a document's best sentences, against the whole of it
ASIDE_WEIGHT = 0.3  # of a seed's sentence that doesn't state it as fact
SMOOTHING = 1.0  # sentences
LENGTH_POWER = 0.15


class Sown(NamedTuple):
    """How much each document, and each sentence, is about the seeds."""

    documents: Vector
    sentences: Vector


def seed_weights(census: Census, matched: Mapping[int, Sequence[Predication]]) -> Sown:
    """A document weighs most where the seeds match it densely, early and as fact."""
    firsts, lengths = np.flatnonzero(census.sentences.places < 0) + 1, _lengths(census)
    sown = Sown(np.zeros(len(lengths)), np.zeros(len(census.sentences.places)))
    for number, clauses in matched.items():
        places = {clause.sentence for clause in clauses}
        facts = [c.sentence for c in clauses if not c.hypothetical and c.form != "noun"]
        earliness = min(sum(1 / (1 + place) for place in facts), 1)
        weight = sown.documents[number] = (len(places) / lengths[number]) ** 0.5 * (1 + earliness)
        for place in places:
            sown.sentences[firsts[number] + place] = weight * (place in facts or ASIDE_WEIGHT)
    return sown


def _lengths(census: Census) -> NDArray[np.intp]:
    """Each document's sentences, and two more."""
    return np.bincount(census.sentences.documents) + 1


def topical_relevance(
    census: Census, sown: Sown, triggers: Iterable[str], named: Iterable[str]
) -> Vector:
    """Each document's relevance, from 0 to 1, by Rocchio's method and by its best sentences.

    How many are relevant is judged with the seeds' `triggers` hidden: then the seeds' documents
    score as the rest of their topic does. If they are no more alike than others, only they count.
    The words that the seeds have `named` as arguments, as in "* export coffee", weigh most.
    """
    weights = sown.documents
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
    scores += SENTENCE_WEIGHT * _sentence_scores(census, sown.sentences, emphasis)
    threshold, middle = np.quantile(scores, [1 - share, 1 - share / 2])
    relevance: Vector = expit(STEEPNESS * (scores - threshold) / max(middle - threshold, 1e-9))
    return relevance


def _forms_of(lemmas: Iterable[str], words: Sequence[str]) -> NDArray[np.bool_]:
    stems = tuple(lemma[: max(STEM, len(lemma) - 1)] for lemma in lemmas)
    return np.array([word.startswith(stems) for word in words])


def _document_vectors(census: Census) -> csr_array:
    """A row of unit length for each document."""
    owners, _, leading = census.sentences
    parts = csr_array((np.ones(len(owners), np.float32), (np.arange(len(owners)), owners)))
    whole = (census.occurrences @ parts).sign()
    leads = (census.occurrences[:, leading] @ parts[leading]).sign()
    counts = whole.sum(axis=1)
    rarity = np.log(len(census.numbers) / counts) ** RARITY_POWER * (counts >= LEAST_DOCUMENTS)
    vectors = (diags_array(rarity) @ (whole + LEAD_WEIGHT * leads)).T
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
    return _standard(scores)


def _sentence_scores(census: Census, weights: Vector, emphasis: Vector) -> Vector:
    """How much each document has of sentences like the weighted ones, by naive Bayes.

    One sentence can report an event, and the rest of its document be about something else.
    """
    occurrences, (owners, places, _) = census.occurrences, census.sentences
    weights = weights / weights[weights > 0].mean()
    expected = occurrences.sum(axis=1) * weights.mean()
    evidence = emphasis * np.log((occurrences @ weights + SMOOTHING) / (expected + SMOOTHING))
    likeness = _standard(evidence @ occurrences / np.sqrt(occurrences.sum(axis=0) + 1e-9))
    totals = np.bincount(owners, likeness.clip(0) ** 2 / np.sqrt(1 + places.clip(0)))
    return _standard(np.sqrt(totals) / _lengths(census) ** LENGTH_POWER)


def _standard(scores: Vector) -> Vector:
    standard: Vector = (scores - scores.mean()) / (scores.std() + 1e-12)
    return standard
