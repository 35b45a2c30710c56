"""ExDisco over a store: more patterns, and the relevant documents, from a few seeds."""

import difflib
import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from befell.errors import InputError
from befell.pipeline.stages.clauses import read_predications
from befell.records.clauses import Predication
from befell.records.documents import Json
from befell.store.attachments import attach
from befell.store.snapshot import Snapshot, StorePath
from befell.templates.checks import located
from befell.templates.clause_matching import ClauseIndex, bind
from befell.templates.discovery.census import Census, take_census
from befell.templates.discovery.exdisco import Found, assess, discover_patterns
from befell.templates.discovery.saving import Evidence, as_slotted_template
from befell.templates.discovery.topic import Vector, seed_weights, topical_relevance
from befell.templates.files import check_output, save_template
from befell.templates.syntax import ClausePattern, parse_clause

logger = logging.getLogger(__name__)
Reviewer = Callable[[Json], bool | None]
EXAMPLES = 3
REVIEWS = pa.schema(
    {"key": pa.int64(), "seeds": pa.string(), "pattern": pa.string(), "accepted": pa.bool_()}
)
TRIGGERED = """
    SELECT p.* FROM stored.predications p SEMI JOIN numbered USING (key)
    WHERE list_contains($verbs::VARCHAR[], verb) OR list_contains($nouns::VARCHAR[], word)
    ORDER BY key, position
"""
SENTENCE = """
    SELECT substr(text, start + 1, "end" - start)
    FROM stored.sentences JOIN stored.texts USING (key) WHERE key = $key AND sentence = $sentence
"""


def discover(
    store: StorePath,
    seeds: str | Sequence[str],
    *,
    review: Reviewer | None = None,
    restart: bool = False,
    output: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
) -> Json:
    """The `patterns`, seeds first, and all the `documents`, the most relevant first.

    `review` is given each new pattern with its `examples`, and returns True to accept it, False to
    reject it or None to stop. The store keeps its answers, so a later review of the same seeds goes
    on from there, unless told to `restart`. `output` saves the patterns as a template.
    """
    texts = list(dict.fromkeys([seeds] if isinstance(seeds, str) else seeds))
    if not texts:
        raise InputError('Give at least one seed, such as "<person> resign|quit".')
    with located("A seed"):
        parsed = list(map(parse_clause, texts))
    if output is not None:
        check_output(output, overwrite=overwrite)
    snapshot = Snapshot(store)
    with snapshot.connect() as db:
        census = take_census(db)
        seeded, start = _sow(db, census, dict(zip(texts, parsed, strict=True)))
        judge = review and _Review(snapshot, db, texts, review, restart=restart)
        new, relevance = discover_patterns(census, seeded, start, judge)
        catalogue = db.sql("SELECT id, original FROM stored.catalogue").fetchall()
        if output is not None:
            evidence = [_evidence(db, found) for found in (*seeded, *new)]
            template = as_slotted_template(Path(output).stem, evidence, parsed)
            save_template(template, output, overwrite=overwrite)
    sown = {number for seed in seeded for number in seed.documents.tolist()}
    numbered = ((name, census.numbers[original]) for name, original in catalogue)
    ranked = sorted((-round(float(relevance[n]), 4), name, n in sown) for name, n in numbered)
    return {
        "patterns": [_row(found) | {"seed": found.pattern in texts} for found in (*seeded, *new)],
        "documents": [
            {"id": name, "relevance": -rank, "relevant": -rank >= 0.5, "seeded": is_seeded}
            for rank, name, is_seeded in ranked
        ],
    }


def _row(found: Found) -> Json:
    return {
        "pattern": found.pattern,
        "score": round(float(found.score), 3),
        "precision": round(found.precision, 3),
        "documents": len(found.documents),
    }


