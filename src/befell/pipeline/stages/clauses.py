"""Keep each document's predications and triples."""

from collections.abc import Mapping
from itertools import groupby, pairwise
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from befell.language.clauses.phrases import phrase
from befell.language.clauses.statements import word_clause
from befell.pipeline.analysis import Analysis
from befell.pipeline.stage import DocumentStage, Rows
from befell.records.clauses import Clause, Participant, Predication
from befell.records.documents import Json, Span
from befell.records.parses import Parse
from befell.relgrams.triples import project_triples

PARTICIPANT = pa.struct(
    {
        "role": pa.string(),
        "word": pa.string(),
        "types": pa.list_(pa.string()),
        "named": pa.bool_(),
        "cluster": pa.int32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "temporal": pa.bool_(),
    }
)
PREDICATIONS = pa.schema(
    {
        "position": pa.int32(),  # counted from 0 in each document
        "sentence": pa.int32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "verb": pa.string(),
        "word": pa.string(),
        "form": pa.string(),
        "negated": pa.bool_(),
        "participants": pa.list_(PARTICIPANT),
        "hypothetical": pa.bool_(),
    }
)
# The arguments' words are left in the text, where the view finds them.
TRIPLES = pa.schema(
    {
        "sentence": pa.int32(),
        "arg1_start": pa.int32(),
        "arg1_length": pa.int32(),
        "relation": pa.string(),
        "arg2_offset": pa.int32(),  # from `arg1_start`: small numbers pack better
        "arg2_length": pa.int32(),
        "negated": pa.bool_(),
        "confidence": pa.uint8(),  # in percent
    }
)


def rows(analysis: Analysis) -> Mapping[str, Rows]:
    """One document's rows."""
    parse = analysis.parse
    starts, ends = parse.starts, parse.ends
    return {
        "predications": [(position, *each) for position, each in enumerate(analysis.predications)],
        "triples": [
            (
                parse.sentence_of[arg1.start],
                (start := starts[arg1.start]),
                ends[arg1.stop - 1] - start,
                _wording(parse, relation, implicit=implicit),
                starts[arg2.start] - start,
                ends[arg2.stop - 1] - starts[arg2.start],
                negated,
                round(100 * confidence),
            )
            for arg1, relation, arg2, implicit, negated, confidence in project_triples(
                parse, analysis.clauses
            )
        ],
    }


def read_predications(table: pa.Table) -> dict[int, list[Predication]]:
    """A shard's `predications` table as records, by document key and in text order."""
    nested = table["participants"].combine_chunks()
    flat = nested.flatten()
    columns = [_values(flat.field(name)) for name in Participant._fields]
    participants = list(map(Participant._make, zip(*columns, strict=True)))
    bounds = pairwise((nested.offsets.to_numpy() - nested.offsets[0].as_py()).tolist())
    grouped = [tuple(participants[first:stop]) for first, stop in bounds]
    columns = [
        grouped if name == "participants" else _values(table[name].combine_chunks())
        for name in Predication._fields
    ]
    records = map(Predication._make, zip(*columns, strict=True))
    found: dict[int, list[Predication]] = {}
    for key, run in groupby(_values(table["key"].combine_chunks())):
        found.setdefault(key, []).extend([next(records) for _ in run])
    return found


def _values(array: pa.Array) -> list[Any]:
    """An array as Python values, making each distinct string or list of strings only once."""
    if pa.types.is_list(array.type):
        joined = pc.binary_join(array, " ").dictionary_encode()
        distinct = [tuple(each.split()) for each in joined.dictionary.to_pylist()]
        return list(map(distinct.__getitem__, joined.indices.to_numpy().tolist()))
    if pa.types.is_string(array.type):
        coded = array.dictionary_encode()
        return list(
            map(coded.dictionary.to_pylist().__getitem__, coded.indices.to_numpy().tolist())
        )
    return list(array.to_numpy(zero_copy_only=False).tolist())


def annotations(analysis: Analysis) -> list[Json]:
    """The `clauses` layer of `extract`."""
    parse = analysis.parse
    return [each for clause in analysis.clauses for each in clause_annotations(parse, clause)]


def clause_annotations(parse: Parse, clause: Clause) -> list[Json]:
    """One clause's statements, as `extract` prints them."""
    speaker = phrase(parse, "subject", clause.speaker) if clause.speaker >= 0 else None
    return [
        {
            "subject": parse.span(subject.start, subject.stop),
            "predicate": _relation(parse, predicate, clause.head, implicit=implicit),
            "arguments": [parse.span(each.start, each.stop) for each in arguments],
            "negated": clause.negated,
            "hypothetical": clause.hypothetical,
            "speaker": speaker and parse.span(speaker.first, speaker.stop),
            "confidence": round(clause.confidence, 3),
        }
        for subject, predicate, implicit, arguments in word_clause(parse, clause)
    ]


def triple_annotations(analysis: Analysis) -> list[Json]:
    """The `triples` layer of `extract`."""
    parse = analysis.parse
    return [
        {
            "arg1": parse.span(arg1.start, arg1.stop),
            "relation": _relation(parse, relation, arg2.start, implicit=implicit),
            "arg2": parse.span(arg2.start, arg2.stop),
            "negated": negated,
            "confidence": round(confidence, 3),
        }
        for arg1, relation, arg2, implicit, negated, confidence in project_triples(
            parse, analysis.clauses
        )
    ]


def _relation(parse: Parse, tokens: tuple[int, ...], anchor: int, *, implicit: bool) -> Span:
    """The span of a relation. One with no words in the text is empty, and lies at `anchor`."""
    text = _wording(parse, tokens, implicit=implicit)
    if not tokens:
        return {"text": text, "start": parse.starts[anchor], "end": parse.starts[anchor]}
    return {"text": text, "start": parse.starts[min(tokens)], "end": parse.ends[max(tokens)]}


def _wording(parse: Parse, tokens: tuple[int, ...], *, implicit: bool) -> str:
    """The user's own words, with one space wherever they are apart or some are skipped."""
    text, starts, ends = parse.text, parse.starts, parse.ends
    wording, end = "be" if implicit else "", -1
    for token in tokens:
        if wording and starts[token] != end:
            wording += " "
        end = ends[token]
        wording += text[starts[token] : end]
    return wording


STAGE = DocumentStage(
    name="clauses",
    tables={"predications": PREDICATIONS, "triples": TRIPLES},
    code=(
        "pipeline/stages/clauses.py",
        "language/clauses/*.py",
        "language/predications.py",
        "data/clause_confidence.npz",
    ),
    needs=("entities",),
    rows=rows,
)
