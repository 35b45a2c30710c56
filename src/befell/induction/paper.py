"""The paper's own method (section 4): PageRank over whole tuples, joined by their SCP."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection
from scipy import sparse

from befell.induction.actors import Pair, merge_actors
from befell.induction.clauses import Longs, Text, incidence
from befell.induction.composition import Draft, Fillers, compose, lateness, schema_id
from befell.induction.facts import KINDS, Kind
from befell.induction.graph import Graph, make_graph, personalised_pagerank, seeds
from befell.induction.selection import name_schemas
from befell.records.schemas import Frame, Schema
from befell.relgrams.model import scp_edges

MOST_SCHEMAS = 500
TUPLES = 10  # of one schema
LEAST_TUPLES = 4
# The paper's tuples occur three times at least.
# A node's weaker edges change no ranking, and would fill memory.
EDGES = """
    WITH forward AS (SELECT t1, t2, sum(count)::BIGINT AS forth FROM stored.bigrams GROUP BY ALL),
    affirmed AS (SELECT id FROM stored.tuples WHERE rel NOT LIKE 'not %' AND count >= 3)
    SELECT t1, t2, scp, coalesce(forth, 0) AS forth, count - coalesce(forth, 0) AS back,
        e11, e12, e21, e22
    FROM edges LEFT JOIN forward USING (t1, t2)
    WHERE t1 IN (FROM affirmed) AND t2 IN (FROM affirmed)
    QUALIFY least(
        row_number() OVER (PARTITION BY t1 ORDER BY scp DESC, t2),
        row_number() OVER (PARTITION BY t2 ORDER BY scp DESC, t1)
    ) <= 50
"""
TYPINGS = """
    SELECT p.word, coalesce(p.types[1], '') AS type, p.named
    FROM (SELECT unnest(participants) AS p FROM stored.predications)
    WHERE p.word IN (SELECT arg1 FROM stored.tuples UNION SELECT arg2 FROM stored.tuples)
    GROUP BY ALL ORDER BY count(*), type, p.named
"""


class Row(NamedTuple):
    """A row of the paper's Tuples table."""

    arg1: str
    rel: str
    arg2: str
    occurrences: int


class Relgrams(NamedTuple):
    """The Rel-grams database, with the counts of the Rel-graph's edges as matrices."""

    tuples: Mapping[int, Row]
    graph: Graph
    follows: sparse.csr_array  # how often the column's tuple came after the row's
    equal: sparse.csr_array  # likewise for arguments, 2t and 2t + 1 being those of tuple t


