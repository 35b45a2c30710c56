"""Score clauses against CaRB's gold tuples, by its default metric (Bhardwaj et al., 2019).

Words are split on white space and compared as they are, so the text must be tokenised as the
gold tuples are.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from befell.errors import InputError
from befell.evaluation.rates import f1, percent, rates, ratio
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.pipeline.stages.clauses import annotations
from befell.records.documents import Document, Json

BE = frozenset({"be", "is", "am", "are", "was", "were", "been", "being"})
SPEECH = ("said", "told", "added", "adds", "says")


class Wording(NamedTuple):
    """A tuple's words. Everything after the first argument is joined as the second."""

    arg1: str
    relation: str
    arg2: str


class Credit(NamedTuple):
    """What one guess earns against one gold tuple, or many against many."""

    precision: float
    recall: float


Guess = tuple[Wording, float]  # with its confidence


def evaluate(gold: list[Document], settings: Settings) -> Json:
    """Precision, recall and F1 at the best confidence threshold, and the area under the curve."""
    return score(
        (
            gold_wordings(document),
            [
                (wording(clause), clause["confidence"])
                for clause in annotations(Analysis(document, settings))
            ],
        )
        for document in gold
    )


def gold_wordings(document: Document) -> list[Wording]:
    """The gold tuples in a document's `tuples` field."""
    try:
        return [
            Wording(each["arguments"][0], each["relation"], " ".join(each["arguments"][1:]))
            for each in document.fields["tuples"]
        ]
    except (LookupError, TypeError) as error:
        raise InputError(
            f"Document {document.id} has no gold clauses. Give it `tuples`, a list of objects "
            "with `relation` and `arguments`."
        ) from error


def wording(clause: Json) -> Wording:
    """A clause, as `extract` prints it, in the gold tuples' shape."""
    arguments = " ".join(argument["text"] for argument in clause["arguments"])
    return Wording(clause["subject"]["text"], clause["predicate"]["text"], arguments)


def score(sentences: Iterable[tuple[list[Wording], list[Guess]]]) -> Json:
    """Sweep the confidence threshold downwards over each sentence's gold tuples and guesses."""
    gains: dict[float, list[tuple[float, float, int]]] = defaultdict(list)
    wanted = 0
    for tuples, guesses in sentences:
        wanted += len(tuples)
        for level, gain in _gains(tuples, guesses):
            gains[level].append(gain)
    best, last = Credit(0.0, 0.0), Credit(1.0, 0.0)
    precise = recalled = area = threshold = 0.0
    kept = 0
    for level in sorted(gains, reverse=True):
        for precision, recall, count in gains[level]:
            precise, recalled, kept = precise + precision, recalled + recall, kept + count
        now = Credit(precise / kept, ratio(recalled, wanted))
        area += (now.recall - last.recall) * (now.precision + last.precision) / 2
        last = now
        if f1(*now) >= f1(*best):
            best, threshold = now, level
    return rates(*best) | {"auc": percent(area), "threshold": threshold}


def _gains(
    tuples: list[Wording], guesses: list[Guess]
) -> Iterator[tuple[float, tuple[float, float, int]]]:
    """What each confidence level adds to a sentence's precision, recall and number of guesses."""
    columns = [([credit(want, guess) for want in tuples], level) for guess, level in guesses]
    before, count = Credit(0.0, 0.0), 0
    for level in sorted({level for _, level in guesses}, reverse=True):
        kept = [column for column, confidence in columns if confidence >= level]
        now = joint_credit(kept)
        yield level, (now[0] - before[0], now[1] - before[1], len(kept) - count)
        before, count = now, len(kept)


def joint_credit(columns: list[list[Credit]]) -> Credit:
    """The sum of guesses' credits: one to one for precision, while recall may reuse a guess."""
    rows = list(zip(*columns, strict=True))
    cells = [(-cell.precision, i, j) for i, row in enumerate(rows) for j, cell in enumerate(row)]
    precision = 0.0
    used_gold: set[int] = set()
    used_guesses: set[int] = set()
    for negated, i, j in sorted(cells):
        if i not in used_gold and j not in used_guesses:
            used_gold.add(i)
            used_guesses.add(j)
            precision -= negated
    return Credit(precision, sum(max(cell.recall for cell in row) for row in rows))


def credit(gold: Wording, guess: Wording) -> Credit:
    """The share of words in common. Reported speech may have its arguments either way round."""
    best = _overlap(gold, guess)
    if any(verb in gold.relation for verb in SPEECH):
        best = max(best, _overlap(gold, Wording(*reversed(guess))))
    return best


def _overlap(gold: Wording, guess: Wording) -> Credit:
    wanted = [Counter(slot.split()) for slot in gold]
    offered = [Counter(slot.split()) for slot in guess]
    if not gold.arg2:
        del wanted[2], offered[2]
    hits = [(want & offer).total() for want, offer in zip(wanted, offered, strict=True)]
    if (offered[1] - wanted[1])["be"] and not BE.isdisjoint(wanted[1]):
        hits[1] += 1  # a spare "be" stands for any of its forms
    if not hits[1]:
        return Credit(0.0, 0.0)
    sizes = (sum(slot.total() for slot in slots) for slots in (offered, wanted))
    return Credit(*(sum(hits) / size for size in sizes))
