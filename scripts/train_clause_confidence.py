"""Fit the clause confidence on CaRB's dev set (Bhardwaj, Aggarwal and Mausam 2019, MIT).

Usage: train_clause_confidence.py ../shared/data

Prints the cross-validated score, then saves the model fitted on it all. Needs the extra `train`.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from befell.api.read import read_documents
from befell.evaluation.clauses import Wording, credit, gold_wordings, joint_credit, score, wording
from befell.language.clauses.confidence import WEIGHTS, features
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.pipeline.stages.clauses import clause_annotations

FOLDS = 5
REGULARISATION = 0.3


class Example(NamedTuple):
    """One statement, with the precision that it adds to its sentence's others."""

    sentence: int
    wording: Wording
    features: Counter[str]
    earned: float


def examples_of(sentence: int, analysis: Analysis) -> list[Example]:
    """A sentence's statements. Where two match one gold tuple, only the better earns credit."""
    gold, parse = gold_wordings(analysis.document), analysis.parse
    found = [
        ([credit(want, wording(each)) for want in gold], wording(each), clause)
        for clause in analysis.clauses
        for each in clause_annotations(parse, clause)
    ]
    found.sort(key=lambda item: max(item[0]), reverse=True)
    columns = [column for column, _, _ in found]
    sums = [joint_credit(columns[:count]).precision for count in range(len(found) + 1)]
    return [
        Example(sentence, words, Counter(features(parse, clause)), float(np.clip(earned, 0, 1)))
        for (_, words, clause), earned in zip(found, np.diff(sums), strict=True)
    ]


def fit(matrix: sparse.csr_matrix, earned: np.ndarray) -> LogisticRegression:
    """Regress on shares, by weighing each row as both a hit and a miss."""
    model = LogisticRegression(C=REGULARISATION, fit_intercept=False, max_iter=500)
    labels = np.repeat([1, 0], len(earned))
    return model.fit(sparse.vstack([matrix, matrix]), labels, np.concatenate([earned, 1 - earned]))


def main(data: Path) -> None:
    """Cross-validate by sentence, and save the model."""
    documents = list(read_documents(data / "clauses" / "carb-dev.jsonl.gz"))
    examples = [
        example
        for sentence, document in enumerate(documents)
        for example in examples_of(sentence, Analysis(document, Settings()))
    ]
    vectoriser = DictVectorizer()
    matrix = sparse.csr_matrix(
        vectoriser.fit_transform([each.features for each in examples]).toarray()
    )
    earned = np.array([each.earned for each in examples])
    folds = np.array([each.sentence % FOLDS for each in examples])
    predicted = np.zeros(len(examples))
    for fold in range(FOLDS):
        held = folds == fold
        predicted[held] = fit(matrix[~held], earned[~held]).predict_proba(matrix[held])[:, 1]
    sentences = [(gold_wordings(document), []) for document in documents]
    for example, level in zip(examples, predicted.round(3).tolist(), strict=True):
        sentences[example.sentence][1].append((example.wording, level))
    print("Cross-validated:", score(sentences))
    weights = fit(matrix, earned).coef_[0].astype(np.float32)
    np.savez_compressed(WEIGHTS, names=np.array(vectoriser.feature_names_), weights=weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