def _matched_clauses(
    db: DuckDBPyConnection, pattern: ClausePattern
) -> dict[int, list[Predication]]:
    """By key, the clauses of a store's originals that a pattern matches. Needs a census first."""
    index: ClauseIndex[None] = ClauseIndex()
    index.add(pattern, None, {})
    triggers = {"verbs": list(index.verbs), "nouns": list(index.nouns)}
    table = db.sql(TRIGGERED, params=triggers).to_arrow_table()
    found = {
        key: [c for c in clauses if any(bind(rule, c) is not None for rule in index.rules(c))]
        for key, clauses in read_predications(table).items()
    }
    return {key: clauses for key, clauses in found.items() if clauses}


def _evidence(db: DuckDBPyConnection, found: Found) -> Evidence:
    matched = _matched_clauses(db, parse_clause(found.pattern)).values()
    return Evidence(found.pattern, found.precision, [c for clauses in matched for c in clauses])


def _sow(
    db: DuckDBPyConnection, census: Census, seeds: dict[str, ClausePattern]
) -> tuple[list[Found], Vector]:
    """The seeds with their documents, and the relevance that they give every document."""
    matched: dict[int, list[Predication]] = {}
    documents = {}
    for text, seed in seeds.items():
        found = {census.numbers[key]: each for key, each in _matched_clauses(db, seed).items()}
        if not found:
            logger.warning("The seed %r matches nothing. %s", text, _advice(census, seed))
        for number, clauses in found.items():
            matched[number] = list(dict.fromkeys([*matched.get(number, ()), *clauses]))
        documents[text] = np.array(sorted(found), np.intp)
    triggers = {clause.word for clauses in matched.values() for clause in clauses}
    named = {word for seed in seeds.values() for term in seed.terms for word in term.words}
    start = topical_relevance(census, seed_weights(census, matched), triggers, named)
    return [assess(text, seeds[text].triggers, documents[text], start) for text in seeds], start


def _advice(census: Census, seed: ClausePattern) -> str:
    known = sorted({c.noun if seed.nominal else c.verb for c in census.candidates})
    near = difflib.get_close_matches(seed.triggers[0], known, 1, 0.7)
    if near and near[0] not in seed.triggers:
        return f"Words go in their dictionary form: did you mean {near[0]!r}?"
    return "Try more verbs, as in resign|quit, or * for an argument."


class _Review:
    """Asks about each pattern that has not been decided before, and saves each answer at once."""

    def __init__(
        self,
        snapshot: Snapshot,
        db: DuckDBPyConnection,
        seeds: list[str],
        ask: Reviewer,
        *,
        restart: bool,
    ) -> None:
        self.root, self.db, self.ask = snapshot.root, db, ask
        self.seeds = "\n".join(sorted(seeds))
        query = "SELECT pattern, accepted FROM stored.reviews WHERE seeds = ?"
        self.decided = {} if restart else dict(db.sql(query, params=[self.seeds]).fetchall())
        if self.decided:
            logger.info("Resuming after %d earlier answers.", len(self.decided))

    def __call__(self, found: Found) -> bool | None:
        if found.pattern not in self.decided:
            verdict = self.ask(_row(found) | {"examples": self._examples(found.pattern)})
            if verdict is None:
                return None
            self.decided[found.pattern] = bool(verdict)
            rows = [
                {"seeds": self.seeds, "pattern": p, "accepted": a} for p, a in self.decided.items()
            ]
            attach(self.root, "reviews", self.seeds, pa.Table.from_pylist(rows, REVIEWS))
        return bool(self.decided[found.pattern])

    def _examples(self, pattern: str) -> list[str]:
        """Sentences from the documents with the least keys, which is a fair sample."""
        found = list(_matched_clauses(self.db, parse_clause(pattern)).items())[:EXAMPLES]
        places = ({"key": key, "sentence": clauses[0].sentence} for key, clauses in found)
        rows = (row for place in places for row in self.db.sql(SENTENCE, params=place).fetchall())
        return [" ".join(text.split()) for (text,) in rows]
