"""The Rel-grams language model (equations 1 and 2) and the Rel-graph's edges (equation 3).

Both are functions of the tables `stored.tuples` and `stored.bigrams` alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection, DuckDBPyRelation

DELTA = 0.05  # the smoothing of equation 1
ALPHA = 0.9  # the decay of equation 2, as in the authors' code

# P(t2 | t1) for the rows of `pairs`. Equation 2 is linear in the counts: a pair at distance d is
# in every window from d to 10, so it weighs `tail`, the sum over those windows of equation 2's
# weight divided by equation 1's denominator. Rounding to FLOAT hides the order of summation.
CONDITIONALS = f"""
    vocabulary AS (SELECT count(*) AS size FROM stored.tuples),
    windows AS (
        SELECT k, pow({ALPHA}, k) / sum(pow({ALPHA}, k)) OVER () AS weight
        FROM generate_series(1, 10) AS windows (k)
    ),
    totals AS (
        SELECT t1, k, weight, sum(if(dist <= k, count, 0)) AS total
        FROM (SELECT t1, dist, sum(count) AS count FROM pairs GROUP BY ALL), windows GROUP BY ALL
    ),
    tails AS (
        SELECT t1, k AS dist,
            sum(weight / (total + {DELTA} * size)) OVER (PARTITION BY t1 ORDER BY k DESC) AS tail
        FROM totals, vocabulary
    ),
    unseen AS (SELECT t1, {DELTA} * tail AS probability FROM tails WHERE dist = 1),
    conditionals AS (
        SELECT t1, t2, (sum(count * tail) + any_value(unseen.probability))::FLOAT AS probability,
            sum(COLUMNS('^(count|e[12][12])$'))::BIGINT
        FROM pairs JOIN tails USING (t1, dist) JOIN unseen USING (t1) GROUP BY t1, t2
    )
"""
FOLLOWERS = f"""
    WITH pairs AS MATERIALIZED (
        SELECT * REPLACE (0 AS t1) FROM stored.bigrams
        WHERE t1 BETWEEN $least AND $greatest AND t1 IN (SELECT unnest($given))
    ),
    {CONDITIONALS}
    SELECT id, arg1, rel, arg2, probability, conditionals.count, e11, e12, e21, e22, tuples.count
    FROM conditionals JOIN stored.tuples ON t2 = id ORDER BY probability DESC, id
"""
EDGES = f"""
    WITH pairs AS (FROM stored.bigrams), {CONDITIONALS},
    sides AS (
        SELECT t1, t2, probability AS forth, NULL AS back, count, e11, e12, e21, e22
        FROM conditionals WHERE t1 < t2
        UNION ALL
        SELECT t2, t1, NULL, probability, count, e11, e21, e12, e22 FROM conditionals WHERE t1 > t2
    ),
    edges AS (
        SELECT t1, t2, max(forth) AS forth, max(back) AS back,
            sum(COLUMNS('^(count|e[12][12])$'))::BIGINT
        FROM sides GROUP BY t1, t2
    )
    SELECT edges.t1, t2,
        coalesce(forth, first.probability::FLOAT, 1 / size)::DOUBLE
            * coalesce(back, second.probability::FLOAT, 1 / size) AS scp,
        count, e11, e12, e21, e22
    FROM vocabulary, edges
    LEFT JOIN unseen AS first ON first.t1 = edges.t1 LEFT JOIN unseen AS second ON second.t1 = t2
    ORDER BY edges.t1, t2
"""


class Follower(NamedTuple):
    """A tuple that was seen to follow the given ones. Counts are within the widest window."""

    id: int
    arg1: str
    rel: str
    arg2: str
    probability: float
    together: int
    e11: int
    e12: int
    e21: int
    e22: int
    overall: int  # its own count in the corpus


def followers(db: DuckDBPyConnection, given: Sequence[int]) -> list[Follower]:
    """Equation 2 for every tuple seen after the given ones, the likeliest first.

    Several given tuples are pooled as one, which is how the model backs off.
    """
    if not given:
        return []
    bounds = {"given": list(given), "least": min(given), "greatest": max(given)}
    return list(map(Follower._make, db.execute(FOLLOWERS, bounds).fetchall()))


def scp_edges(db: DuckDBPyConnection) -> DuckDBPyRelation:
    """The Rel-graph: `t1` < `t2`, `scp`, `count`, `e11`, `e12`, `e21`, `e22`.

    There is a row for each two tuples that co-occur in either order. The counts are of both
    orders together, and `e12` is how often t1's first argument was t2's second.
    """
    return db.sql(EDGES)
