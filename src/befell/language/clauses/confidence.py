"""How likely a clause is to be right: a logistic model, made by `train_clause_confidence.py`."""

import functools
import math
from collections import defaultdict

import numpy as np

from befell.bundled import DATA
from befell.records.clauses import Clause
from befell.records.parses import Parse

WEIGHTS = DATA / "clause_confidence.npz"


def confidence(parse: Parse, clause: Clause) -> float:
    """The share of a clause's words that an annotator is expected to agree with."""
    return 1 / (1 + math.exp(-sum(map(_weights().__getitem__, features(parse, clause)))))


def features(parse: Parse, clause: Clause) -> list[str]:
    """What the model looks at: where the clause hangs, and the shape of its arguments."""
    head, predicate, form, arguments = clause[:4]
    deps, tags = parse.deps, parse.tags
    dep = deps[head]
    size = len(parse.sentences[parse.sentence_of[head]])
    found = [
        "bias",
        f"form {form}",
        f"dep {dep}",
        f"dep {dep} {tags[head]}",
        f"above {deps[parse.heads[head]]}",
        f"arguments {min(len(arguments), 5)}",
        f"predicate {min(len(predicate), 4)} {tags[predicate[0]] if predicate else ''}",
        f"sentence {min(size // 10, 5)}",
    ]
    for role, token, first, stop, _ in arguments:
        length = (stop - first).bit_length()
        if role == "subject":
            own = parse.heads[token] == head
            found += f"subject {tags[token]}", f"subject {own} {deps[token]}", f"subject {length}"
        else:
            found += f"argument {deps[token]} {token < head}", f"argument {length}"
    if clause.speaker >= 0:
        found.append("attributed")
    if clause.hypothetical:
        found.append("hypothetical")
    return found


@functools.cache
def _weights() -> dict[str, float]:
    with np.load(WEIGHTS) as saved:
        return defaultdict(
            float, zip(saved["names"].tolist(), saved["weights"].tolist(), strict=True)
        )
