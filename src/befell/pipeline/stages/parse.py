"""The parse, kept so that no later change parses again."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from operator import add, sub

import pyarrow as pa

from befell.language.assembly import Annotations, assemble
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.pipeline.stage import DocumentStage, Rows
from befell.records.documents import Json
from befell.records.parses import Parse
from befell.store.shard import Shard

NUMBERS = pa.list_(pa.int32())
# A row a document. Columns of words are joined by spaces, which no token holds, and numbers are
# differences, which compress well.
PARSES = pa.schema(
    {
        "gaps": NUMBERS,  # from the end of the token before
        "lengths": NUMBERS,
        "heads": NUMBERS,  # from the token itself
        "words": pa.string(),  # null unless truecased
        "lemmas": pa.string(),  # each empty if it is the word, and SAME if the word in lower case
        "tags": pa.string(),
        "pos": pa.string(),
        "deps": pa.string(),
        "name_firsts": NUMBERS,
        "name_lengths": NUMBERS,
        "name_labels": pa.string(),
        "furniture": pa.list_(NUMBERS),
    }
)
SENTENCES = pa.schema({"sentence": pa.int32(), "start": pa.int32(), "end": pa.int32()})
SAME = "\t"


def analyses(shard: Shard, settings: Settings) -> Iterator[tuple[int, Analysis]]:
    """Each document of a shard with its key, ready for any layer to be worked out."""
    table = shard.table("parses")
    places = {key: place for place, key in enumerate(table["key"].to_pylist())}
    for key, document in shard.documents():
        if key in places:
            (row,) = table.slice(places[key], 1).to_pylist()
            yield key, Analysis(document, settings, _restore(document.text, row))


def _rows(analysis: Analysis) -> Mapping[str, Rows]:
    parse = analysis.parse
    starts, ends, words = parse.starts, parse.ends, parse.words
    spelt = zip(parse.lemmas, words, parse.lowers, strict=True)
    row = (
        list(map(sub, starts, [0, *ends])),
        list(map(sub, ends, starts)),
        list(map(sub, parse.heads, range(len(words)))),
        None if "".join(words) == "".join(parse.text.split()) else " ".join(words),
        " ".join(["" if a == word else SAME if a == lower else a for a, word, lower in spelt]),
        " ".join(parse.tags),
        " ".join(parse.pos),
        " ".join(parse.deps),
        [name.start for name in parse.names],
        [len(name) for name in parse.names],
        " ".join([parse.labels[name.start] for name in parse.names]),
        [
            [s.start, s.stop]
            for s, prose in zip(parse.sentences, parse.prose, strict=True)
            if not prose
        ],
    )
    sentences = [(n, starts[s.start], ends[s.stop - 1]) for n, s in enumerate(parse.sentences)]
    return {"parses": [row], "sentences": sentences}


def _restore(text: str, row: Json) -> Parse:
    ends = list(accumulate(map(add, row["gaps"], row["lengths"])))
    starts = list(map(sub, ends, row["lengths"]))
    words = (row["words"] or "").split() or [text[a:b] for a, b in zip(starts, ends, strict=True)]
    lemmas = [
        word.lower() if lemma == SAME else lemma or word
        for lemma, word in zip(row["lemmas"].split(" "), words, strict=False)
    ]
    stops = map(add, row["name_firsts"], row["name_lengths"])
    tags, pos, deps = (row[column].split(" ")[: len(words)] for column in ("tags", "pos", "deps"))
    annotations = Annotations(
        lemmas,
        tags,
        pos,
        deps,
        list(map(add, row["heads"], range(len(words)))),
        list(zip(row["name_firsts"], stops, row["name_labels"].split(), strict=True)),
    )
    return assemble(text, starts, ends, words, annotations, [range(*s) for s in row["furniture"]])


STAGE = DocumentStage(
    name="parse",
    tables={"parses": PARSES, "sentences": SENTENCES},
    code=(),
    revision=1,  # raise it when layout, truecasing or the parser would give another parse
    settings=("parser",),
    rows=_rows,
)
