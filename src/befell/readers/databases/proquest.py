"""ProQuest: a title, then labelled fields, of which the full text is one."""

import re

from befell.readers.articles import Article
from befell.readers.databases.labels import LABELLED, PROQUEST_ROLES, field_name
from befell.readers.dates import find_date
from befell.readers.options import DateOrder

RULE = "_" * 60
BOUNDARY = re.compile(r"\s*_{50,}\s*$")
SIGNATURE = re.compile(
    rf"\A(?=(?s:.*?)^{RULE})(?s:.*?)^[\w -]{{0,30}}ProQuest[\w -]{{0,30}}:\s*\d+", re.MULTILINE
)
NUMBERING = re.compile(r"Do[ck]umento? \d+ \w+ \d+")
CREDIT = re.compile(r"(?i)(caption|credit|illustration|word count)\s?:\s*(.*)")


def parse(record: list[str], order: DateOrder | None) -> Article | None:
    """One record. Its text is empty if the export has only an abstract."""
    record = [part for part in record if not NUMBERING.fullmatch(part)]
    roles = [_role(part) for part in record]
    if not any(roles[1:]):
        return None
    start = roles.index("text") if "text" in roles else len(record)
    # The text has no end mark, and its own paragraphs may open like labels: so go back from the
    # fields that are sure to follow it.
    sure = {
        role: n for n, role in enumerate(roles) if n > start and role in ("source", "date", "id")
    }
    end = min(sure.values(), default=len(record))
    while end > start + 1 and LABELLED.match(record[end - 1]):
        end -= 1
    body = [line for part in record[start:end] for line in part.splitlines()]
    body[:1] = [line.partition(":")[2] for line in body[:1]]
    fields = _fields(record[1:start] + record[end:])
    while body and (credit := CREDIT.match(body[-1])):
        fields[field_name(credit[1])] = credit[2]
        body.pop()
    citation = fields.pop("citation", "")
    date = find_date(fields.pop("date", ""), order) or find_date(citation, order)
    source = re.split(r"\s*;", fields.pop("source", ""))[0]
    title = fields.pop("title", record[0])
    return Article(body, title, date, source, fields.pop("id", None), fields)


def _role(paragraph: str) -> str | None:
    if not (match := LABELLED.match(paragraph)):
        return None
    label = match[1].lower().replace(" ", "")
    return "id" if "proquest" in label and match[2].isdigit() else PROQUEST_ROLES.get(label)


def _fields(paragraphs: list[str]) -> dict[str, str]:
    fields = {}
    empty = None  # in HTML, a value may stand in the paragraph after its label
    for part in paragraphs:
        if match := LABELLED.match(part):
            name = _role(part) or field_name(match[1])
            fields[name] = match[2]
            empty = None if match[2] else name
        elif empty:
            fields[empty], empty = part, None
    return fields
