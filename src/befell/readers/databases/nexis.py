"""Nexis Uni and the LexisNexis that came before it: a heading, fields, the text, more fields."""

import re
from collections.abc import Sequence

from befell.readers.articles import Article
from befell.readers.databases import labels
from befell.readers.databases.labels import COPYRIGHT, LABELLED, WORD_COUNT, field_name
from befell.readers.dates import find_date, readings
from befell.readers.options import DateOrder

_SPACE = r"[^\S\n]*+"
_OF = r"(?i:of|von|van|de|sur|di)"
_END = r"(?i:(?:end|ende|einde|fin|fine|fim) (?:\w{2,3} ){1,2}do[ck]ument[os]?)"
LENGTH = re.compile(rf"\w+\s?:\s*{WORD_COUNT}")
UNI_BOUNDARY = re.compile(rf"{_SPACE}{_END}\s*$")
UNI_SIGNATURE = re.compile(
    rf"\A(?=(?s:.*?)^{_SPACE}{_END}{_SPACE}$)(?s:.*?)^{_SPACE}(?:{LENGTH.pattern}|Body{_SPACE}$)"
    r"|^[^\n:]{3,30}:\s\d{6,}\s+Do[ck]ument\w*\s\(\d+\)",  # the cover page, which may stand alone
    re.MULTILINE,
)
CLASSIC_BOUNDARY = re.compile(
    rf"^{_SPACE}(?:FOCUS - )?(?:\d+ {_OF} \d+ DO[CK]UMENT\w*|Do[ck]umento? \d+ {_OF} \d+){_SPACE}$",
    re.MULTILINE,
)
EDITION = re.compile(r"(?is).{0,30}\bedition\b.{0,20}|correction appended|.{0,20}\bfinal")
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
HEADING_PARAGRAPHS = 25


def parse_uni(record: list[str], order: DateOrder | None) -> Article | None:
    """A record that runs title, source, date, fields, `Body`. The first may follow a cover."""
    marks = [n for n, part in enumerate(record) if field_name(part) in labels.NEXIS_BODY]
    anchor = min(
        marks[:1] + [n for n, part in enumerate(record) if LENGTH.match(part)][:1], default=0
    )
    above = range(anchor - 1, max(anchor - HEADING_PARAGRAPHS, 0), -1)
    dated = _date_line(record, above if anchor else range(2, min(len(record), 4)))
    if dated is None and not anchor:
        return None
    if dated is None:
        dated = next((n for n in above if not _is_note(record[n])), 0) + 1
    if marks and marks[0] < anchor + HEADING_PARAGRAPHS:
        start = marks[0] + 1
    else:
        rest = range(max(anchor, dated) + 1, len(record))
        start = next((n for n in rest if not _is_note(record[n])), len(record))
        start += bool(record[start:]) and record[start].isalpha()  # `Body`, in another language
    covered = dated > 4 or any(map(LENGTH.match, record[:dated]))
    title = " ".join(record[dated - 2 if covered else 0 : max(dated - 1, 0)])
    body, fields = _split_trailer(record[start:])
    header = _fields([part for part in record[dated:start] if _is_note(part)])
    date = find_date(record[dated], order) if dated < start else None
    return Article(body, title, date, record[dated - 1], fields=header | fields)


def parse_classic(record: list[str], order: DateOrder | None) -> Article:
    """A record that runs source, date, title, fields in capitals, and the text with no mark."""
    top = range(min(len(record), HEADING_PARAGRAPHS))
    first_field = next((n for n in top if _is_header(record[n])), None)
    dated = _date_line(record, top[: first_field or 4][:5])
    after_date = 1 if dated is None else dated + 1
    start = first_field or after_date + 1
    start = next((n for n in range(after_date + 1, start) if _has_capital_label(record[n])), start)
    heading = [part for part in record[after_date:start] if not COPYRIGHT.match(part)]
    title = " ".join([part for part in heading[:-1] if not EDITION.fullmatch(part)] + heading[-1:])
    # Whatever stands above the length is a field, known or not. Below, it may be a speaker.
    end = next((n for n in top if LENGTH.match(record[n])), start - 1) + 1
    while end < len(record) and _is_header(record[end]):
        end += 1
    header = _fields(record[start:end])
    body, fields = _split_trailer(record[end:])
    if body and _label(body[0]) in labels.NEXIS_BODY:
        body[0] = body[0].partition(":")[2]
    title = next((header.pop(name) for name in list(header) if name in labels.NEXIS_TITLE), title)
    sources = [part for part in record[: dated or 1] if not COPYRIGHT.match(part)]
    source = sources[-1] if sources else record[0].rpartition("\n")[2]
    source = source.partition("\n")[0] if dated == 0 else source
    date = None if dated is None else find_date(record[dated], order)
    return Article(body, title, date, source, fields=header | fields)


def _date_line(record: Sequence[str], candidates: range) -> int | None:
    """The first candidate that gives a date or, as monthlies do, a year."""
    plain = [n for n in candidates if not _is_note(record[n])]
    full = [n for n in plain if any(readings(record[n])[:2])]
    return next(iter(full or [n for n in plain if YEAR.search(record[n][:30])]), None)


def _label(paragraph: str) -> str:
    match = LABELLED.match(paragraph)
    return field_name(match[1]) if match else ""


def _is_note(paragraph: str) -> bool:
    return bool(_label(paragraph) or COPYRIGHT.match(paragraph))


def _has_capital_label(paragraph: str) -> bool:
    return bool(_label(paragraph)) and paragraph.partition(":")[0].isupper()


def _is_header(paragraph: str) -> bool:
    is_known = _has_capital_label(paragraph) and _label(paragraph) in labels.NEXIS_HEADER
    return is_known or bool(LENGTH.match(paragraph))


def _split_trailer(paragraphs: list[str]) -> tuple[list[str], dict[str, str]]:
    """The text, and the index fields after it."""

    def ends_text(part: str) -> bool:
        name = _label(part)
        if name in labels.NEXIS_END_HEADINGS:
            return part.partition(":")[0].isupper()
        return name in labels.NEXIS_END_LABELS or field_name(part[:40]) in labels.NEXIS_END_HEADINGS

    def trails(part: str) -> bool:
        marked = _label(part) and part.partition(":")[2].startswith("\xa0")
        dated = _label(part) and len(part) < 45 and find_date(part) and not part.endswith(".")
        return bool(
            marked or dated or _label(part) in labels.NEXIS_TRAILER or COPYRIGHT.match(part)
        )

    end = next((n for n, part in enumerate(paragraphs) if ends_text(part)), len(paragraphs))
    while end and len(paragraphs[end - 1]) < 2000 and trails(paragraphs[end - 1]):
        end -= 1
    return paragraphs[:end], _fields(paragraphs[end:])


def _fields(paragraphs: Sequence[str]) -> dict[str, str]:
    """Each field by name. A paragraph with no label continues the one before."""
    fields: dict[str, list[str]] = {}
    name = "notes"
    for part in paragraphs:
        if COPYRIGHT.match(part) and not _label(part):
            name = "copyright"
        elif match := LABELLED.match(part):
            name, part = field_name(match[1]), match[2]
        elif field_name(part) in labels.NEXIS_TRAILER:
            name, part = field_name(part), ""
        fields.setdefault(name, []).append(part)
    return {name: " ".join(parts).strip() for name, parts in fields.items()}
