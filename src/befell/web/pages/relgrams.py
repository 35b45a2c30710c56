"""Rel-grams: a search of the tuples, and one with those related to it (the paper's Figure 2)."""

import math
from itertools import combinations

from befell.records.documents import Json
from befell.relgrams.inflections import stems
from befell.relgrams.model import CONDITIONALS
from befell.relgrams.query import ANY, VERB_PATTERN, argument_forms, relation_forms
from befell.relgrams.ranking import find_related
from befell.web.edition import Edition
from befell.web.evidence import WORD, Quote, quotes
from befell.web.highlights import Highlight, cut
from befell.web.queries import NotFoundError, Query, pager

PARTS = ("arg1", "rel", "arg2")
COPULA = "be"
WINDOWS = (1, 3, 5, 10)
MOST_RELATED = 30
MOST_NODES = 12
MOST_LINKS = 14  # between neighbours
FITS = "(len(${0}::VARCHAR[]) = 0 OR {1})"
# A relation is also found by a part of it: "convict" finds "be convict of".
MATCHING = f"""
    FROM stored.tuples
    WHERE {FITS.format("arg1", "lower(arg1) IN (SELECT unnest($arg1::VARCHAR[]))")}
    AND {FITS.format("arg2", "lower(arg2) IN (SELECT unnest($arg2::VARCHAR[]))")}
    AND {FITS.format("rel", "rel IN (FROM relations)")}
"""
RELATIONS = """
    relations AS (
        SELECT rel FROM (SELECT DISTINCT rel FROM stored.tuples), unnest($rel::VARCHAR[]) t (form)
        WHERE contains(' ' || rel || ' ', ' ' || form || ' ')
    )
"""
# The very commonest tuples are all views of "be", and show nothing of a corpus.
VARIED = f"""
    FROM stored.tuples WHERE id IN (
        SELECT arg_max(id, (count, id)) FROM stored.tuples WHERE rel != '{COPULA}' GROUP BY rel
    )
"""
EXAMPLE = "JOIN stored.sentences USING (key, sentence)"
LIKELIEST = f"""
    WITH pairs AS MATERIALIZED (FROM stored.bigrams WHERE t1 = $given), {CONDITIONALS}
    SELECT id, arg1, rel, arg2, probability FROM conditionals JOIN stored.tuples ON t2 = id
    WHERE rel != '{COPULA}'
    QUALIFY row_number() OVER (PARTITION BY rel ORDER BY probability DESC, id) = 1
    ORDER BY probability DESC, id LIMIT {MOST_RELATED}
"""
# The given tuple's own counts, which are 0 with a tuple that only follows a wider pattern.
COUNTS = f"""
    SELECT id, key, start,
        [{", ".join(f"coalesce(sum(b.count) FILTER (dist <= {size}), 0)" for size in WINDOWS)}]
            AS windows,
        coalesce(sum(COLUMNS('^e[12][12]$')), 0) AS '\\0'
    FROM (FROM stored.tuples WHERE id IN (SELECT unnest($ids::INTEGER[]))) {EXAMPLE}
    LEFT JOIN (FROM stored.bigrams WHERE t1 = $given) b ON t2 = id GROUP BY id, key, start
"""


def relgrams(edition: Edition, query: Query) -> Json:
    """The tuples that have the parts given, the commonest first."""
    forms = {part: argument_forms(query.get(part, ANY)) for part in ("arg1", "arg2")}
    forms["rel"] = [] if query.get("rel", ANY) == ANY else relation_forms(query["rel"])
    matching = MATCHING if any(forms.values()) else VARIED
    (counted,) = edition.rows(f"WITH {RELATIONS} SELECT count(*) AS n {matching}", **forms)
    shown = pager(query, counted["n"])
    rows = edition.rows(
        f"""WITH {RELATIONS} FROM ({matching} ORDER BY count DESC, id {shown.limit}) {EXAMPLE}
            ORDER BY count DESC, id""",
        **forms,
    )
    return {"rows": _quoted(edition, rows), "pager": shown, "searched": any(forms.values())}


