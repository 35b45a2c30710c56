import random

import pyarrow as pa
import pytest

from befell.induction.clauses import assemble, flatten
from befell.pipeline.stages.clauses import PREDICATIONS

TYPES = dict.fromkeys(("firefighter", "resident", "judge", "driver", "jury"), ("person",))
FIRE = [
    "firefighter battle blaze",
    "blaze burn acre",
    "blaze destroy barn",
    "wind fan blaze",
    "blaze threaten barn",
    "firefighter contain blaze",
]
TRIAL = [
    "jury convict driver",
    "judge sentence driver",
    "driver appeal verdict",
    "judge fine driver",
    "jury deliver verdict",
]


def batch(documents, keys):
    """Documents given as lists of "subject verb object". Equal words corefer."""
    rows, texts = [], {}
    for key, clauses in zip(keys, documents, strict=True):
        texts[key], clusters = "", {}
        for position, clause in enumerate(clauses):
            subject, *negation, verb, target = clause.split()
            start = len(texts[key])
            texts[key] += f"{subject} {verb}ed {target}. "
            middle = start + len(subject) + 1
            last = middle + len(verb) + 3
            participants = [
                {"role": role, "word": word, "types": TYPES.get(word, ("person",) * word.istitle())}
                | {"named": word.istitle(), "cluster": clusters.setdefault(word, len(clusters))}
                | {"start": at, "end": at + len(word), "temporal": False}
                for role, word, at in (("subject", subject, start), ("object", target, last))
            ]
            rows.append(
                {"key": key, "position": position, "sentence": position, "start": middle}
                | {"end": last - 1, "verb": verb, "word": verb, "form": "active"}
                | {"negated": bool(negation), "participants": participants, "hypothetical": False}
            )
    schema = PREDICATIONS.insert(0, pa.field("key", pa.int64()))
    return flatten(pa.Table.from_pylist(rows, schema), texts)


@pytest.fixture(scope="session")
def corpus():
    """Make a corpus of documents, dealt into some number of batches."""

    def make(documents, batches=1):
        keys = range(len(documents))
        return assemble([batch(documents[n::batches], keys[n::batches]) for n in range(batches)])

    return make


@pytest.fixture(scope="session")
def articles():
    """Make articles on fires, on trials and on nothing. Each clause is set among random ones."""

    def make(fires, trials, others, seed=0):
        rng = random.Random(seed)

        def noise():
            return f"s{rng.randrange(300)}x v{rng.randrange(300)}x o{rng.randrange(300)}x"

        def article(script):
            told = [clause for clause in script if rng.random() < 0.75]
            return [clause for each in told for clause in (noise(), each)] + [noise()]

        return [
            *(article(FIRE) for _ in range(fires)),
            *(article(TRIAL) for _ in range(trials)),
            *([noise() for _ in range(10)] for _ in range(others)),
        ]

    return make
