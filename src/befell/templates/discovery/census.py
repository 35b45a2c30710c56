"""Every candidate pattern of a store, and every word, with the documents that have it."""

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
LENGTHS = """
    SELECT count(sentence) AS sentences FROM numbered LEFT JOIN stored.sentences USING (key)
    GROUP BY n ORDER BY n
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
    SELECT word, list(n) AS documents, coalesce(list(n) FILTER (leads), []) AS leads
    FROM (
        SELECT n, unnest(words) AS word, unnest(list_transform(words, lambda w: w IN lead)) AS leads
        FROM (
            SELECT n, lower(coalesce(title, '') || ' ') AS heading,
                list_distinct(regexp_extract_all(heading || lower(text), '[a-z]{{2,}}')) AS words,
                regexp_extract_all(heading || lower(left(text, {LEAD})), '[a-z]{{2,}}') AS lead
            FROM stored.texts JOIN numbered USING (key)
        )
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


class Census(NamedTuple):
    """A corpus. Each matrix has a column for each document."""

    numbers: dict[int, int]  # by key
    sentences: NDArray[np.int64]
    candidates: list[Candidate]
    hits: csr_array
    words: list[str]
    occurrences: csr_array
    leads: csr_array  # the occurrences in a title or in the opening lines


def take_census(db: DuckDBPyConnection) -> Census:
    """Count a store's candidates and words."""
    db.execute(DOCUMENTS)
    db.execute(TERMS)
    numbers = dict(db.sql("SELECT key, n FROM numbered").fetchall())
    patterns, words = (db.sql(query).to_arrow_table() for query in (PATTERNS, WORDS))
    columns = (patterns[name].to_pylist() for name in Candidate._fields)
    return Census(
        numbers,
        db.sql(LENGTHS).to_arrow_table()["sentences"].to_numpy(),
        list(map(Candidate, *columns)),
        _incidence(patterns["documents"], len(numbers)),
        words["word"].to_pylist(),
        _incidence(words["documents"], len(numbers)),
        _incidence(words["leads"], len(numbers)),
    )


def _incidence(lists: pa.ChunkedArray, documents: int) -> csr_array:
    """A row for each list, with ones at its documents."""
    columns = pc.list_flatten(lists).to_numpy().copy()
    starts = np.cumsum([0, *pc.list_value_length(lists).to_numpy()])
    matrix = csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(lists), documents)
    )
    matrix.sort_indices()
    return matrix
