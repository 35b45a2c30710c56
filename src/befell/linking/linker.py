"""Cluster event mentions across articles: block, score, and merge what no fact keeps apart."""

from collections.abc import Callable, Sequence

import numpy as np

from befell.linking.calibration import Calibration
from befell.linking.clustering import Links, cluster
from befell.linking.given import Doubts
from befell.linking.pairs import Features, article_pairs, pair_features
from befell.linking.pool import Pool, full_text
from befell.linking.scorer import load_linker
from befell.linking.signatures import merge_signed
from befell.linking.terms import (
    Background,
    Floats,
    Indices,
    count_texts,
    find_terms,
    make_vocabulary,
)
from befell.records.incidents import TOWN, Article, Place

LEAST_SCORE = 0.3
LEAST_TO_START, LEAST_TO_JOIN = 0.84, 0.75
PAIRS_AT_ONCE = 100_000
ANY = (-(2**40), 2**40)
TOWN_REACH = 10  # hundredths of a degree on each side, so that a city meets its districts

Adjustment = Callable[[Indices, Indices, Features, Floats], Floats]  # of pairs' learned scores


def make_pool(articles: Sequence[Article], background: Background) -> Pool:
    """A pool of articles that are a whole corpus."""
    terms = find_terms([full_text(article.text, article.title) for article in articles])
    return Pool(articles, terms, make_vocabulary(count_texts(terms), len(articles), background))


def link_articles(articles: Sequence[Article]) -> list[list[int]]:
    """A cluster number for each mention of each article, whatever the articles' order."""
    if not any(article.mentions for article in articles):
        return [[] for _ in articles]
    order = sorted(range(len(articles)), key=lambda n: (str(articles[n].date), articles[n].text))
    pool = make_pool([articles[number] for number in order], load_linker()[1])
    pairs, bounds = article_pairs(pool), _bounds(pool)
    links = _score(pool, *pairs, Doubts(pool, pairs, bounds))
    labels = iter(cluster(links, pool.chains, bounds[:, :0], LEAST_SCORE).tolist())
    found = {number: [next(labels) for _ in articles[number].mentions] for number in order}
    return [found[number] for number in range(len(articles))]


def link_feed(pool: Pool, pairs: tuple[Indices, Indices]) -> Indices:
    """For each mention found in a store, a number for its cluster. `pairs` are `article_pairs`.

    It takes a surer link to start an incident of two articles than to join one.
    """
    links = _score(pool, *pairs, Calibration(pool, load_linker()[0].correction))
    bounds = _bounds(pool)
    labels = cluster(links, pool.chains, bounds, LEAST_TO_START)
    started = np.zeros(len(labels), np.bool_)
    started[labels[pool.owner != pool.owner[labels]]] = True
    joining = started[labels[links.ones]] | started[labels[links.others]]
    links = Links(links.ones[joining], links.others[joining], links.scores[joining])
    labels = cluster(links, labels, bounds, LEAST_TO_JOIN)
    return merge_signed(pool, labels, bounds)


def _score(pool: Pool, ones: Indices, others: Indices, adjust: Adjustment) -> Links:
    scorer = load_linker()[0]
    sizes = np.bincount(pool.owner, minlength=len(pool.articles))
    parts = np.cumsum(sizes[ones] * sizes[others]) // PAIRS_AT_ONCE
    cuts = np.flatnonzero(np.diff(parts)) + 1
    found = []
    for part in zip(np.split(ones, cuts), np.split(others, cuts), strict=True):
        a, b, features = pair_features(pool, *part)
        found.append((a, b, adjust(a, b, features, scorer.score(features))))
    return Links(*map(np.concatenate, zip(*found, strict=True)))


def _bounds(pool: Pool) -> Indices:
    """The days, country, state, latitude, longitude and village that each mention allows."""
    areas: dict[str | None, int] = {}
    places: dict[Place | None, tuple[int, ...]] = {None: ANY * 4}
    rows = []
    for article in pool.articles:
        for mention in article.mentions:
            days, place = mention.days, mention.place
            if place and place not in places:
                country, state = (areas.setdefault(a, len(areas)) for a in place[2:0:-1])
                box = [round(100 * degrees) for degrees in (place.latitude, place.longitude)]
                reach = TOWN_REACH if place.level == TOWN else ANY[1]
                places[place] = (
                    *(country, country),
                    *((state, state) if place.region else ANY),
                    *(middle + side * reach for middle in box for side in (-1, 1)),
                )
            when = (days.earliest.toordinal(), days.latest.toordinal()) if days else ANY
            if days and days.value.endswith("TNI"):  # Friday night runs into Saturday
                when = (when[0], when[1] + 1)
            elif not days and mention.kind and article.date:  # it had happened by then
                when = (ANY[0], article.date.toordinal() + 1)
            village = ANY
            if mention.village or (place and place.level == TOWN):
                village = (areas.setdefault(mention.village, len(areas)),) * 2
            rows.append(when + places[place] + village)
    return np.array(rows).reshape(len(rows), -1, 2).transpose(2, 1, 0)
