"""Which articles a run sets aside."""

from befell.records.documents import Document, Rejection

MAX_CHARACTERS = 1_000_000


def screen(document: Document) -> Rejection | None:
    """Why a document is not worth parsing, or None if it is."""
    if not document.text.strip():
        return Rejection(document.file, document.place, "empty", "no text", document.id)
    if len(document.text) > MAX_CHARACTERS:
        detail = f"over {MAX_CHARACTERS:,} characters"
        return Rejection(document.file, document.place, "oversized", detail, document.id)
    return None
