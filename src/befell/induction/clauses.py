"""A corpus's predications as arrays, without those that would mislead the counts."""

import bisect
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from befell.induction.words import PERSONAL, UNITS

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

MOST_CLAUSES = 120  # of an article: its event is told by then, and pairs grow with the square
MIXER = np.uint64(0x9E3779B97F4A7C15)


class Batch(NamedTuple):
    """Some documents' clauses and participants, as flat tables that are cheap to send."""

    clauses: pa.Table
    participants: pa.Table


class Clauses(NamedTuple):
    """Clauses in the order of their documents' keys and of the text."""

    document: Ints
    start: Ints
    verb: Ints
    noun: Flags  # its predicate is an event noun
    past: Flags  # it tells of something that has happened


class Participants(NamedTuple):
    """Participants in the order of their clauses."""

    clause: Ints
    role: Ints
    word: Ints
    type: Ints  # the likeliest
    named: Flags
    cluster: Ints


class Text(NamedTuple):
    """A corpus. Every verb, role, word and type is a position in `strings`, where 0 is ""."""

    keys: Longs
    strings: list[str]  # sorted
    clauses: Clauses
    participants: Participants

    def number(self, string: str) -> int:
        """A string's position, or 0 if the corpus lacks it."""
        position = bisect.bisect_left(self.strings, string)
        return position if self.strings[position : position + 1] == [string] else 0

    def wordless(self) -> Flags:
        """For each string, whether it is empty, a numeral or punctuation, and no unit."""
        letterless = np.array([each.upper() == each.lower() for each in self.strings], np.bool_)
        return letterless & ~self.among(UNITS)

    def among(self, listed: Collection[str]) -> Flags:
        """For each string, whether it is listed."""
        flags = np.zeros(len(self.strings), np.bool_)
        flags[list(map(self.number, listed))] = True
        flags[0] = "" in listed
        return flags


def flatten(predications: pa.Table, texts: Mapping[int, str]) -> Batch:
    """The affirmed third-person clauses of the given documents, less their time adjuncts."""
    wanted = pc.field("key").isin(pa.array(list(texts), pa.int64()))
    table = predications.filter(
        wanted & (pc.field("position") < MOST_CLAUSES) & ~pc.field("negated")
    )
    nested = table["participants"].combine_chunks()
    flat, parent = nested.flatten(), pc.list_parent_indices(nested).to_numpy()
    keys = table["key"].to_numpy()
    starts, ends = flat.field("start").to_numpy(), flat.field("end").to_numpy()
    short = np.flatnonzero(ends - starts <= max(map(len, PERSONAL)))
    surfaces = _surfaces(texts, keys[parent[short]], starts[short], ends[short])
    kept = np.ones(len(table), np.bool_)
    kept[parent[short[np.array([each in PERSONAL for each in surfaces], np.bool_)]]] = False
    useful = kept[parent] & ~flat.field("temporal").to_numpy(zero_copy_only=False)
    first_types = pc.binary_join(pc.list_slice(flat.field("types"), 0, 1), "")
    participants = pa.table(
        {
            "role": flat.field("role").dictionary_encode(),
            "word": flat.field("word").dictionary_encode(),
            "type": first_types.dictionary_encode(),
            "named": flat.field("named"),
            "cluster": flat.field("cluster"),
        }
    )
    clauses = pa.table(
        {
            "key": keys,
            "start": table["start"],
            "verb": table["verb"].combine_chunks().dictionary_encode(),
            "noun": pc.equal(table["form"], "noun"),
            "past": _is_past(table, texts),
            "size": np.bincount(parent[useful], minlength=len(table)).astype(np.int32),
        }
    )
    return Batch(clauses.filter(kept), participants.filter(useful))


def _surfaces(texts: Mapping[int, str], keys: Longs, starts: Ints, ends: Ints) -> list[str]:
    spans = zip(keys.tolist(), starts.tolist(), ends.tolist(), strict=True)
    return [texts[key][start:end] for key, start, end in spans]


def _is_past(table: pa.Table, texts: Mapping[int, str]) -> pa.Array:
    """A past form is any but the lemma itself and those in -s and -ing."""
    spans = (table[name].to_numpy() for name in ("key", "start", "end"))
    surface = pc.utf8_lower(pa.array(_surfaces(texts, *spans), pa.string()))
    present = pc.or_(pc.ends_with(surface, "s"), pc.ends_with(surface, "ing"))
    present = pc.or_(present, pc.equal(surface, table["word"]))
    return pc.invert(pc.or_(present, table["hypothetical"]))


