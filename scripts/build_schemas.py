"""Export a store's schemas as the bundled library.

Usage: build_schemas.py STORE

The library holds counts and head words, and no sentences. The bundled one is made from all the news
in ../shared/data/news: CNN (Hermann et al. 2015), Reuters-21578, AllSides (Baly et al. 2020), BBC
(Greene and Cunningham 2006) and Wikinews.
"""

import sys

import pyarrow.parquet as pq

from befell.induction.tables import LIBRARY, read_schemas, schemas_table
from befell.records.schemas import Schema
from befell.store.snapshot import Snapshot


def detached(schema: Schema) -> Schema:
    """The schema without its pointers into the store."""
    relations = tuple(each._replace(example=None) for each in schema.relations)
    return schema._replace(source="library", relations=relations)


def main(store: str) -> None:
    """Write the library, from the schemas that the store's own articles gave."""
    with Snapshot(store).connect() as db:
        found = read_schemas(db.sql("FROM stored.schemas WHERE source = 'corpus'").to_arrow_table())
    pq.write_table(schemas_table(list(map(detached, found))), LIBRARY, compression="zstd")
    print(f"Wrote {len(found)} schemas to {LIBRARY} ({LIBRARY.stat().st_size:,} bytes).")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