def relgram(edition: Edition, query: Query) -> Json:
    """A tuple, the ones likeliest to follow it, and the Rel-graph around it."""
    parts = {part: query.get(part, "") for part in PARTS}
    found = edition.rows(
        f"FROM stored.tuples {EXAMPLE} WHERE rel = $rel AND arg1 = $arg1 AND arg2 = $arg2", **parts
    )
    if not found:
        raise NotFoundError("The store has no such tuple. Search for a part of it instead.")
    followers, wider = _followers(edition, found[0])
    details = edition.rows(COUNTS, given=found[0]["id"], ids=[each["id"] for each in followers])
    by_id = {row["id"]: row for row in details}
    rows = [each | by_id[each["id"]] for each in followers]
    neighbours = [row for row in rows if row["windows"][-1]][:MOST_NODES]
    return {
        "given": _quoted(edition, found)[0],
        "wider": wider,
        "rows": rows,
        "windows": WINDOWS,
        "graph": _graph(edition, found + neighbours) if neighbours else None,
    }


def _followers(edition: Edition, given: Json) -> tuple[list[Json], tuple[str, ...] | None]:
    """What follows a tuple, and the wider pattern that the model backed off to, if it did."""
    if given["rel"] == COPULA:  # it has too many tuples to back off through in a page's time
        return edition.rows(LIKELIEST, given=given["id"]), None
    with edition.cursor() as db:
        related = find_related(db, *(given[part] for part in PARTS))
    if related is None:
        return [], None
    followers = [each._asdict() for each in related.followers[:MOST_RELATED]]
    return followers, None if related.exact else related.pattern


def _quoted(edition: Edition, rows: list[Json]) -> list[Json]:
    found = quotes(edition, [(row["key"], row["start"], ()) for row in rows])
    return [
        row | {"quote": _with_verb(quote, row["rel"])}
        for row, quote in zip(rows, found, strict=True)
    ]


def _with_verb(quote: Quote, rel: str) -> Quote:
    """The first word that may be the relation's verb, picked out."""
    text, verb = "".join(piece.text for piece in quote.pieces), VERB_PATTERN.sub(r"\2", rel)
    words = (word for word in WORD.finditer(text) if verb in stems(word[0].lower()))
    highlights = [Highlight(word.start(), word.end(), "trigger", rel) for word in words]
    return quote._replace(pieces=cut(text, highlights[:1]))


def _graph(edition: Edition, tuples: list[Json]) -> Json:
    """The first tuple amid the others. Positions run from -1 to 1, and weights from 0 to 1."""
    ids = ", ".join(str(each["id"]) for each in tuples)
    rows = edition.rows(
        f"""WITH pairs AS MATERIALIZED (FROM stored.bigrams WHERE t1 IN ({ids})), {CONDITIONALS}
            SELECT t1, t2, probability FROM conditionals WHERE t2 IN ({ids})
            UNION ALL SELECT t1, NULL, probability FROM unseen"""
    )
    seen = {(row["t1"], row["t2"]): row["probability"] for row in rows}
    chance = 1 / edition.rows("SELECT count(*) AS n FROM stored.tuples")[0]["n"]

    def conditional(first: int, second: int) -> float:
        return float(seen.get((first, second), seen.get((first, None), chance)))

    edges: list[Json] = [
        {"from": one, "to": other, "scp": conditional(*pair) * conditional(*pair[::-1])}
        for one, other in combinations(_placed(tuples), 2)
        if (pair := (one["id"], other["id"])) in seen or pair[::-1] in seen
    ]
    edges.sort(key=lambda edge: (edge["from"]["id"] != tuples[0]["id"], -edge["scp"]))
    edges = edges[: len(tuples) - 1 + MOST_LINKS]
    strongest = max(edge["scp"] for edge in edges)
    return {
        "nodes": _placed(tuples),
        "edges": [edge | {"weight": math.sqrt(edge["scp"] / strongest)} for edge in edges[::-1]],
    }


def _placed(tuples: list[Json]) -> list[Json]:
    """Around an ellipse, at even steps of height so that no two labels meet."""
    nodes = [tuples[0] | {"x": 0.0, "y": 0.0}]
    levels = len(tuples) // 2
    for number, each in enumerate(tuples[1:]):
        y = 2 * (number // 2) / (levels - 1) - 1 if levels > 1 else 0.0
        x = 0.42 + 0.58 * math.sqrt(1 - y * y)
        nodes.append(each | {"x": x if number % 2 else -x, "y": y})
    return nodes
