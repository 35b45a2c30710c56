"""Take articles into a store's draft as shards of text, before anything is parsed."""

import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa

from befell.readers.screening import screen
from befell.records.documents import Document, Rejection
from befell.store.files import write_table
from befell.store.manifest import Output
from befell.store.writer import Writer

# Shards grow with the input, so that a small run still has work for every core, and a large one
# doesn't drown in files. In characters.
SMALLEST_SHARD, LARGEST_SHARD, GROWTH = 100_000, 8_000_000, 12
ROW_WEIGHT = 200

TEXTS = pa.schema(
    {"key": pa.int64(), "date": pa.date32(), "title": pa.string(), "text": pa.string()}
)
# One row for each distinct way in which an article was given. A rejection has no key.
ARRIVALS = pa.schema(
    {"key": pa.int64(), "arrival": pa.int64()}
    | dict.fromkeys(("id", "source", "fields", "file", "place", "reason", "detail"), pa.string())
)
SOURCES = {"texts": TEXTS, "arrivals": ARRIVALS}


def document_key(document: Document) -> int:
    """A document's identity: a hash of its content and date."""
    return _hash(str(document.date), document.title or "", document.text)


def take_in(writer: Writer, items: Iterable[Document | Rejection]) -> Counter[str]:
    """Add what the draft lacks. Counts the articles `added` and the `known` ones."""
    keys, seen = (
        {value for shard in writer.shards for value in shard.table(table, [name])[name].to_pylist()}
        for table, name in (("texts", "key"), ("arrivals", "arrival"))
    )
    counts: Counter[str] = Counter()
    texts: list[Sequence[Any]] = []
    arrivals: list[Sequence[Any]] = []
    size = total = 0
    for item in items:
        if isinstance(item, Document):
            item = screen(item) or item
        arrival = _arrival(item)
        if arrival[1] not in seen:
            seen.add(arrival[1])
            arrivals.append(arrival)
            size += ROW_WEIGHT + len(arrival[4] or "")
        if isinstance(item, Document):
            counts["known" if arrival[0] in keys else "added"] += 1
            if arrival[0] not in keys:
                keys.add(arrival[0])
                texts.append((arrival[0], item.date, item.title, item.text))
                size += len(item.text)
        if size >= min(LARGEST_SHARD, max(SMALLEST_SHARD, total // GROWTH)):
            _add_shard(writer, texts, arrivals)
            texts, arrivals, size, total = [], [], 0, total + size
    if texts or arrivals or not writer.draft.shards:
        _add_shard(writer, texts, arrivals)
    return counts


def tabulate(schema: pa.Schema, rows: Sequence[Sequence[Any]]) -> pa.Table:
    """Rows as an Arrow table."""
    return pa.table(list(zip(*rows, strict=True)), schema) if rows else schema.empty_table()


def _arrival(item: Document | Rejection) -> tuple[Any, ...]:
    if isinstance(item, Rejection):
        where = (item.file, item.place, item.reason, item.detail)
        return (None, _hash(item.id or "", *where), item.id, None, None, *where)
    key, fields = document_key(item), json.dumps(dict(item.fields), ensure_ascii=False, default=str)
    arrival = _hash(str(key), item.id, item.source or "", fields)
    return (key, arrival, item.id, item.source, fields, item.file, item.place, None, None)


def _add_shard(writer: Writer, *rows: list[Sequence[Any]]) -> None:
    writer.draft.shards[secrets.token_hex(8)] = {
        name: Output("", {name: write_table(writer.root, name, tabulate(schema, table))})
        for (name, schema), table in zip(SOURCES.items(), rows, strict=True)
    }
    writer.save()


def _hash(*parts: str) -> int:
    digest = hashlib.blake2b("\0".join(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1
