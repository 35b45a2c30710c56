"""Every candidate pattern of a store, and every word, with the places that have it."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from scipy.sparse import csr_array

CLASSES = ("person", "organization", "location")  # that stand in for names
LEAST_DOCUMENTS = 2
LEAD = 250  # characters
# Only originals count. They are numbered by key, which depends on their content alone.
DOCUMENTS = """
    CREATE TEMP TABLE numbered AS
    SELECT key, (row_number() OVER (ORDER BY key) - 1)::INT AS n
    FROM stored.catalogue WHERE key = original
"""
# A title counts as a sentence, numbered -1, so every document has at least one.
SENTENCES = f"""
    CREATE TEMP TABLE passages AS
    SELECT *, (row_number() OVER (ORDER BY n, sentence) - 1)::INT AS passage FROM (
        SELECT n, -1 AS sentence, true AS leads, coalesce(title, '') AS text
        FROM stored.texts JOIN numbered USING (key)
        UNION ALL SELECT n, sentence, start + "end" < 2 * {LEAD}, text[start + 1 : "end"]
        FROM stored.sentences JOIN stored.texts USING (key) JOIN numbered USING (key)
    )
"""
TERMS = f"""
    CREATE TEMP TABLE terms AS
    SELECT n, position, verb, noun, p.role, unnest(
        list_transform(list_intersect(p.types, {list(CLASSES)}), lambda t: '<' || t || '>')
        || CASE WHEN NOT p.named AND regexp_full_match(p.word, '[a-z][a-z-]+') THEN [p.word] END
    ) AS term
    FROM (
        SELECT n, position, verb, if(form = 'noun', word, '') AS noun, unnest(participants) AS p
        FROM stored.predications JOIN numbered USING (key)
        WHERE NOT negated AND regexp_full_match(verb || word, '[a-z][a-z -]+')
    )
    WHERE NOT p.temporal
"""
# A clause's whole tuple, its pairs, its verb alone, and an event noun with one argument.
# A copula says nothing without its complement, and only a noun has a modifier.
PATTERNS = f"""
    SELECT verb, noun, role, term, other_role, other_term, list(n) AS documents
    FROM (
        SELECT n, verb, '', role, term, '', '' FROM terms
        UNION SELECT n, verb, '', '', '', '', '' FROM terms
        UNION SELECT n, verb, noun, if(role = 'object', 'of', role), term, '', '' FROM terms
        WHERE noun != ''
        UNION SELECT n, a.verb, '', a.role, a.term, b.role, b.term
        FROM terms a JOIN terms b USING (n, position)
        WHERE (a.role, b.role) IN (
            ('subject', 'object'), ('subject', 'complement'), ('object', 'complement')
        )
    ) hits(n, verb, noun, role, term, other_role, other_term)
    WHERE (verb != 'be' OR other_role = 'complement' OR role = 'complement')
        AND (noun != '' OR role != 'modifier')
    GROUP BY ALL HAVING count(*) >= {LEAST_DOCUMENTS} ORDER BY 1, 2, 3, 4, 5, 6
"""
WORDS = f"""
    SELECT word, list(passage) AS sentences FROM (
        SELECT passage,
            unnest(list_distinct(regexp_extract_all(lower(text), '[a-z]{{2,}}'))) AS word
        FROM passages
    )
    GROUP BY word HAVING count(*) > {LEAST_DOCUMENTS} ORDER BY word
"""


class Candidate(NamedTuple):
    """A verb or an event noun, with the terms of up to two of its roles."""

    verb: str
    noun: str  # "" unless only the noun is meant
    role: str
    term: str
    other_role: str
    other_term: str


class Sentences(NamedTuple):
    """A corpus's sentences in order, each document's title first."""

    documents: NDArray[np.int32]
    places: NDArray[np.int32]  # in their documents; -1 for a title
    leading: NDArray[np.bool_]  # titles and opening lines


class Census(NamedTuple):
    """A corpus."""

    numbers: dict[int, int]  # of the documents, by key
    sentences: Sentences
    candidates: list[Candidate]
    hits: csr_array  # by candidate and document
    words: list[str]
    occurrences: csr_array  # by word and sentence


def take_census(db: DuckDBPyConnection) -> Census:
    """Count a store's candidates and words."""
    for statement in (DOCUMENTS, SENTENCES, TERMS):
        db.execute(statement)
    numbers = dict(db.sql("SELECT key, n FROM numbered").fetchall())
    sentences = db.sql("SELECT n, sentence, leads FROM passages ORDER BY passage").to_arrow_table()
    patterns, words = (db.sql(query).to_arrow_table() for query in (PATTERNS, WORDS))
    columns = (patterns[name].to_pylist() for name in Candidate._fields)
    return Census(
        numbers,
        Sentences(*(column.to_numpy() for column in sentences.columns)),
        list(map(Candidate, *columns)),
        _incidence(patterns["documents"], len(numbers)),
        words["word"].to_pylist(),
        _incidence(words["sentences"], len(sentences)),
    )


def _incidence(lists: pa.ChunkedArray, width: int) -> csr_array:
    """A row for each list, with ones at its members."""
    columns = pc.list_flatten(lists).to_numpy().copy()
    starts = np.cumsum([0, *pc.list_value_length(lists).to_numpy()])
    matrix = csr_array((np.ones(len(columns), np.float32), columns, starts), (len(lists), width))
    matrix.sort_indices()
    return matrix
