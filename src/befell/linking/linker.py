"""Cluster event mentions across articles: block, score, and merge what no fact keeps apart."""

from collections.abc import Iterator, Sequence

import numpy as np

from befell.linking.clustering import Links, cluster
from befell.linking.pairs import article_pairs, pair_features
from befell.linking.pool import Pool, full_text
from befell.linking.scorer import Scorer, load_linker
from befell.linking.terms import Background, Indices, count_texts, find_terms, make_vocabulary
from befell.records.incidents import TOWN, Article, Place

LEAST_SCORE = 0.35
CLASH = -1.0  # the score of two mentions that name different parties in one role
PAIRS_AT_ONCE = 100_000
ANY = (-(2**40), 2**40)
TOWN_REACH = 10  # hundredths of a degree on each side, so that a city meets its districts
# Likeness of wording counts for half when this many days lie between two undated mentions.
HALF_LIFE = 20


def make_pool(articles: Sequence[Article], background: Background) -> Pool:
    """A pool of articles that are a whole corpus."""
    terms = find_terms([full_text(article.text, article.title) for article in articles])
    return Pool(articles, terms, make_vocabulary(count_texts(terms), len(articles), background))


def link_articles(articles: Sequence[Article]) -> list[list[int]]:
    """A cluster number for each mention of each article, whatever the articles' order."""
    if not any(article.mentions for article in articles):
        return [[] for _ in articles]
    order = sorted(range(len(articles)), key=lambda n: (str(articles[n].date), articles[n].text))
    scorer, background = load_linker()
    pool = make_pool([articles[number] for number in order], background)
    labels = iter(link_mentions(pool, article_pairs(pool), scorer).tolist())
    found = {number: [next(labels) for _ in articles[number].mentions] for number in order}
    return [found[number] for number in range(len(articles))]


def link_mentions(pool: Pool, pairs: tuple[Indices, Indices], scorer: Scorer) -> Indices:
    """For each mention of a pool, the first of its cluster. `pairs` are its `article_pairs`."""
    links = Links(*map(np.concatenate, zip(*_score(pool, *pairs, scorer), strict=True)))
    chains: dict[tuple[int, int, str], int] = {}
    groups = [
        chains.setdefault((owner, mention.chain, mention.kind), n) if mention.chain >= 0 else n
        for n, (owner, mention) in enumerate(zip(pool.owner.tolist(), pool.mentions, strict=True))
    ]
    return cluster(links, np.array(groups), _bounds(pool), LEAST_SCORE)


def _score(pool: Pool, ones: Indices, others: Indices, scorer: Scorer) -> Iterator[Links]:
    sizes = np.bincount(pool.owner, minlength=len(pool.articles))
    parts = np.cumsum(sizes[ones] * sizes[others]) // PAIRS_AT_ONCE
    cuts = np.flatnonzero(np.diff(parts)) + 1
    days = np.array([a.date.toordinal() if a.date else np.nan for a in pool.articles])[pool.owner]
    dated = np.array([mention.days is not None for mention in pool.mentions])
    for part in zip(np.split(ones, cuts), np.split(others, cuts), strict=True):
        a, b, features = pair_features(pool, *part)
        # The labels have no dates to learn this from.
        gaps = np.nan_to_num(np.abs(days[a] - days[b])) * ~(dated[a] | dated[b])
        scores = scorer.score(features) * (0.5 + 0.5 / (1 + gaps / HALF_LIFE))
        yield Links(a, b, np.where(features["clashes"] > 0, CLASH, scores).astype(np.float32))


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
