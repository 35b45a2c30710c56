"""Train the score that links event mentions across articles.

Usage: train_linker.py DATA_FOLDER STORE...

The network learns from the training set of ECB+ (Cybulska and Vossen 2014, CC BY 3.0). Its
correction for news feeds learns from the model-labelled pairs in `labels/incident-pairs.tsv`, which
are looked up in stores of `news/reuters21578` and `news/allsides`.
"""

import csv
import itertools
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from befell.api.link import describe_labelled
from befell.api.read import read_documents
from befell.linking.calibration import Calibration
from befell.linking.linker import make_pool
from befell.linking.pairs import Features, article_pairs, pair_features
from befell.linking.scorer import BUNDLED, Scorer
from befell.linking.terms import LOWER, TERMS, Background, count_texts, find_terms
from befell.pipeline.settings import Settings
from befell.pipeline.stages.incident_batches import open_batch, read_batches
from befell.store.snapshot import Snapshot

PAIRS = Path(__file__).parents[1] / "labels" / "incident-pairs.tsv"
NEWS = {"cnn-00": 6000, "reuters21578": 1000, "allsides": 1000}  # articles taken from each
FEWEST_ARTICLES = 3
PLAIN_SHARE = 0.4
UNLEARNABLE = ("same_day", "both_dated", "gap", "staleness")  # from ECB+, which has no dates
EASY_SHARE = 0.15  # of the pairs that are neither linked nor worded alike
NETWORKS, WIDTH, EPOCHS, DECAY = 4, 24, 8, 0.3


def count_background(data: Path) -> Background:
    """The frequencies of common terms."""
    texts = [
        document.text
        for name, size in NEWS.items()
        for document in itertools.islice(read_documents(data / f"news/{name}.jsonl.xz"), size)
    ]
    terms = find_terms(texts)
    counts = count_texts(terms)
    ids = np.flatnonzero(counts >= FEWEST_ARTICLES)
    lower = np.bincount(terms.ids, terms.shapes == LOWER, TERMS)[ids]
    plain = lower > PLAIN_SHARE * np.bincount(terms.ids)[ids]
    return Background(ids.astype(np.int32), (counts[ids] / len(texts)).astype(np.float16), plain)


def fit(features: Features, linked: np.ndarray, weights: np.ndarray) -> Scorer:
    """Several small networks, joined into one that averages them."""
    hard = linked | (features["same_verb"] > 0) | (features["paraphrases"] > 0)
    kept = hard | (np.random.default_rng(0).random(len(hard)) < EASY_SHARE)
    weights = (weights * np.where(hard, 1, 1 / EASY_SHARE))[kept]
    inputs = np.array([column[kept] for column in features.values()], np.float32).T
    means, spreads = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    networks = [
        MLPClassifier(
            (WIDTH,), alpha=DECAY, max_iter=EPOCHS, learning_rate_init=0.002, random_state=seed
        ).fit((inputs - means) / spreads, linked[kept], weights / weights.mean())
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spreads[:, None]
    return Scorer(
        list(features),
        hidden,
        np.hstack([network.intercepts_[0] for network in networks]) - means @ hidden,
        np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        np.mean([network.intercepts_[1] for network in networks], axis=0),
        np.empty(0),
    )


def labelled_evidence(store: Path, scorer: Scorer) -> Iterator[tuple[np.ndarray, bool]]:
    """The evidence for each labelled pair that a store has, and whether it is one occurrence."""
    with PAIRS.open(encoding="utf-8") as file:
        labelled = list(csv.reader(file, delimiter="\t"))[1:]
    with Snapshot(store).connect() as db:
        ids = dict(db.sql("SELECT key, id FROM stored.catalogue").fetchall())
        for pool, origins in map(open_batch, read_batches(db, {})):
            numbers = {
                (ids[origin.key], str(mention.start)): number
                for number, (origin, mention) in enumerate(zip(origins, pool.mentions, strict=True))
                if not mention.induced
            }
            answers = {
                tuple(sorted([numbers[one, start], numbers[other, other_start]])): same == "yes"
                for one, start, other, other_start, same in labelled
                if (one, start) in numbers and (other, other_start) in numbers
            }
            if answers:
                articles = np.unique(pool.owner[np.array(list(answers))], axis=0)
                a, b, features = pair_features(pool, *articles.T)
                rows = Calibration(pool, np.empty(0)).evidence(
                    a, b, features, scorer.score(features)
                )
                for row, pair in zip(rows, zip(a.tolist(), b.tolist(), strict=True), strict=True):
                    if pair in answers:
                        yield row, answers[pair]


def fit_correction(rows: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """The weights of a logistic regression, its bias last."""
    means, spreads = rows.mean(axis=0)[:-1], rows.std(axis=0)[:-1] + 0.05
    model = LogisticRegression(C=0.05).fit((rows[:, :-1] - means) / spreads, answers)
    weights = model.coef_[0] / spreads
    return np.append(weights, model.intercept_ - weights @ means).astype(np.float32)


def main(data: Path, stores: list[Path]) -> None:
    """Write the scorer and the background."""
    warnings.simplefilter("ignore", ConvergenceWarning)  # few epochs are meant
    background = count_background(data)
    documents = list(read_documents(data / "events/ecbplus-train.jsonl.gz"))
    pool = make_pool([describe_labelled(each, Settings()) for each in documents], background)
    labels = [event["cluster"] for document in documents for event in document.fields["events"]]
    _, gold, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    a, b, features = pair_features(pool, *article_pairs(pool))
    features = {name: column for name, column in features.items() if name not in UNLEARNABLE}
    # The pairs of a few large clusters would drown the rest.
    scorer = fit(features, gold[a] == gold[b], (sizes[gold[a]] * sizes[gold[b]]) ** -0.125)
    pairs = [pair for store in stores for pair in labelled_evidence(store, scorer)]
    print(f"Correcting with {len(pairs)} labelled pairs.")
    scorer = scorer._replace(correction=fit_correction(*map(np.array, zip(*pairs, strict=True))))
    np.savez_compressed(BUNDLED, **scorer._asdict(), **background._asdict())


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
