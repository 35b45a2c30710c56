"""An open file, wherever it came from: its bytes, its text, and the limits on both."""

import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

HEAD_BYTES = 1 << 20
OPENING_BYTES = 1 << 16
MAX_WHOLE = 256 << 20  # bytes or characters of a line, record or file that is held in memory
MAX_EXPANSION = 200  # times an archive's own size, beyond a first MAX_WHOLE bytes
SAMPLE_BYTES = 100
NOT_ASCII = re.compile(rb"[\x80-\xff]")
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]  # in this order, if no byte-order mark names one
WITHOUT_MARK = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16"}


class UnreadableError(Exception):
    """A file that is set aside, with a short `reason` for counting."""

    def __init__(self, detail: str, reason: str = "unreadable") -> None:
        super().__init__(detail)
        self.reason = reason


def check_size(size: int, what: str) -> None:
    """Refuse something that is too large to hold in memory."""
    if size > MAX_WHOLE:
        raise UnreadableError(f"{what} is over {MAX_WHOLE >> 20} MB: split it", "oversized")


class Allowance:
    """The bytes that one file on disk may still expand to, over all its layers."""

    def __init__(self, size: int) -> None:
        self.left = MAX_WHOLE + MAX_EXPANSION * size

    def check(self, size: int) -> None:
        """Refuse the file unless it may expand by this much more."""
        if size > self.left:
            detail = f"it expands to over {MAX_EXPANSION} times its size: unpack it yourself"
            raise UnreadableError(detail, "oversized")

    def read(self, stream: IO[bytes], size: int) -> bytes:
        """Take bytes from a stream, and count them."""
        block = stream.read(size)
        self.left -= len(block)
        self.check(0)
        return block


@dataclass(frozen=True)
class File:
    """Bytes that can be read once, though `head` and `opening` can be looked at first."""

    source: IO[bytes]
    name: str  # for messages
    key: str  # the path below the folder or archive given: the id of a file that is one article
    named_encoding: str | None
    allowance: Allowance

    @cached_property
    def suffix(self) -> str:
        """The last suffix, in lower case."""
        return PurePosixPath(self.key).suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """The first bytes."""
        return self.allowance.read(self.source, HEAD_BYTES)

    @cached_property
    def encoding(self) -> str:
        """The encoding that the user named, or else the one that the head is in."""
        return self.named_encoding or _detect_encoding(self.head)

    @cached_property
    def opening(self) -> str:
        """The first pages of text, by which a format is recognised."""
        return self.head[:OPENING_BYTES].decode(self.encoding, "replace").lstrip("\ufeff")

    def stream(self) -> IO[bytes]:
        """All the bytes."""
        return io.BufferedReader(_Replay(self), OPENING_BYTES)

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """All the bytes, for formats that keep their index at the end."""
        if isinstance(getattr(self.source, "raw", None), io.FileIO) and self.source.seekable():
            self.source.seek(0)
            yield self.source
            return
        with tempfile.SpooledTemporaryFile(16 * HEAD_BYTES) as copy:
            shutil.copyfileobj(self.stream(), copy)
            copy.seek(0)
            yield copy

    def characters(self) -> IO[str]:
        """All the text, with `\\n` line ends. Bytes foreign to the encoding become surrogates."""
        return io.TextIOWrapper(self.stream(), self.encoding, "surrogateescape")

    def lines(self) -> Iterator[str]:
        """The lines of `characters`, with their ends."""
        characters = self.characters()
        while line := characters.readline(MAX_WHOLE + 1):
            check_size(len(line), "a line")
            yield line

    def text(self) -> str:
        """All of `characters` at once."""
        text = self.characters().read(MAX_WHOLE + 1)
        check_size(len(text), "the file")
        return text


def _detect_encoding(head: bytes) -> str:
    if not (first := NOT_ASCII.search(head)):
        return "utf-8"
    from bs4 import UnicodeDammit  # slow to import

    # The sample is the stretch where ASCII first ends, cut between characters. Given more, one
    # damaged line would have a whole UTF-8 file taken for Windows-1252.
    cuts = (n for n in range(first.start() + SAMPLE_BYTES, len(head), 4) if head[n - 1] < 0x80)
    sample = head[max(first.start() - 1, 0) : next(cuts, None)]
    name = UnicodeDammit(sample, user_encodings=ENCODINGS).original_encoding or "utf-8"
    return WITHOUT_MARK.get(name, name)


class _Replay(io.RawIOBase):
    """A file's source with the head put back."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.head = io.BytesIO(file.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        block = self.head.read(len(view)) or self.file.allowance.read(self.file.source, len(view))
        view[: len(block)] = block
        return len(block)