def load_relgrams(db: DuckDBPyConnection) -> Relgrams:
    """Read the tables `stored.tuples` and `stored.bigrams`."""
    rows = db.sql("SELECT id, arg1, rel, arg2, count FROM stored.tuples ORDER BY id").fetchall()
    tuples = {number: Row(*rest) for number, *rest in rows}
    scp_edges(db).create_view("edges")
    edges = db.sql(EDGES).to_arrow_table()
    t1, t2, scp, forth, back, *equalities = (column.to_numpy() for column in edges.columns)
    size = max(tuples, default=0) + 1

    def matrix(values: Longs, rows: Longs, columns: Longs, size: int) -> sparse.csr_array:
        return sparse.csr_array((values, (rows, columns)), shape=(size, size))

    equal = sum(
        matrix(counts, 2 * t1 + sides // 2, 2 * t2 + sides % 2, 2 * size)
        for sides, counts in enumerate(equalities)
    )
    graph = make_graph(matrix(scp, t1, t2, size), normalise=False)
    return Relgrams(tuples, graph, matrix(forth, t1, t2, size) + matrix(back, t2, t1, size), equal)


class Lexicon:
    """What the tuples' strings leave out: which words are verbs, and which have which type."""

    def __init__(self, db: DuckDBPyConnection, tuples: Mapping[int, Row]) -> None:
        verbs = db.sql("SELECT DISTINCT verb FROM stored.predications").fetchall()
        self._verbs = {verb for (verb,) in verbs}
        typings = db.sql(TYPINGS).fetchall()
        self._types = {word: kind for word, kind, _ in typings}
        self._names = {word for word, _, named in typings if named}
        self._heads: dict[tuple[str, int, str], dict[str, int]] = defaultdict(dict)
        for arg1, rel, arg2, count in tuples.values():
            self._heads[rel, 0, arg2][arg1] = self._heads[rel, 1, arg1][arg2] = count

    def frame(self, rel: str) -> Frame:
        """The frame that is worded so."""
        words = rel.split()
        passive = words[0] == "be" and len(words) > 1 and words[1] in self._verbs
        words = words[passive:]
        length = 2 if " ".join(words[:2]) in self._verbs else 1
        verb, rest = " ".join(words[:length]), words[length:]
        second = rest.pop() if rest else "complement" if passive else "object"
        if passive:
            return Frame(verb, "object", "subject" if second == "by" else second, " ".join(rest))
        return Frame(verb, "subject", second, " ".join(rest))

    def fillers(self, row: Row, side: int) -> Fillers:
        """A head stands for itself, and a type for the heads of that kind in the tuple's place."""
        view, other = (row.arg2, row.arg1) if side else (row.arg1, row.arg2)
        typed = view.startswith("<")
        own = view.strip("<>") if typed else self._types.get(view, "")
        kind = KINDS.get(own, Kind.THING)
        heads = {
            head: count
            for head, count in self._heads[row.rel, side, other].items()
            if typed and self._types.get(head) and KINDS.get(self._types[head], Kind.THING) == kind
        } or {view.strip("<>"): row.occurrences}
        names = {head: count for head, count in heads.items() if head in self._names}
        nouns = {head: count for head, count in heads.items() if head not in names}
        return Fillers(kind, {own: row.occurrences}, nouns, names, None, {})


def induce_literally(db: DuckDBPyConnection, text: Text) -> list[Schema]:
    """A schema for each of the best seeds. Its articles are those with half of its verbs."""
    return name_schemas(islice(_schemas(db, text), MOST_SCHEMAS))


def _schemas(db: DuckDBPyConnection, text: Text) -> Iterator[Schema]:
    relgrams = load_relgrams(db)
    lexicon = Lexicon(db, relgrams.tuples)
    occurs = incidence(
        text.clauses.verb, text.clauses.document, (len(text.strings), len(text.keys))
    )
    strengths = relgrams.graph.strongest.sum(axis=1)
    seeded = set()
    for seed in seeds(relgrams.graph):
        row = relgrams.tuples[seed]
        if row.rel in seeded:  # another view of the same relation
            continue
        seeded.add(row.rel)
        nodes = personalised_pagerank(relgrams.graph, seed, TUPLES)
        if len(nodes) < LEAST_TUPLES:
            continue
        drafts = _drafts(relgrams, lexicon, nodes)
        kinds = [slot.kind for draft in drafts for slot in draft.slots]
        wordings = [draft.frame.wording for draft in drafts]
        cast = merge_actors(wordings, kinds, _equal_slots(relgrams, nodes))
        verbs = tuple(Counter(draft.frame.verb for draft in drafts))
        shared = occurs[[text.number(verb) for verb in verbs]].sum(axis=0)
        documents = int(np.count_nonzero(2 * shared >= len(verbs)))
        score = float(f"{strengths[seed]:.4g}")
        yield Schema(
            schema_id(row[:3]), "", verbs, score, documents, "corpus", *compose(drafts, cast)
        )


def _drafts(relgrams: Relgrams, lexicon: Lexicon, nodes: Longs) -> list[Draft]:
    rows = [relgrams.tuples[node] for node in nodes.tolist()]
    late = lateness(relgrams.follows[nodes][:, nodes].toarray())
    return [
        Draft(
            lexicon.frame(row.rel),
            (lexicon.fillers(row, 0), lexicon.fillers(row, 1)),
            row.occurrences,
            0.5,
            position,
            ((row.arg1,), (row.arg2,)),
        )
        for row, position in zip(rows, late, strict=True)
    ]


def _equal_slots(relgrams: Relgrams, nodes: Longs) -> list[Pair]:
    """Every two slots with a non-zero equality count, the largest first."""
    slots = (2 * nodes[:, None] + [0, 1]).ravel()
    counts = relgrams.equal[slots][:, slots].toarray()
    pairs = np.argwhere(counts)[np.argsort(-counts[counts > 0], kind="stable")]
    return [(one, other) for one, other in pairs.tolist()]
