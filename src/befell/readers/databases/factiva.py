"""Factiva, with or without the codes that name its fields."""

import re

from befell.readers.articles import Article
from befell.readers.databases.labels import (
    BYLINE,
    COPYRIGHT,
    FACTIVA_CODES,
    FACTIVA_LANGUAGES,
    WORD_COUNT,
)
from befell.readers.dates import find_date
from befell.readers.options import DateOrder

BOUNDARY = re.compile(
    r"^[^\S\n]*+(?P<keep>(?:AN[ \t]+)?(?:Do[ck]umento?|Документ|文書)[ \xa0]+"
    r"(?P<id>(?=\w*\d{8})\w{20,30}))[^\S\n]*$",
    re.MULTILINE,
)
CODED = re.compile(rf"({'|'.join(FACTIVA_CODES)})(?:$|(?:\t| {{2,}})(.*))")
LENGTH = re.compile(WORD_COUNT)
CLOCK = re.compile(r"\d\d?[:.h]\d\d\b.{0,12}")
NAMES = re.compile(r"(?:[A-Z][\w.'’-]* ){1,2}[A-Z][\w'’-]+(?:(?:,| and|;) .*)?")
PUBLISHER = re.compile(r".{2,70}(?:[^.!?\"”’»]|\b(?:Inc|Ltd|Co|Corp|[A-Z]\.[A-Z]|Pty|plc)\.)")
PAGE_FOOT = re.compile(r"(?:Page|Seite) \d+ \w+ \d+\b.*|© \d{4} Factiva.*")
HEADER_LINES = 12


def parse(record: list[str], order: DateOrder | None) -> Article | None:
    """One record, whose last line gives its accession number."""
    lines = [line.strip() for part in record for line in part.splitlines()]
    lines = [line for line in lines if not PAGE_FOOT.fullmatch(line)]
    closing = BOUNDARY.match(lines[-1]) if lines else None
    if closing:
        lines.pop()
    codes = {match[1] for line in lines if (match := CODED.match(line))}
    fields = _coded(lines) if codes & {"PD", "LP", "WC"} else _uncoded(lines)
    if not (closing or "date" in fields):
        return None
    body = fields.pop("lead", []) + fields.pop("tail", [])
    values = {name: " ".join(parts) for name, parts in fields.items() if name != "id"}
    date = find_date(values.pop("date", ""), order)
    title, source = values.pop("title", None), values.pop("source", None)
    return Article(body, title, date, source, closing["id"] if closing else None, values)


def _coded(lines: list[str]) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        match = CODED.match(line)
        if match and FACTIVA_CODES[match[1]] not in fields:
            current = fields[FACTIVA_CODES[match[1]]] = [match[2]] if match[2] else []
        elif current or line != "HD":  # in HTML, both the code and the markup name the title
            current.append(line)
    return fields


def _uncoded(lines: list[str]) -> dict[str, list[str]]:
    """Section, title, byline, length, date, time, source, and so on to language and copyright."""
    length = next((n for n, line in enumerate(lines) if LENGTH.fullmatch(line)), None)
    if length is None:
        return {"lead": lines}
    fields = _heading(lines[max(length - 4, 0) : length]) | {"length": [lines[length]]}
    rest = lines[length + 1 :]
    header = [line for line in rest[:3] if not CLOCK.fullmatch(line) or find_date(line)]
    fields |= {"date": header[:1], "source": header[1:2]}
    start = 2
    for n, line in enumerate(rest[:HEADER_LINES]):
        if line.lower() in FACTIVA_LANGUAGES and "language" not in fields:
            fields["language"], start = [line], n + 1
        elif COPYRIGHT.match(line) and ("language" not in fields or n == start):
            fields["copyright"], start = [line], n + 1
            break
    body = rest[start:]
    if len(body) > 1 and PUBLISHER.fullmatch(body[-1]):
        fields["publisher"] = [body.pop()]
    return fields | {"lead": body}


def _heading(lines: list[str]) -> dict[str, list[str]]:
    """The title is the line marked as such, or else the longest that is no byline."""
    if not lines:
        return {}
    if "HD" in lines[:-1]:
        title = lines.index("HD") + 1
    else:
        title = max(
            range(len(lines)),
            key=lambda n: (
                not BYLINE.match(lines[n]),
                not NAMES.fullmatch(lines[n]) or n < len(lines) - 1,
                len(lines[n]),
            ),
        )
    return {"title": [lines[title]], "byline": lines[title + 1 :]}
