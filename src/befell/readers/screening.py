"""Which articles a run sets aside. In doubt, an article is kept."""

import re

from befell.readers.words import ENGLISH, FOREIGN, PARTICLES
from befell.records.documents import Document, Rejection

MAX_CHARACTERS = 1_000_000
GLANCE = 300  # characters, which settle nearly every English article
SAMPLE = 1000  # characters, from each of the start, middle and end of the others
WORD = re.compile(r"[^\W\d_]+")
NOT_LATIN = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
JUNK = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufffd]")


def screen(document: Document) -> Rejection | None:
    """Why a document is not worth parsing, or None if it is."""
    return oversized(document) or _rejection(document, _fault(document.text))


def oversized(document: Document) -> Rejection | None:
    """The one reason that holds even for a document which the user asks to have analysed."""
    if (length := len(document.text)) <= MAX_CHARACTERS:
        return None
    detail = f"{length:,} characters, where the limit is {MAX_CHARACTERS:,}"
    return _rejection(document, ("oversized", detail))


def _rejection(document: Document, fault: tuple[str, str] | None) -> Rejection | None:
    return Rejection(document.file, document.place, *fault, document.id) if fault else None


def _fault(text: str) -> tuple[str, str] | None:
    if not text or text.isspace():
        return "empty", "it has no text"
    middle = len(text) // 2
    if len(ENGLISH.intersection(text[middle : middle + GLANCE].lower().split())) >= 5:
        return None
    if len(text) > 3 * SAMPLE:
        text = " ".join((text[:SAMPLE], text[middle : middle + SAMPLE], text[-SAMPLE:]))
    words = WORD.findall(text)
    letters, marks = sum(map(len, words)), len("".join(text.split()))
    english = sum(word.lower() in ENGLISH for word in words)
    if len(JUNK.findall(text)) > 3 + marks / 20:
        return "not prose", "it is binary data, or text in the wrong encoding"
    if len(NOT_LATIN.findall(text)) > letters / 2:
        return "not English", "most of its letters are not Latin"
    if not letters or (marks > 100 and letters < marks / 5 and english < 5):
        return "not prose", "it is mostly numbers and symbols"
    if marks > 500 and len(text.split()) < marks / 50 and english < 5 + len(words) / 20:
        return "not prose", "it is not made of words"
    if _is_foreign(words, english, capitals=text.isupper()):
        return "not English", "it lacks the common words of English"
    return None


def _is_foreign(words: list[str], english: int, *, capitals: bool) -> bool:
    # Names say nothing of the language around them, so capitalised words don't count against it.
    common = [word.lower() for word in words if capitals or word.islower()]
    foreign = [word for word in common if word in FOREIGN]
    if len(set(foreign) - PARTICLES) >= (4 if capitals else 2) and len(foreign) > 2 + 3 * english:
        return len(foreign) > len(words) / 8 or len(foreign) > len(common) / 5
    # A language with no list here: plenty of different words, and next to none of them English.
    return not capitals and len(set(common)) >= 40 and english < len(common) / 50
