"""An open file, wherever it came from, and its text."""

import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, Any

import charset_normalizer

HEAD_BYTES = 1 << 20
MAX_WHOLE_BYTES = 1 << 30  # of a file or record that can only be understood as a whole
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


class UnreadableError(Exception):
    """A file that is set aside, with a short `reason` for counting."""

    def __init__(self, detail: str, reason: str = "unreadable") -> None:
        super().__init__(detail)
        self.reason = reason


@dataclass(frozen=True)
class File:
    """Bytes that can be read once. `head` holds the first of them and `rest` the others."""

    name: str  # for messages
    key: str  # the path below the folder or archive given: the id of a file that is one article
    suffix: str
    head: bytes
    rest: IO[bytes]
    named_encoding: str | None

    @classmethod
    def open(cls, stream: IO[bytes], name: str, key: str, encoding: str | None) -> "File":
        """Start to read a stream."""
        suffix = PurePosixPath(key).suffix.lower()
        return cls(name, key, suffix, stream.read(HEAD_BYTES), stream, encoding)

    @cached_property
    def encoding(self) -> str:
        """The encoding that the user named, or else the one that the head is in."""
        return self.named_encoding or detect_encoding(self.head)

    @cached_property
    def opening(self) -> str:
        """The first page or two of text, by which a format is recognised."""
        return self.head[:65536].decode(self.encoding, "replace").lstrip("\ufeff")

    def stream(self) -> IO[bytes]:
        """All the bytes."""
        return io.BufferedReader(_Replay(self.head, self.rest), HEAD_BYTES)

    def lines(self, newline: str | None = None) -> IO[str]:
        """All the text. Bytes that are not in its encoding become lone surrogates."""
        return io.TextIOWrapper(self.stream(), self.encoding, "surrogateescape", newline)

    def whole(self) -> bytes:
        """All the bytes at once."""
        content = bytearray(self.head)
        while block := self.rest.read(HEAD_BYTES):
            content += block
            if len(content) > MAX_WHOLE_BYTES:
                raise UnreadableError(f"over {MAX_WHOLE_BYTES >> 30} GB: split it", "oversized")
        return bytes(content)


def detect_encoding(head: bytes) -> str:
    """The Unicode or Windows encoding of the bytes that open a file."""
    if len(head) == HEAD_BYTES:
        # Don't let a character that the head cuts in two count against its encoding.
        head = head[: next((n for n in range(len(head), 0, -4) if head[n - 1] < 0x80), None)]
    match = charset_normalizer.from_bytes(
        head, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False
    ).best()
    if match is None:
        raise UnreadableError("not text in UTF-8, UTF-16 or Windows-1252: if text, set --encoding")
    return "utf-8-sig" if match.encoding == "utf_8" else match.encoding


class _Replay(io.RawIOBase):
    """A stream with the bytes already taken from it put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.head = io.BytesIO(head)
        self.rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self.head.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(block)] = block
        return len(block)
