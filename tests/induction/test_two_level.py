import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from befell.induction.tables import read_schemas, schemas_table
from befell.induction.two_level import induce


def statements(schema):
    words = {actor.id: actor.instances[0] for actor in schema.actors}
    ordered = sorted(schema.relations, key=lambda each: each.order)
    return [f"{words[each.arg1]} {each.frame.wording} {words[each.arg2]}" for each in ordered]


@pytest.fixture(scope="module")
def planted(corpus, articles):
    return induce(corpus(articles(30, 20, 250)))


def test_planted_events_are_found_in_their_order(planted):
    fire, trial = planted
    told = statements(fire)
    assert (told[0], told[2], told[-1]) == (
        "firefighter battle blaze",
        "blaze destroy barn",
        "firefighter contain blaze",
    )
    assert len(told) == 6
    assert {actor.role for actor in trial.actors} == {"jury", "judge", "driver", "verdict"}
    assert len(fire.actors) == 5
    assert 25 <= fire.documents <= 30


def test_a_table_holds_schemas_whole(planted):
    assert read_schemas(schemas_table(planted)) == planted


@settings(max_examples=5)
@given(st.integers(2, 7))
def test_shards_change_nothing(corpus, articles, planted, batches):
    assert induce(corpus(articles(30, 20, 250), batches)) == planted


@settings(max_examples=8)
@given(st.integers(0, 1000))
def test_shuffled_clauses_give_no_schema(corpus, articles, seed):
    clauses = [clause for article in articles(30, 20, 250, seed) for clause in article]
    random.Random(seed).shuffle(clauses)
    assert induce(corpus([clauses[n : n + 10] for n in range(0, len(clauses), 10)])) == []


@pytest.mark.parametrize("documents", [[[]], [["wind fan blaze"]], [["I not like it"]] * 3])
def test_next_to_no_text_gives_no_schema(corpus, documents, planted):
    assert induce(corpus(documents), planted) == []


def test_a_recycled_passage_counts_once(corpus, articles):
    passage = ["wind fan blaze", "blaze burn acre", "blaze destroy barn", "crew tame blaze"]
    documents = [article + passage * (n < 30) for n, article in enumerate(articles(0, 0, 300))]
    assert induce(corpus(documents)) == []


def test_denied_clauses_do_not_count(corpus, articles):
    denied = [[c.replace(" ", " not ", 1) for c in article] for article in articles(30, 0, 0)]
    assert induce(corpus(denied + articles(0, 0, 250))) == []


def test_one_running_story_is_no_kind_of_event(corpus, articles):
    documents = [[c.replace("driver", "Orlok") for c in each] for each in articles(0, 20, 250)]
    assert induce(corpus(documents)) == []


def test_the_library_lends_only_what_a_small_corpus_bears_out(corpus, articles, planted):
    library = [each._replace(source="library") for each in planted]
    text = corpus(articles(5, 0, 100, seed=3))
    assert induce(text) == []
    (fire,) = induce(text, library)
    assert (fire.id, fire.source) == (planted[0].id, "library")
    assert 4 <= fire.documents <= 5
    assert {each.example.key for each in fire.relations if each.example} <= set(range(5))


def test_a_schema_knows_its_context(planted):
    fire, _ = planted
    assert {"blaze", "battle"} <= set(fire.context)
    assert "jury" not in fire.context


def test_a_thing_is_found_in_further_slots(corpus, articles):
    documents = articles(30, 0, 250)
    for number in range(10):
        documents[number].insert(3, f"blaze scorch p{number}x")
    (fire,) = induce(corpus(documents))
    blaze = next(actor for actor in fire.actors if actor.role == "blaze")
    assert ("scorch", "subject", ("blaze",)) in [(p.verb, p.role, p.needs) for p in blaze.parts]


def test_a_main_subject_needs_no_edge_in_the_graph(corpus, articles, monkeypatch):
    documents = [[*each, "crew battle blaze"] for each in articles(60, 0, 0)] + articles(0, 0, 200)
    monkeypatch.setattr("befell.induction.cues.LEAST_LIFT", 1000)
    (fire,) = induce(corpus(documents))
    assert "blaze destroy barn" in statements(fire)


def test_a_verb_that_every_article_repeats_sets_none_apart(corpus, articles):
    documents = [
        [f"a{n}x lift b{n}x", *each, f"c{n}x lift d{n}x"]
        for n, each in enumerate(articles(0, 0, 30))
    ]
    assert induce(corpus(documents)) == []
