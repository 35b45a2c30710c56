"""Train the model that tells whether the clause around a time looks back or ahead.

    python scripts/train_tense.py ../shared/data/news

No labels are needed. "Last week" and "tomorrow" show their own direction, and so does a date close
to its article's. The model sees only the clause around them, so it carries over to "on Monday".
"""

import argparse
import datetime
import hashlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from train_times import fit

from befell.api.read import read_documents
from befell.language.parsing import load_parser
from befell.records.parses import Parse
from befell.timex import labeller, tense
from befell.timex.candidates import Candidate
from befell.timex.periods import Period, period_at
from befell.timex.recognition import recognise
from befell.timex.resolution import ImpossibleDateError, resolve

# Wikinews is left out because MEANTIME is drawn from it.
SENTENCES = {"allsides": 9000, "reuters21578": 7000, "bbc": 3000, "cnn-01": 8000}
BOUNDARY = re.compile(r"(?<=[a-z]{5}[.?!])\s+(?=[A-Z])|\n\s*\n|\n {2,}")
RELATIVE = r"(?:last|next) (?:week|month|year|[A-Z]\w+day)|yesterday|tomorrow"
MONTH = r"Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec"
NEAR = 45  # days from the article within which a date without a year is surely the nearest one
SOME_DAY = datetime.date(2010, 6, 16)  # for undated articles, of which only relative times count


def sentences(folder: Path, name: str) -> Iterator[tuple[str, datetime.date | None]]:
    """Sentences that may hold a time of known direction: at most three from an article."""
    for document in read_documents(folder / f"{name}.jsonl.xz"):
        wanted = re.compile(f"{RELATIVE}|{MONTH}" if document.date else RELATIVE)
        found = [s for s in BOUNDARY.split(document.text) if len(s) < 300 and wanted.search(s)]
        found.sort(key=lambda sentence: hashlib.sha256(sentence.encode()).digest())
        yield from ((sentence, document.date) for sentence in found[:3])


def direction(candidate: Candidate, today: Period, *, dated: bool) -> int:
    """-1 for a time that is surely past, 1 for one surely to come, and 0 otherwise."""
    meaning = candidate.meaning
    if meaning.value or meaning.anaphoric or meaning.swappable:
        return 0
    try:
        period = resolve(meaning, today)
    except ImpossibleDateError:
        return 0
    if period is None:
        return 0
    ahead, behind = period.first - today.last, today.first - period.last
    kind = meaning.steps[0].kind
    if kind == "year" and len(meaning.steps) > 1:
        return 0  # mostly in captions, whose present tense tells of the past
    reach = {"month": NEAR, "year": 365}.get(kind, 0) if dated else 0
    if kind == "shift" or meaning.direction or max(ahead, behind) < reach:
        return (ahead > 0) - (behind > 0)
    return 0


def examples(folder: Path) -> Iterator[tuple[Parse, Candidate, bool]]:
    """Times in their sentences, and whether each lies ahead."""
    for name, count in SENTENCES.items():
        for text, date in itertools.islice(sentences(folder, name), count):
            parse, _ = load_parser().parse(text)
            today = period_at((date or SOME_DAY).toordinal(), "day")
            for candidate in recognise(parse, labeller.accepts):
                if sign := direction(candidate, today, dated=date is not None):
                    yield parse, candidate, sign > 0


def main() -> None:
    """Fit the model and write its weights into the package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    rows = [
        (tense.features(parse, candidate.first, candidate.stop), ahead, 1.0)
        for parse, candidate, ahead in examples(parser.parse_args().folder)
    ]
    fit(rows, tense.WEIGHTS, freedom=0.5, least=0.05)


if __name__ == "__main__":
    main()
