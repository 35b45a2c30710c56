"""Schemas as an Arrow table, which is how a store and the bundled library keep them."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.parquet as pq

from befell.bundled import DATA
from befell.records.documents import Json
from befell.records.schemas import Actor, Citation, Cue, Frame, Part, Relation, Schema

LIBRARY = DATA / "library" / "schemas.parquet"

TEXT, WORDS = pa.string(), pa.list_(pa.string())
RELATION = pa.struct(
    {"arg1": TEXT, "frame": pa.struct(dict.fromkeys(Frame._fields, TEXT)), "arg2": TEXT}
    | {"documents": pa.int32(), "order": pa.int32(), "confidence": pa.float64()}
    | {
        "needs": pa.list_(WORDS),
        "synonyms": WORDS,
        "example": pa.struct({"key": pa.int64(), "start": pa.int32()}),
    }
    | {"relation": TEXT}
)
PART = pa.struct({"verb": TEXT, "role": TEXT, "confidence": pa.float64(), "needs": WORDS})
ACTOR = pa.struct(
    {"id": TEXT, "role": TEXT, "types": WORDS, "instances": WORDS, "words": WORDS}
    | {"parts": pa.list_(PART)}
)
SCHEMAS = pa.schema(
    {"rank": pa.int32(), "id": TEXT, "name": TEXT, "keywords": WORDS, "score": pa.float64()}
    | {"documents": pa.int32(), "source": TEXT, "relations": pa.list_(RELATION)}
    | {"actors": pa.list_(ACTOR), "cues": pa.list_(pa.struct(dict.fromkeys(Cue._fields, TEXT)))}
    | {"context": WORDS, "context_share": pa.float64()}
)


def schemas_table(schemas: Sequence[Schema]) -> pa.Table:
    """A row for each schema, ranked from 1 in the order given."""
    rows = [
        schema._asdict()
        | {"rank": rank, "relations": [(*each, each.frame.wording) for each in schema.relations]}
        for rank, schema in enumerate(schemas, 1)
    ]
    return pa.Table.from_pylist(rows, SCHEMAS)


def read_schemas(table: pa.Table) -> list[Schema]:
    """The schemas of such a table, by rank."""
    return [
        Schema(
            row["id"],
            row["name"],
            tuple(row["keywords"]),
            row["score"],
            row["documents"],
            row["source"],
            tuple(map(_relation, row["relations"])),
            tuple(map(_actor, row["actors"])),
            tuple(Cue(**cue) for cue in row["cues"]),
            tuple(row["context"]),
            row["context_share"],
        )
        for row in table.sort_by("rank").to_pylist()
    ]


def _relation(row: Json) -> Relation:
    return Relation(
        row["arg1"],
        Frame(**row["frame"]),
        row["arg2"],
        row["documents"],
        row["order"],
        row["confidence"],
        (tuple(row["needs"][0]), tuple(row["needs"][1])),
        tuple(row["synonyms"]),
        row["example"] and Citation(**row["example"]),
    )


def _actor(row: Json) -> Actor:
    types, instances, words = (tuple(row[name]) for name in ("types", "instances", "words"))
    parts = tuple(Part(**part | {"needs": tuple(part["needs"])}) for part in row["parts"])
    return Actor(row["id"], row["role"], types, instances, words, parts)


def load_library() -> list[Schema]:
    """The bundled schemas, which `scripts/build_schemas.py` makes from a store."""
    with pq.ParquetFile(LIBRARY) as file:
        return read_schemas(file.read())
