import datetime
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import befell
from befell.errors import InputError
from befell.evaluation.clusters import score_clusters
from befell.linking.clustering import Links, cluster
from befell.linking.linker import link_feed, make_pool
from befell.linking.pairs import article_pairs
from befell.linking.places import Locator
from befell.linking.scorer import load_linker
from befell.linking.stories import find_batches, telling_terms
from befell.linking.summaries import summarise
from befell.linking.terms import (
    count_texts,
    dot_rows,
    find_terms,
    make_bags,
    make_vocabulary,
    weigh,
)
from befell.records.incidents import Article, EventMention, Party

BOMB = "A car bomb exploded outside a crowded fish market in {} on {}, killing seven traders."


def labelled(text, *triggers, date="2024-03-07"):
    events = [{"trigger": [text.index(word), text.index(word) + len(word)]} for word in triggers]
    return {"text": text, "date": date, "events": events}


def clusters(*documents):
    return [[event["cluster"] for event in row["events"]] for row in befell.link(list(documents))]


REPORTS = [
    labelled(BOMB.format("Mosul", "Tuesday"), "exploded", "killing"),
    labelled(
        "Seven traders were killed on Tuesday when a car bomb exploded at a fish market in Mosul.",
        *("exploded", "killed"),
    ),
    labelled("Norvik Steel bought a Danish shipyard, and its founder resigned.", "bought"),
]


def test_reports_of_one_occurrence_are_linked():
    first, second, other = clusters(*REPORTS)
    assert first == second
    assert len({*first, *other}) == 3


def test_the_order_of_documents_changes_nothing():
    assert clusters(*REPORTS[::-1]) == clusters(*REPORTS)[::-1]


@pytest.mark.parametrize(
    "other", [("Mosul", "Monday"), ("Basra", "Tuesday"), ("Zarqut", "Tuesday")]
)
def test_like_events_on_other_days_or_in_other_towns_stay_apart(other):
    first, second = clusters(REPORTS[0], labelled(BOMB.format(*other), "exploded", "killing"))
    assert first[0] != second[0]


def test_other_fields_are_kept_and_documents_may_have_no_events():
    rows = befell.link([{"id": "a", "text": "Nothing happened.", "events": [], "desk": "home"}])
    assert rows == [
        {"id": "a", "date": None, "text": "Nothing happened.", "events": [], "desk": "home"}
    ]


def test_a_lone_mention_gets_a_cluster():
    assert clusters(labelled("Boom", "Boom")) == [["c0"]]


@pytest.mark.parametrize("events", [None, [{}], [{"trigger": [0, 999]}], ["exploded"]])
def test_bad_labels_are_refused(events):
    with pytest.raises(InputError, match="Bad label"):
        befell.link([{"text": "A bomb exploded.", "events": events}])


def instance(text, *parties):
    start = text.index("burned")
    spans = start, start + 6, 0, text.index(".") + 1
    named = tuple(Party(role, name, True) for role, name in parties)
    mention = EventMention(*spans, "burn", False, named, kind="wildfire", induced=True)
    places = [match.span() for match in re.finditer("Hobart|Perth", text)]
    return Article(text, None, None, [Locator(text, places).locate(mention)])


def test_instances_of_a_schema_are_clustered_with_keywords():
    texts = {
        "A bushfire burned 900 acres near Hobart. Crews fought the flames all night.": "Hobart",
        "The bushfire near Hobart has burned 2,000 acres. Crews expect more flames.": "Hobart",
        "A bushfire burned 900 acres near Perth. Crews fought the flames all night.": "Perth",
    }
    articles = [instance(text, ("Place", place)) for text, place in texts.items()]
    pool = make_pool(articles, load_linker()[1])
    first, second = summarise(pool, link_feed(pool, article_pairs(pool)))
    assert (sorted(first.mentions), second.mentions) == ([0, 1], [2])
    assert {"bushfire", "Hobart"} <= set(first.keywords)


def test_a_follow_up_with_another_toll_is_linked():
    story = " Governor Amara Tesfaye visited Kombolcha and thanked the Wollo Red Cross."
    texts = ["The flood killed 40 people.", "The flood has now killed 73 people."]
    articles = []
    for day, text in enumerate(texts, 1):
        start = text.index("killed")
        mention = EventMention(start, start + 6, 0, len(text), "killed", False, (), kind="Life.Die")
        articles.append(Article(text + story, None, datetime.date(2024, 3, day), [mention]))
    pool = make_pool(articles, load_linker()[1])
    assert link_feed(pool, article_pairs(pool)).tolist() == [0, 0]


def run_clustering(links, size, days=None):
    ones, others, scores = np.array(links, float).reshape(-1, 3).T
    bounds = np.array(days or [(0, 9)] * size).T[:, None]
    scored = Links(ones.astype(int), others.astype(int), scores.astype(np.float32))
    return cluster(scored, np.arange(size), bounds, 0.35).tolist()


def test_an_undated_item_cannot_bridge_two_days():
    links = [(0, 1, 0.9), (1, 2, 0.8), (0, 2, 0.9)]
    assert run_clustering(links, 3) == [0, 0, 0]
    assert run_clustering(links, 3, [(1, 1), (0, 9), (2, 2)]) == [0, 0, 2]


@given(st.integers(2, 8), st.integers(0, 999))
def test_clustering_is_average_linkage(size, seed):
    scores = np.triu(np.random.default_rng(seed).random((size, size)) ** 2, 1)
    links = [(a, b, scores[a, b]) for b in range(size) for a in range(b)]
    scores += scores.T
    groups = [[item] for item in range(size)]
    while len(groups) > 1:
        mean, a, b = max(
            (scores[np.ix_(a, b)].mean(), a, b) for a in groups for b in groups if a < b
        )
        if mean < 0.35:
            break
        groups = [group for group in groups if group not in (a, b)] + [a + b]
    expected = {item: min(group) for group in groups for item in group}
    assert run_clustering(links, size) == [expected[item] for item in range(size)]


def vectors_of(texts):
    terms = find_terms(texts)
    vocabulary = make_vocabulary(count_texts(terms), len(texts), load_linker()[1])
    return weigh(make_bags(terms.texts, terms.ids, len(texts)), vocabulary)


def test_endings_and_case_do_not_change_a_term():
    assert len(set(find_terms(["Attacks attacked ATTACKING attack"]).ids)) == 1


@given(st.lists(st.text("abé Z9\n😀", max_size=200), min_size=1, max_size=5))
def test_row_products_equal_scipys(texts):
    vectors = vectors_of(texts)
    ones, others = np.divmod(np.arange(len(texts) ** 2), len(texts))
    expected = (vectors[ones] * vectors[others]).sum(axis=1)
    assert np.allclose(dot_rows(vectors, ones, others), expected, atol=1e-5)


def test_batches_keep_stories_whole():
    stories = ["Mosul fish market bomb", "Norvik Danish shipyard", "Tasmania wildfire acres"]
    batches = find_batches(
        telling_terms(vectors_of(stories * 3)), np.empty((2, 0), int), 3
    ).reshape(3, 3)
    assert (batches == batches[0]).all()
    assert len(set(batches[0])) == 3


def test_the_measures_on_a_split_cluster():
    scores = score_clusters([("a", 1), ("a", 1), ("a", 2), ("b", 3)])
    assert scores["muc"] == {"precision": 100, "recall": 50, "f1": 66.67}
    assert (scores["b3"]["recall"], scores["ceaf_e"]["recall"]) == (66.67, 90)
    assert score_clusters([])["conll_f1"] == 0
