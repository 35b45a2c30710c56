"""Entity mentions, with their types and chains."""

from collections.abc import Mapping

import pyarrow as pa

from befell.pipeline.analysis import Analysis
from befell.pipeline.stage import DocumentStage, Rows
from befell.records.documents import Json

ENTITIES = pa.schema(
    {
        "start": pa.int32(),
        # Counted from `start`, as small numbers compress well.
        "length": pa.int16(),
        "head_offset": pa.int16(),
        "head_length": pa.int16(),
        "kind": pa.string(),
        "type": pa.string(),
        "cluster": pa.int32(),
        "name": pa.string(),  # on the one mention that names its chain best, if that is a name
    }
)


def annotations(analysis: Analysis) -> list[Json]:
    """The mentions as `extract` prints them."""
    parse = analysis.parse
    return [
        {
            **parse.span(mention.first, mention.stop),
            "head": [parse.starts[mention.core_first], parse.ends[mention.core_stop - 1]],
            "type": mention.types[0] if mention.types else None,
            "cluster": mention.cluster,
        }
        for mention in analysis.entities.mentions
    ]


def _rows(analysis: Analysis) -> Mapping[str, Rows]:
    starts, ends, best = analysis.parse.starts, analysis.parse.ends, analysis.entities.best
    rows = [
        (
            starts[first],
            ends[stop - 1] - starts[first],
            starts[core_first] - starts[first],
            ends[core_stop - 1] - starts[core_first],
            kind,
            types[0] if types else None,
            cluster,
            word if kind == "name" and best[cluster].head == head else None,
        )
        for first, stop, head, core_first, core_stop, kind, word, types, cluster in (
            analysis.entities.mentions
        )
    ]
    return {"entities": rows}


STAGE = DocumentStage(
    name="entities",
    tables={"entities": ENTITIES},
    code=(
        "pipeline/stages/entities.py",
        "language/entities.py",
        "data/wordnet.txt.gz",
        "data/genders.json",
    ),
    needs=("parse",),
    rows=_rows,
)
