"""Precision, recall and F1, in percent."""

from befell.records.documents import Json


def ratio(part: float, whole: float) -> float:
    """The quotient, or 0 where there is no whole."""
    return part / whole if whole else 0.0


def f1(precision: float, recall: float) -> float:
    """The harmonic mean."""
    return ratio(2 * precision * recall, precision + recall)


def percent(share: float) -> float:
    """A share as a percentage with two decimals."""
    return round(100 * share, 2)


def rates(precision: float, recall: float) -> Json:
    """The three figures."""
    return {
        "precision": percent(precision),
        "recall": percent(recall),
        "f1": percent(f1(precision, recall)),
    }
