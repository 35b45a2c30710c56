"""Answer keys in each of their shapes: JSON templates, MUC's key files and rows of a table."""

import re
from collections.abc import Iterable, Mapping

from befell.errors import InputError
from befell.records.documents import Json
from befell.records.templates import Answer, Key, Slot, Template
from befell.templates.answers import category, plain_words
from befell.templates.checks import located
from befell.templates.syntax import suggestion

MUC_OPENING = re.compile(r"^\s*0\.\s+MESSAGE:? ID\s", re.MULTILINE)
MUC_LINE = re.compile(r"\s*\d+\.\s+(\S.*?)(?:\s{2,}|\t)(.*)")
QUOTED = re.compile(r'"((?:\\.|[^"\\])*)"')
YES = ("true", "yes", "y", "1", "1.0", "relevant")
NO = ("false", "no", "n", "0", "0.0", "irrelevant", "not relevant")


def _fold(name: object) -> str:
    return "".join(plain_words(str(name)))


def _names(slot: Slot) -> list[str]:
    return [_fold(name) for name in (slot.name, *slot.answers)]


def key_of(template: Template, fields: Json) -> Key | None:
    """The key in a document's `templates` or `relevant` field, if it has either."""
    folded = {_fold(name): value for name, value in fields.items()}
    if (events := folded.get("templates")) is not None:
        if not isinstance(events, list) or not all(isinstance(event, dict) for event in events):
            raise InputError("`templates` must be a list of objects, as `befell fill` prints.")
        parts = {part.name for part in template.parts}
        answers = [_answer(template, e) for e in events if e.get("template", "") not in parts]
        return Key(bool(answers), answers)
    mark = folded.get("relevant")
    return None if mark is None else Key(is_relevant(mark), None)


def is_relevant(mark: object) -> bool:
    """A mark of relevance, in any of the ways that people write one."""
    if (word := str(mark).strip().lower()) not in YES + NO:
        raise InputError(f"{mark!r} doesn't say whether it is relevant. Write true or false.")
    return word in YES


def _answer(template: Template, event: Json) -> Answer:
    """One event's fillers. A slot's own name comes before its other names."""
    nested = [event[name] for name in ("key", "slots") if isinstance(event.get(name), dict)]
    given = {_fold(name): value for table in (event, *nested) for name, value in table.items()}
    answer = {}
    for slot in template.slots:
        value = next((given[name] for name in _names(slot) if name in given), None)
        fillers = value if isinstance(value, list) else [value]
        answer[slot.name] = [found for filler in fillers if (found := _wordings(slot, filler))]
    return answer


def _wordings(slot: Slot, filler: object) -> tuple[str, ...]:
    """A filler's wordings: from a span, a line of a MUC key, or a list of [string, offset]."""
    if isinstance(filler, dict):
        value = filler.get("value") if slot.fill == "set" else None
        return _wordings(slot, value or filler.get("text"))
    if isinstance(filler, list):
        firsts = (entry[0] if isinstance(entry, list) and entry else entry for entry in filler)
        return tuple(first for first in firsts if isinstance(first, str))
    if filler is None or (line := str(filler).strip().removeprefix("? ")) in ("", "-", "*"):
        return ()
    if line.startswith('"') and (quoted := QUOTED.findall(line.partition('": "')[0] + '"')):
        return tuple(wording.replace('\\"', '"') for wording in quoted)
    wordings = tuple(line.split(" / "))
    if slot.fill == "set" and not any(category(slot, wording) for wording in wordings):
        raise InputError(f"{line!r} is not a value of {slot.name}. {suggestion(line, slot.values)}")
    return wordings


def muc_keys(template: Template, text: str) -> dict[str, Key]:
    """By message id, the keys of a MUC-3 or MUC-4 key file."""
    events: list[dict[str, list[str]]] = []
    values: list[str] = []
    for line in text.splitlines():
        if MUC_OPENING.match(line):
            events.append({})
        if not events or line.startswith(";"):
            continue
        if found := MUC_LINE.fullmatch(line):
            values = events[-1].setdefault(_fold(found[1]), [])
        if value := (found[2] if found else line).strip():
            values.append(value)
    answers: dict[str, list[Answer]] = {}
    for event in events:
        name = "".join(event.get("messageid", [])).partition(" ")[0]
        own = answers.setdefault(name, [])
        if event.get("messagetemplate", event.get("templateid")) != ["*"]:
            with located(f"message {name}"):
                own.append(_answer(template, event))
    return {name: Key(bool(own), own) for name, own in answers.items()}


def table_keys(template: Template, rows: Iterable[tuple[str, str, Json]]) -> dict[str, Key]:
    """By document, the keys in rows of a place, a document's id and the other columns.

    A row has `slot`, `answer` and perhaps `event`; or else `relevant` or `templates`. One with no
    answer says that its document has no event.
    """
    keys: dict[str, Key] = {}
    events: dict[str, dict[str, dict[str, list[tuple[str, ...]]]]] = {}
    for place, name, fields in rows:
        cells = {_fold(column): value for column, value in fields.items()}
        with located(place):
            if key := key_of(template, fields):
                keys[name] = key
                continue
            own = events.setdefault(name, {})
            if found := _table_answer(template, cells):
                event = own.setdefault(str(cells.get("event", "")), {})
                event.setdefault(found[0], []).append(found[1])
    return {
        name: Key(
            bool(own), [each for answer in own.values() for each in _parted(template, answer)]
        )
        for name, own in events.items()
    } | keys


def _parted(template: Template, answer: Answer) -> list[Answer]:
    """An event for each category of a key slot, as a table may not number its events."""
    for slot in template.slots:
        if slot.key and slot.values and len(given := dict.fromkeys(answer.get(slot.name, ()))) > 1:
            return [{**answer, slot.name: [wordings]} for wordings in given]
    return [answer]


def _table_answer(
    template: Template, cells: Mapping[str, object]
) -> tuple[str, tuple[str, ...]] | None:
    if cells.get("answer") is None:
        return None
    written = str(cells.get("slot") or "")
    slot = next((slot for slot in template.slots if _fold(written) in _names(slot)), None)
    if slot is None:
        known = [slot.name for slot in template.slots]
        raise InputError(f"There is no slot {written!r}. {suggestion(written, known)}")
    wordings = _wordings(slot, cells["answer"])
    return (slot.name, wordings) if wordings else None
