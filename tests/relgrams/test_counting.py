"""Counts and equations, against oracles that follow the paper's words one pair at a time."""

from collections import Counter, defaultdict
from itertools import product
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from befell.pipeline.intake import tabulate
from befell.records.clauses import Participant, Predication
from befell.relgrams import counting
from befell.relgrams.counting import EXTRACTIONS, Support, count_relgrams, extraction_rows
from befell.relgrams.model import ALPHA, DELTA, followers, scp_edges
from befell.store.database import VIEWS, open_database

arguments = st.tuples(
    st.sampled_from(["man", "bomb"]), st.sampled_from([(), ("person",)]), st.integers(0, 2)
)
# Each is a sentence of its own. A salt that two share may make one a repeat of the other.
clauses = st.tuples(
    arguments, st.sampled_from(["hit", "see"]), arguments, st.booleans(), st.integers(0, 3)
)
corpora = st.lists(st.lists(clauses, max_size=16), min_size=1, max_size=4)
supports = st.builds(Support, st.integers(1, 3), st.integers(1, 3))


def rows_of(key, document):
    text, sentences, predications = "", [], []
    for number, clause in enumerate(document):
        sentences.append((len(text), len(text) + len(repr(clause))))
        participants = tuple(
            Participant(role, word, types, False, chain, start, start + 1)
            for role, (word, types, chain), start in (
                ("subject", clause[0], len(text)),
                ("object", clause[2], len(text) + 1),
            )
        )
        verb, negated = clause[1], clause[3]
        predications.append(Predication(number, 0, 0, verb, verb, "active", negated, participants))
        text += repr(clause)
    return list(extraction_rows(key, predications, text, sentences))


@pytest.fixture(scope="module")
def count(tmp_path_factory):
    def count(corpus, support, order=list):
        db = open_database(tmp_path_factory.mktemp("counting") / "spill", 1)
        parts = [tabulate(EXTRACTIONS, rows_of(*item)) for item in enumerate(corpus)]
        with mock.patch.multiple(counting, BATCH=7, SLICE=12, BUCKET=20):
            count_relgrams(db, order(parts), support=support)
        for table in ("tuples", "bigrams"):
            db.execute(f"CREATE VIEW stored.{table} AS FROM counted_{table}")
        db.execute(f"CREATE VIEW bigram_counts AS {(VIEWS / 'bigram_counts.sql').read_text()}")
        names = {row[0]: row[1:4] for row in db.sql("FROM stored.tuples").fetchall()}
        return db, names

    return count


def views(clause):
    first, verb, second, negated, _ = clause
    sides = ([word, *(f"<{name}>" for name in types)] for word, types, _ in (first, second))
    return [(one, "not " * negated + verb, other) for one, other in product(*sides)]


def oracle(corpus, support):
    """Each tuple's count, and for each (T, T', k) the count and the four equality counts."""
    seen, documents = set(), []
    for document in corpus:
        documents.append({})
        for position, clause in enumerate(document):
            if clause not in seen:
                documents[-1][position] = clause
            seen.add(clause)
    found = [[view for clause in each.values() for view in views(clause)] for each in documents]
    tuples = {
        view: count
        for view, count in Counter(view for each in found for view in each).items()
        if support.tuple == 1
        or (count >= support.tuple and sum(view in each for each in found) > 1)
    }
    bigrams = defaultdict(lambda: [0] * 5)
    for document in documents:
        for (position, clause), k in product(document.items(), range(1, 11)):
            window = [
                document[at] for at in range(position + 1, position + k + 1) if at in document
            ]
            nearest = {view: later for later in reversed(window) for view in views(later)}
            for t1, (t2, later) in product(views(clause), nearest.items()):
                if t1 != t2 and t1 in tuples and t2 in tuples:
                    equal = [clause[a][2] == later[b][2] for a, b in product((0, 2), repeat=2)]
                    for column, value in enumerate([1, *equal]):
                        bigrams[t1, t2, k][column] += value
    kept = {pair: row for pair, row in bigrams.items() if bigrams[*pair[:2], 10][0] >= support.pair}
    return tuples, kept


def equation_2(tuples, bigrams, given, following):
    def count(t2, k):
        return sum(bigrams.get((t1, t2, k), [0])[0] for t1 in given)

    def equation_1(k):
        total = sum(count(other, k) for other in tuples)
        return (count(following, k) + DELTA) / (total + DELTA * len(tuples))

    weights = {k: ALPHA**k for k in range(1, 11)}
    return sum(weight * equation_1(k) for k, weight in weights.items()) / sum(weights.values())


@settings(max_examples=30)
@given(corpora, supports)
def test_counts(count, corpus, support):
    db, names = count(corpus, support, order=reversed)
    tuples, bigrams = oracle(corpus, support)
    assert {row[1:4]: row[4] for row in db.sql("FROM stored.tuples").fetchall()} == tuples
    for number, key, sentence in db.sql("SELECT id, key, sentence FROM stored.tuples").fetchall():
        assert names[number] in views(corpus[key][sentence])
    rows = db.sql("FROM bigram_counts").fetchall()
    assert {(names[t1], names[t2], k): counts for t1, t2, k, *counts in rows} == bigrams


@settings(max_examples=15)
@given(corpora, supports, st.integers(1, 3))
def test_equation_2(count, corpus, support, pooled):
    db, names = count(corpus, support)
    tuples, bigrams = oracle(corpus, support)
    ids = list(names)[:pooled]
    sources = [names[each] for each in ids]
    expected = {
        t2: equation_2(tuples, bigrams, sources, t2) for t1, t2, _ in bigrams if t1 in sources
    }
    found = {names[each.id]: each.probability for each in followers(db, ids)}
    assert found == pytest.approx(expected)


@settings(max_examples=15)
@given(corpora, supports)
def test_equation_3(count, corpus, support):
    db, names = count(corpus, support)
    tuples, bigrams = oracle(corpus, support)
    edges = scp_edges(db).fetchall()
    pairs = [frozenset((names[t1], names[t2])) for t1, t2, *_ in edges]
    assert len(pairs) == len(set(pairs))
    assert set(pairs) == {frozenset(pair[:2]) for pair in bigrams}
    for first, second, scp, *counts in edges:
        t1, t2 = names[first], names[second]
        both = equation_2(tuples, bigrams, [t1], t2) * equation_2(tuples, bigrams, [t2], t1)
        assert scp == pytest.approx(both)
        forth, back = (bigrams.get((*pair, 10), [0] * 5) for pair in ((t1, t2), (t2, t1)))
        assert counts == [forth[at] + back[mirror] for at, mirror in enumerate((0, 1, 3, 2, 4))]