def assemble(batches: Sequence[Batch]) -> Text:
    """One corpus from at least one batch. The result doesn't depend on how it was cut up."""
    clauses, participants = (pa.concat_tables(tables) for tables in zip(*batches, strict=True))
    columns = [clauses["verb"], *(participants[name] for name in ("role", "word", "type"))]
    used = (
        chunk.dictionary.take(pc.unique(chunk.indices)) for each in columns for chunk in each.chunks
    )
    strings = pc.unique(pa.chunked_array([pa.array([""]), *used])).sort()
    verb, role, word, kind = (_encode(column, strings) for column in columns)
    keys, document = np.unique(clauses["key"].to_numpy(), return_inverse=True)
    text = Text(
        keys,
        strings.to_pylist(),
        Clauses(
            document.astype(np.int32),
            clauses["start"].to_numpy(),
            verb,
            clauses["noun"].to_numpy(),
            clauses["past"].to_numpy(),
        ),
        Participants(
            np.repeat(np.arange(len(clauses), dtype=np.int32), clauses["size"].to_numpy()),
            role,
            word,
            kind,
            participants["named"].to_numpy(),
            participants["cluster"].to_numpy(),
        ),
    )
    text = _select(text, np.argsort(document, kind="stable"))
    return _select(text, np.flatnonzero(~_is_repeated(text)))


def _encode(column: pa.ChunkedArray, strings: pa.Array) -> Ints:
    unified = column.unify_dictionaries().combine_chunks()
    positions = pc.index_in(unified.dictionary, strings).fill_null(0).to_numpy()
    return np.asarray(positions[unified.indices.to_numpy()], np.int32)


def ranges(starts: NDArray[np.integer], stops: NDArray[np.integer]) -> Longs:
    """The numbers of each half-open range, one range after another."""
    sizes = (stops - starts).astype(np.int64)
    offsets = np.repeat(stops - np.cumsum(sizes), sizes)
    return np.asarray(np.arange(len(offsets)) + offsets, np.int64)


def distinct(values: NDArray[np.integer]) -> Longs:
    """The different values, in order. Sorting finds them much sooner than `np.unique`'s hashing."""
    ordered = np.sort(values).astype(np.int64)
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))


def bounds(owners: Ints, count: int) -> Longs:
    """Where each owner's run starts in a sorted array, and where the last one stops."""
    return np.concatenate([[0], np.cumsum(np.bincount(owners, minlength=count))])


def incidence(
    rows: Ints | Longs, columns: Ints | Longs, shape: tuple[int, int]
) -> sparse.csr_array:
    """The matrix that is true in these places."""
    return sparse.csr_array((np.ones(len(rows), np.bool_), (rows, columns)), shape=shape)


def _select(text: Text, chosen: Longs) -> Text:
    """The text with only these clauses, in this order."""
    edges = bounds(text.participants.clause, len(text.clauses.verb))
    starts, stops = edges[chosen], edges[chosen + 1]
    rows = ranges(starts, stops)
    owner = np.repeat(np.arange(len(chosen), dtype=np.int32), stops - starts)
    return text._replace(
        clauses=Clauses._make(column[chosen] for column in text.clauses),
        participants=Participants._make([owner, *(c[rows] for c in text.participants[1:])]),
    )


def _is_repeated(text: Text) -> Flags:
    """Which clauses belong to a passage that an earlier document has too.

    A passage is two neighbouring clauses with three participants between them, so a sentence is
    recognised even if it was edited. A few recycled sentences would make a third of the edges.
    """
    clauses, participants = text.clauses, text.participants
    content = clauses.verb.astype(np.uint64) * MIXER
    parts = (participants.word.astype(np.uint64) << np.uint64(32)) + participants.role.astype(
        np.uint64
    )
    parts *= MIXER
    np.add.at(content, participants.clause, (parts ^ (parts >> np.uint64(29))) * MIXER)
    sizes = np.bincount(participants.clause[participants.word > 0], minlength=len(content))
    together = clauses.document[1:] == clauses.document[:-1]
    firsts = np.flatnonzero(together & (sizes[1:] + sizes[:-1] >= 3))
    passages = content[firsts] * MIXER + content[firsts + 1]
    _, earliest = np.unique(passages, return_index=True)
    again = np.delete(firsts, earliest)
    repeated = np.zeros(len(content), np.bool_)
    repeated[again] = repeated[again + 1] = True
    return repeated
