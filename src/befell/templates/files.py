"""Templates as TOML files. A learned scorer's weights lie beside the file, as `.npz`."""

import dataclasses
import os
import tomllib
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w

from befell.bundled import DATA
from befell.errors import InputError
from befell.records.documents import Json
from befell.records.templates import Pattern, Slot, Template, Triple, Weights
from befell.store.files import writing
from befell.templates.checks import check_template, located
from befell.templates.syntax import suggestion
from befell.writers.targets import check_target

BUNDLED = DATA / "templates"
MOST_BYTES = 20_000_000
SLOT_KEYS = {
    **dict.fromkeys(("fill", "default", "part", "fallback"), str),
    **dict.fromkeys(("types", "values", "answers"), list),
    **dict.fromkeys(("required", "repeated", "key"), bool),
}
PATTERN_KEYS = {
    **dict.fromkeys(("name", "clause", "slot", "enabled_by"), str),
    **dict.fromkeys(("tokens", "regex", "constants"), dict),
    "confidence": float,
}
PART_KEYS = {
    "description": str,
    **dict.fromkeys(("min_patterns", "min_verbs"), int),
    **dict.fromkeys(("min_confidence", "context_share"), float),
    "context": list,
    **dict.fromkeys(("classes", "slots", "parts"), dict),
    "patterns": tuple,
}
SETTINGS = (str, int, float, list)  # the kinds of value that go on one line
TEMPLATE_KEYS = {"name": str, "scorer": str, **PART_KEYS, "concepts": tuple}
EXPECTED = {
    str: 'text in quotes, like "name"',
    list: 'a list of words, like ["a", "b"]',
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    dict: 'a table, like { a = "b" }',
    tuple: "a list of tables, each under its own [[double brackets]]",
}


