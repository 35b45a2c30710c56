"""Reading any one file."""

import importlib
from collections.abc import Iterator
from typing import IO

from befell.readers.files import File, UnreadableError
from befell.readers.options import ReadOptions
from befell.records.documents import Document, Rejection

COMPRESSIONS = {
    b"\x1f\x8b": "gzip",
    b"BZh9": "bz2",
    b"\xfd7zXZ": "lzma",
    b"(\xb5/\xfd": "zstandard",
}


def read_stream(
    stream: IO[bytes], name: str, key: str, options: ReadOptions
) -> Iterator[Document | Rejection]:
    """The articles of a file."""
    try:
        file = File.open(stream, name, key, options.get("encoding"))
        for magic, module in COMPRESSIONS.items():
            if file.head.startswith(magic):
                import io

                inner = io.BufferedReader(importlib.import_module(module).open(file.stream(), "rb"))
                yield from read_stream(inner, name, key.removesuffix(file.suffix), options)
                return
        kind = "text"
        if file.opening.lstrip().startswith("{") or file.suffix == ".jsonl":
            kind = "jsonlines"
        elif file.suffix in (".csv", ".tsv"):
            kind = "delimited"
        yield from importlib.import_module(f"befell.readers.formats.{kind}").read(file, options)
    except (UnreadableError, OSError, EOFError) as error:
        yield Rejection(name, "", "unreadable", str(error))
