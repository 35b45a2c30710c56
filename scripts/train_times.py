"""Train the labeller that judges doubtful time phrases.

    python scripts/train_times.py ../shared/data/times

It learns from the tuning part of each labelled set, and from the model-written sentences in
`time_sentences.txt`, which add the traps that the sets lack. The held-out third is never used.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from befell.api.read import read_documents
from befell.evaluation.times import is_held_out
from befell.language.parsing import load_parser
from befell.records.parses import Parse
from befell.timex.candidates import Candidate
from befell.timex.labeller import DOUBTS, WEIGHTS, features
from befell.timex.recognition import recognise

Example = tuple[list[str], bool, float]  # features, whether it is a time, and its weight
Spans = list[tuple[int, int]]

SETS = ("timebank", "aquaint", "meantime", "wikiwars")
SENTENCES = Path(__file__).with_name("time_sentences.txt")
SENTENCE_WEIGHT = 4.0
# The news sets leave many plain times unmarked, so a missing mark is weak evidence there.
UNMARKED_WEIGHT = 0.6
# WikiWars follows TIMEX2, which marks these kinds more freely than TimeML does.
TIMEX2_ONLY = ("reference", "unit", "units", "part", "frequency")


def examples(text: str, marked: Spans) -> list[tuple[str, list[str], bool]]:
    """The doubtful readings met while recognising with the marks as the judge."""
    found = []

    def judge(parse: Parse, candidate: Candidate) -> bool:
        if candidate.meaning.doubt not in DOUBTS:
            return True
        right = any(start < candidate.end and candidate.start < end for start, end in marked)
        found.append((candidate.meaning.doubt, features(parse, candidate), right))
        return right

    recognise(load_parser().parse(text)[0], judge)
    return found


def from_sets(folder: Path) -> Iterator[Example]:
    """Examples from the tuning documents."""
    for name in SETS:
        for document in read_documents(folder / f"{name}.jsonl.gz"):
            if not is_held_out(document.id):
                marked = [(time["start"], time["end"]) for time in document.fields["times"]]
                for doubt, row, right in examples(document.text, marked):
                    if name != "wikiwars" or doubt not in TIMEX2_ONLY:
                        yield row, right, 1.0 if right else UNMARKED_WEIGHT


def from_sentences() -> Iterator[Example]:
    """Examples from the sentences, in which times stand in square brackets."""
    for line in SENTENCES.read_text(encoding="utf-8").splitlines():
        marked = [
            (match.start() - 2 * count, match.end() - 2 * count - 2)
            for count, match in enumerate(re.finditer(r"\[.*?\]", line))
        ]
        for _, row, right in examples(re.sub(r"[][]", "", line), marked):
            yield row, right, SENTENCE_WEIGHT


def fit(examples: Iterable[Example], path: Path, *, freedom: float, least: float) -> None:
    """Fit a logistic regression, whose C is `freedom`, and save the weights above `least`."""
    rows, labels, weights = zip(*examples, strict=True)
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(map(Counter, rows))
    model = LogisticRegression(C=freedom, fit_intercept=False, max_iter=1000)
    learned = model.fit(matrix, labels, sample_weight=weights).coef_[0]
    kept = np.abs(learned) > least
    names = np.array(vectoriser.feature_names_)
    np.savez_compressed(path, features=names[kept], weights=learned[kept].astype(np.float16))
    print(f"{len(rows)} examples, {kept.sum()} weights")


def main() -> None:
    """Fit the model and write its weights into the package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    rows = (*from_sets(parser.parse_args().folder), *from_sentences())
    fit(rows, WEIGHTS, freedom=0.15, least=0.01)


if __name__ == "__main__":
    main()
