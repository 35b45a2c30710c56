"""What a template must satisfy. Each mistake is reported with its place and a remedy."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from befell.errors import InputError
from befell.records.templates import FillKind, Pattern, Slot, Template, Voice
from befell.templates.regex_matching import RegexPattern
from befell.templates.syntax import ClausePattern, parse_clause, semantic_type, suggestion
from befell.templates.token_matching import TokenPattern

Compiled = ClausePattern | TokenPattern | RegexPattern


@contextlib.contextmanager
def located(place: str) -> Iterator[None]:
    """Put a place before any refusal, so that nested places read "file, part x, pattern 2: ..."."""
    try:
        yield
    except _LocatedError as error:
        raise _LocatedError(f"{place}, {error}") from None
    except InputError as error:
        raise _LocatedError(f"{place}: {error}") from None


class _LocatedError(InputError):
    pass


def parts_of(template: Template) -> list[Template]:
    """A template's parts, each with its word classes as well as their own."""
    return [replace(part, classes={**template.classes, **part.classes}) for part in template.parts]


def check_template(template: Template) -> None:
    """Raise `InputError` at the first mistake."""
    if not (0 <= template.min_confidence <= 1 and 0 <= template.context_share <= 1):
        raise InputError("`min_confidence` and `context_share` must lie between 0 and 1.")
    if bool(template.context) != bool(template.context_share):
        raise InputError("Give both `context` and `context_share`, or neither.")
    parts = [part.name for part in template.parts]
    for slot in template.slots:
        with located(f"slot {slot.name}"):
            _check_slot(slot, parts, [other.name for other in template.slots if other != slot])
    for kind, patterns in (("pattern", template.patterns), ("concept", template.concepts)):
        for number, pattern in enumerate(patterns, 1):
            with located(f"{kind} {number} ({pattern.label})"):
                compile_pattern(pattern, template)
                if kind == "concept" and not pattern.clause:
                    raise InputError("A concept needs a `clause`. Move this one to [[patterns]].")
    for part in parts_of(template):
        with located(f"part {part.name}"):
            check_template(part)


def _check_slot(slot: Slot, parts: list[str], others: list[str]) -> None:
    if slot.fill not in (fills := get_args(FillKind)):
        raise InputError(f"{slot.fill!r} is no kind of fill. {suggestion(slot.fill, fills)}")
    if (slot.fill == "set") != bool(slot.values):
        raise InputError('A set fill needs both fill = "set" and its categories in `values`.')
    if slot.default and slot.default not in slot.values:
        raise InputError(f"The default is not in `values`. {suggestion(slot.default, slot.values)}")
    if (slot.fill == "index") != bool(slot.part):
        raise InputError('An index fill needs both fill = "index" and a `part` to point to.')
    if slot.part and slot.part not in parts:
        raise InputError(f"There is no [parts.{slot.part}]. {suggestion(slot.part, parts)}")
    if slot.fallback and slot.fallback not in others:
        raise InputError(f"The fallback is no other slot. {suggestion(slot.fallback, others)}")
    for name in slot.types:
        semantic_type(name)


def compile_pattern(pattern: Pattern, template: Template) -> Compiled:
    """A pattern of a template, ready to match. Raises `InputError` if it has a mistake."""
    if sum(map(bool, (pattern.clause, pattern.tokens, pattern.regex))) != 1:
        raise InputError("A pattern needs exactly one of `clause`, `tokens` and `regex`.")
    if not 0 <= pattern.confidence <= 1:
        raise InputError("The confidence must lie between 0 and 1.")
    if pattern.enabled_by and pattern.enabled_by not in (voices := get_args(Voice)):
        raise InputError(f"There is no such voice. {suggestion(pattern.enabled_by, voices)}")
    if pattern.clause and pattern.slot:
        raise InputError(f"Name the slot inside the clause, as in '* kill {{{pattern.slot}}}'.")
    if not (pattern.clause or pattern.slot or pattern.constants):
        raise InputError("Say which `slot` it fills, or which `constants` it implies.")
    if pattern.enabled_by and not pattern.clause:
        raise InputError("Only a clause has a voice. Remove `enabled_by`.")
    compiled: Compiled
    if pattern.tokens:
        compiled, named = TokenPattern(pattern.tokens, template.classes), [pattern.slot]
    elif pattern.regex:
        compiled, named = RegexPattern(pattern.regex), [pattern.slot]
    else:
        compiled = parse_clause(pattern.clause, template.classes)
        named = [term.slot for term in compiled.terms]
    _check_names(pattern, named, {slot.name: slot for slot in template.slots})
    return compiled


def _check_names(pattern: Pattern, named: list[str], slots: dict[str, Slot]) -> None:
    for name in filter(None, (*named, *pattern.constants)):
        if name not in slots:
            raise InputError(f"There is no slot {name!r}. {suggestion(name, slots)}")
        if part := slots[name].part:
            raise InputError(f"{name} is an index fill. Put its patterns under [parts.{part}].")
    for name, value in pattern.constants.items():
        if value not in (values := slots[name].values):
            raise InputError(f"{value!r} is not in {name}'s `values`. {suggestion(value, values)}")
