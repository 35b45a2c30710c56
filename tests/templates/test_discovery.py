import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from befell.templates.discovery.census import Candidate, Census, Sentences
from befell.templates.discovery.exdisco import assess, discover_patterns
from befell.templates.discovery.saving import Evidence, as_slotted_template
from befell.templates.discovery.topic import Sown, topical_relevance

SIZE = 200


def matrix(rows, width=SIZE):
    dense = np.zeros((len(rows), width), np.float32)
    for number, members in enumerate(rows):
        dense[number, list(members)] = 1
    return csr_array(dense)


def census(patterns, words=None, length=1):
    """A corpus whose documents each have `length` sentences. Words are placed by sentence."""
    words = words or {}
    owners, places = np.divmod(np.arange(SIZE * length), length)
    return Census(
        {n: n for n in range(SIZE)},
        Sentences(owners, places - 1, places == 0),
        list(patterns),
        matrix(patterns.values()),
        list(words),
        matrix(words.values(), SIZE * length),
    )


def verb(word):
    return Candidate(word, "", "", "", "", "")


def relevance(documents):
    return np.isin(np.arange(SIZE), documents).astype(float)


def discovered(patterns, start, judge=None):
    found, final = discover_patterns(census(patterns), [], relevance(start), judge)
    return [each.pattern for each in found], final


def test_the_score_is_precision_times_log_overlap():
    found = assess("p", [], np.arange(10), relevance(range(8)))
    assert (found.precision, found.score) == pytest.approx((0.8, 0.8 * np.log(8)))


def test_uninformative_rare_and_thin_patterns_are_filtered():
    patterns = {
        verb("oust"): range(20),
        verb("say"): range(50),
        verb("defenestrate"): range(2),
        verb("meet"): range(50, 80),
    }
    assert discovered(patterns, range(60))[0] == ["* oust *"]


def test_new_documents_get_the_patterns_precision():
    _, final = discovered({verb("oust"): range(20)}, range(18))
    assert final[17:21] == pytest.approx([1, 0.9, 0.9, 0])


def test_a_chain_of_patterns_does_not_drift():
    chain = {verb(f"v{n}"): range(2 * n, 2 * n + 30) for n in range(60)}
    _, final = discovered(chain, range(30))
    assert final[30] > 0.5
    assert not final[40:].any()


def test_verbs_are_gathered_for_a_subject_and_an_object():
    patterns = {
        Candidate(word, "", "subject", "<organization>", "object", "<person>"): documents
        for word, documents in {
            "hire": range(12),
            "fire": range(12, 22),
            "sue": range(60, 70),
        }.items()
    }
    assert discovered(patterns, range(30))[0] == ["<organization> hire|fire <person>"]


def test_a_judge_accepts_rejects_and_stops():
    patterns = {
        verb(word): range(n, n + 20 - n // 10) for word, n in (("a", 0), ("b", 10), ("c", 20))
    }
    answers = iter([False, True, None])
    assert discovered(patterns, range(40), lambda _: next(answers))[0] == ["* b *"]


@given(st.lists(st.sets(st.integers(0, 39), min_size=5), max_size=8), st.integers(0, 40))
def test_relevance_only_rises_and_stays_a_probability(hits, seeded):
    _, final = discovered({verb(f"v{n}"): each for n, each in enumerate(hits)}, range(seeded))
    assert (relevance(range(seeded)) <= final).all()
    assert (final <= 1).all()


def test_relevance_spreads_to_documents_that_read_alike():
    random = np.random.default_rng(0)
    words = {f"noise{n}": random.choice(SIZE, 20) for n in range(100)}
    words |= {f"topic{n}": random.choice(40, 30) for n in range(20)}
    alike = relevance(range(10))
    spread = topical_relevance(census({}, words), Sown(alike, alike), [], [])
    assert (spread[:40] > 0.5).mean() > 0.9
    assert (spread[40:] < 0.5).all()
    unlike = relevance(range(100, 110))
    assert (topical_relevance(census({}, words), Sown(unlike, unlike), [], []) == unlike).all()


def test_words_count_for_more_in_one_sentence_than_scattered():
    words = {f"topic{n}": [*range(0, 120, 4), 401, 405 + n] for n in range(3)}
    words["filler"] = range(4 * SIZE)
    sown = Sown(relevance(range(10)), np.isin(range(4 * SIZE), range(0, 40, 4)).astype(float))
    spread = topical_relevance(census({}, words, length=4), sown, [], [])
    assert spread[100] > spread[101]


def test_classes_and_wildcards_become_slots():
    template = as_slotted_template(
        "t", [Evidence("* appoint <person>", 0.9), Evidence("resignation of <person>", 1)]
    )
    assert [pattern.clause for pattern in template.patterns] == [
        "{Agent} appoint {Person:<person>}",
        "resignation of {Person:<person>}",
    ]