def load_template(source: str | Path) -> Template:
    """The template in a file, or the bundled one of that name. Raises `InputError` at a mistake."""
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (unlike Path's, it never raises)
    if not path.is_file():
        if str(source).lower() not in bundled:
            raise InputError(
                f"There is no template {str(source)!r}. "
                f"Give a TOML file, or a bundled name: {', '.join(bundled)}."
            )
        path = bundled[str(source).lower()]
    with located(str(path)):
        if path.stat().st_size > MOST_BYTES:
            raise InputError("It is too large to be a template. Give the template first.")
        try:
            table = _checked(tomllib.loads(path.read_text("utf-8-sig")), TEMPLATE_KEYS)
        except tomllib.TOMLDecodeError as error:
            hint = "Put text in quotes, and regular expressions in 'single quotes'."
            raise InputError(f"This is not TOML: {error}. {hint}") from None
        except (OSError, UnicodeError) as error:
            raise InputError(f"It can't be read ({error}). Save it as UTF-8 text.") from None
        if "scorer" in table:
            table["scorer"] = _load_weights(path.parent / table["scorer"])
        template = _template({"name": path.stem} | table)
        check_template(template)
    return template


def as_template(source: str | os.PathLike[str] | Template) -> Template:
    """A template that has been checked, whether it was built in code or is to be loaded."""
    if not isinstance(source, Template):
        return load_template(os.fspath(source))
    with located(source.name):
        check_template(source)
    return source


def _load_weights(path: Path) -> Weights:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return dict(arrays)
    except (OSError, ValueError, EOFError, TypeError, zipfile.BadZipFile):
        raise InputError(
            f"Its scorer, {path}, is missing or damaged. Keep the two files together, "
            "or remove the `scorer` line to use the concepts alone."
        ) from None


def _checked(table: object, keys: Mapping[str, type]) -> Json:
    """A table whose keys are known and whose values are of the right kinds, lists being tuples."""
    if not isinstance(table, dict):
        raise InputError(f"This must be {EXPECTED[dict]}.")
    checked = {}
    for key, value in table.items():
        if key not in keys:
            raise InputError(f"There is no setting {key!r}. {suggestion(key, keys)}")
        kind = keys[key]
        if kind is list and isinstance(value, str):
            value = [value]
        if kind in (list, tuple):
            item = str if kind is list else dict
            fits = isinstance(value, list) and all(isinstance(entry, item) for entry in value)
        else:
            fits = type(value) is kind or (kind is float and type(value) is int)
        if not fits:
            raise InputError(f"`{key}` must be {EXPECTED[kind]}.")
        checked[key] = tuple(value) if isinstance(value, list) else value
    return checked


def _template(table: Json) -> Template:
    slots, parts = [], []
    for name, entry in table.get("slots", {}).items():
        with located(f"slot {name}"):
            slots.append(Slot(name, **_checked(entry, SLOT_KEYS)))
    with located("[classes]"):
        classes = _checked(listed := table.get("classes", {}), dict.fromkeys(listed, list))
    for name, entry in table.get("parts", {}).items():
        with located(f"part {name}"):
            parts.append(_template({"name": name} | _checked(entry, PART_KEYS)))
    rules: Json = {
        f"{kind}s": tuple(
            _pattern(entry, f"{kind} {number}")
            for number, entry in enumerate(table.get(f"{kind}s", ()), 1)
        )
        for kind in ("pattern", "concept")
    }
    nested: Json = {"slots": tuple(slots), "classes": classes, "parts": tuple(parts)}
    return Template(**table | nested | rules)


def _pattern(entry: Json, place: str) -> Pattern:
    with located(place):
        table = _checked(entry, PATTERN_KEYS)
        for key in table.keys() & {"tokens", "regex"}:
            table[key] = Triple(**_checked(table[key], dict.fromkeys(Triple._fields, str)))
        _checked(constants := table.get("constants", {}), dict.fromkeys(constants, str))
        return Pattern(**table)


def scorer_path(path: Path) -> Path:
    """Where the weights of the template at `path` are saved."""
    return path.with_name(path.name.removesuffix(".toml") + ".npz")


def check_output(output: str | os.PathLike[str], *, overwrite: bool, scorer: bool = False) -> Path:
    """The path, unless saving a template there would replace a file unasked."""
    path = check_target(output, overwrite=overwrite)
    if scorer:
        check_target(scorer_path(path), overwrite=overwrite)
    return path


def save_template(
    template: Template, output: str | os.PathLike[str], *, overwrite: bool = False
) -> None:
    """Write a template that `load_template` reads back as it is, whole or not at all."""
    check_template(template)
    path = check_output(output, overwrite=overwrite, scorer=template.scorer is not None)
    scorer = "" if template.scorer is None else scorer_path(path).name
    with writing(path) as file:
        file.write(write_template(template, scorer=scorer).encode())
        if template.scorer is not None:
            file.flush()  # so that neither file is replaced until both are written
            arrays: dict[str, Any] = dict(template.scorer)
            with writing(scorer_path(path)) as weights:
                np.savez_compressed(weights, **arrays)


def write_template(template: Template, *, scorer: str = "") -> str:
    """A template as TOML, with a table for each pattern. `scorer` names its weights' file."""
    head = {"name": template.name} | ({"scorer": scorer} if scorer else {})
    return tomli_w.dumps(head) + _body(template, "")


def _body(template: Template, prefix: str) -> str:
    settings = _changed(template)
    text = _lines({k: v for k, v in settings.items() if PART_KEYS.get(k) in SETTINGS})
    if template.classes:
        text += f"\n[{prefix}classes]\n{_lines(template.classes)}"
    if template.slots:
        slots = {
            s.name: {k: v for k, v in _changed(s).items() if k != "name"} for s in template.slots
        }
        text += f"\n[{prefix}slots]\n{_lines(slots)}"
    for kind, patterns in (("patterns", template.patterns), ("concepts", template.concepts)):
        for pattern in patterns:
            changed = _changed(pattern)
            ordered = {key: changed[key] for key in PATTERN_KEYS if key in changed}
            text += f"\n[[{prefix}{kind}]]\n{_lines(ordered)}"
    for part in template.parts:
        path = f"{prefix}parts.{_key(part.name)}"
        text += f"\n[{path}]\n{_body(part, path + '.')}"
    return text


def _changed(record: Template | Slot | Pattern) -> Json:
    """The fields that are not at their defaults."""
    values = ((field, getattr(record, field.name)) for field in dataclasses.fields(record))
    return {
        f.name: v for f, v in values if v != f.default and not (isinstance(v, Mapping) and not v)
    }


def _lines(table: Mapping[str, object]) -> str:
    return "".join(f"{_key(key)} = {_inline(value)}\n" for key, value in table.items())


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    """A value on one line. The library would spread every list and table over several."""
    if isinstance(value, Triple):
        value = {part: text for part, text in value._asdict().items() if text}
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_lines(value).split("\n")[:-1]) + " }" if value else "{}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")
