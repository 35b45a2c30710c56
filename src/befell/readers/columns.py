"""Which column of a table holds what."""

import re
from collections.abc import Iterable, Sequence
from typing import cast

from befell.errors import InputError
from befell.readers.options import ReadOptions

# Best first. Names are compared by their letters and digits alone, in any case.
USUAL_NAMES = {
    "text": """text fulltext articletext bodytext maintext body articlebody content articlecontent
        fullcontent contents article fullarticle story storytext newstext newscontent plaintext
        rawtext cleantext texts document transcript sentence paragraph passage""",
    "title": "title headline articletitle newstitle storytitle webtitle heading hline",
    "date": """date publicationdate pubdate datepublished publisheddate publishdate datepublish
        publishedat published publishedon publicationtime publishtime publishedtime articledate
        webpublicationdate dateofpublication newsdate dct datetime timestamp time createdat created
        postdate dateposted posted""",
    "id": "id docid documentid articleid storyid newsid uid uuid guid identifier accessionnumber",
    "source": """source sourcename publication publicationname publicationtitle publisher outlet
        newspaper newssource medianame sourcedomain sitename site domain""",
}
RANKS = {
    role: {name: rank for rank, name in enumerate(names.split())}
    for role, names in USUAL_NAMES.items()
}
HEADER_ROWS = 50  # how far down a sheet the header may be


class NoTextColumnError(InputError):
    """A table in which no column is known to hold the articles."""


def named_column(role: str, options: ReadOptions) -> str | None:
    """The column that the user chose for a role."""
    return cast("str | None", options.get(f"{role}_column"))


def find_columns(names: Iterable[str], options: ReadOptions) -> dict[str, str]:
    """The column for each role that has one."""
    names = list(names)
    found = {}
    for role in RANKS:
        if chosen := named_column(role, options):
            matches = (name for name in names if _fold(name) == _fold(chosen))
            if column := chosen if chosen in names else next(matches, None):
                found[role] = column
    for role, ranks in RANKS.items():
        usual = [name for name in names if _fold(name) in ranks and name not in found.values()]
        if usual and not named_column(role, options):
            found[role] = min(usual, key=lambda name: ranks[_fold(name)])
    return found


def check_columns(names: Sequence[str], options: ReadOptions, where: str) -> None:
    """Refuse a table that has no text column, or lacks one that the user named."""
    found = find_columns(names, options)
    listed = ", ".join(repr(name[:40]) for name in names[:40])
    for role in RANKS:
        chosen = named_column(role, options)
        if role not in found and (chosen or role == "text"):
            missing = f"column {chosen!r}" if chosen else "text column"
            raise (NoTextColumnError if role == "text" else InputError)(
                f"{where} has no {missing}. Its columns are {listed}. "
                f"Name one with --{role}-column (in Python, {role}_column=)."
            )


def header_score(cells: Sequence[object], options: ReadOptions) -> tuple[bool, int, int]:
    """How much a row looks like a header: if it names the text, the roles named, its width."""
    names = [cell for cell in cells if isinstance(cell, str) and cell.strip()]
    found = find_columns(names, options)
    # Failing a text column, width only tells a title from the table: data can be the wider.
    return "text" in found, len(found), len(names) if "text" in found else min(len(names), 2)


def _fold(name: str) -> str:
    return re.sub(r"\(.*\)$|[\W_]", "", name[:100].strip().casefold()) or name
