"""Take documents out of a store's draft."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from befell.errors import InputError
from befell.store.attachments import detach
from befell.store.files import write_table
from befell.store.manifest import File
from befell.store.shard import Shard
from befell.store.writer import Writer


def take_out(writer: Writer, ids: set[str]) -> int:
    """Drop every row of the articles given under these ids, and count the documents that go.

    A text that was also given under another id stays, under that one.
    """
    given = pa.concat_tables(shard.table("arrivals", ["id", "key"]) for shard in writer.shards)
    if unknown := ids - set(given["id"].to_pylist()):
        listed = ", ".join(map(repr, sorted(unknown)[:5]))
        raise InputError(f"The store has no document {listed}, so nothing was removed.")
    named = pc.is_in(given["id"], pa.array(ids, pa.string()))
    keys = set(given["key"].filter(named).to_pylist()) - {None}
    keys -= set(given["key"].filter(pc.invert(named)).to_pylist())
    gone = pa.array(keys, pa.int64())
    for shard in writer.shards:
        for stage, output in shard.outputs.items():
            column, values = (
                ("id", pa.array(ids, pa.string())) if stage == "arrivals" else ("key", gone)
            )
            files = {table: _without(shard, table, column, values) for table in output.files}
            shard.outputs[stage] = replace(output, files=files)
    writer.save()
    detach(writer.root, gone)
    return len(keys)


def _without(shard: Shard, table: str, column: str, values: pa.Array) -> File:
    hit = pc.is_in(shard.table(table, [column])[column], values)
    if not pc.any(hit).as_py():
        return shard.files[table]
    return write_table(shard.root, table, shard.table(table).filter(pc.invert(hit)))
