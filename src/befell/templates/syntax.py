"""The text of a clause pattern: `SUBJECT VERB [OBJECT [COMPLEMENT]] [PREPOSITION TERM]...`.

A noun pattern is `NOUN PREPOSITION TERM...`. A term is `*`, alternatives such as
`<person>|board|C-Officer`, a slot `{Victim}`, or a slot with alternatives, `{Victim:<person>}`.
"""

import difflib
import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from befell.errors import InputError
from befell.language.wordnet import SEMANTIC_TYPES

Classes = Mapping[str, tuple[str, ...]]

_PARTICLES = "down up out off away back over aside apart forward ahead"
PARTICLES = frozenset(_PARTICLES.split())
_PREPOSITIONS = """aboard about above across after against along alongside amid among around as at
atop before behind below beneath beside between beyond by despite down during following for from in
including inside into like near of off on onto outside over per since through throughout to toward
towards under until up upon via with within without"""
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
RESERVED = PREPOSITIONS | PARTICLES | {"not"}
TYPE_ALIASES = {"company": "organization", "organisation": "organization", "place": "location"}
EXAMPLE = "Write it like '<organization> appoint|name <person>' or 'resignation of <person>'."
_SLOT = re.compile(r"\{([^{}:]+)(?::([^{}]+))?\}")
_WORD = re.compile(r"[^<>{}|*=\[\]\s]+")
_PIECE = re.compile(r"(?:\{[^{}]*\}|\S)+")


class Term(NamedTuple):
    """What one argument must be. With neither words nor types, it may be anything or absent."""

    role: str
    words: frozenset[str]
    types: frozenset[str]
    slot: str


class ClausePattern(NamedTuple):
    """A parsed pattern. Its triggers are verbs with their particles, or else nouns."""

    triggers: tuple[str, ...]
    nominal: bool
    negated: bool
    terms: tuple[Term, ...]


def suggestion(wrong: str, known: Collection[str]) -> str:
    """A sentence that offers the nearest known name, or else all of them."""
    by_lower = {name.lower(): name for name in known}
    if near := difflib.get_close_matches(wrong.lower(), by_lower, 1):
        return f"Did you mean {by_lower[near[0]]!r}?"
    return f"Use one of: {', '.join(known)}." if known else "None is defined."


def semantic_type(name: str) -> str:
    """A type's own name, given any name for it."""
    name = TYPE_ALIASES.get(name.lower(), name.lower())
    if name not in SEMANTIC_TYPES:
        raise InputError(f"{name!r} is no semantic type. {suggestion(name, SEMANTIC_TYPES)}")
    return name


def alternatives(text: str, classes: Classes) -> tuple[list[str], list[str]]:
    """The words, in lower case, and the semantic types of `a|<b>|C-Name`."""
    words, types = [], []
    for choice in map(str.strip, text.split("|")):
        if choice.startswith("<") and choice.endswith(">"):
            types.append(semantic_type(choice[1:-1]))
        elif choice.startswith("C-") and choice[2:].isalpha() and len(choice) > 3:
            name = choice[2:].lower()
            if members := [w for key, ws in classes.items() if key.lower() == name for w in ws]:
                words += [word.lower() for word in members]
            elif TYPE_ALIASES.get(name, name) in SEMANTIC_TYPES:
                types.append(semantic_type(name))
            else:
                raise InputError(f"There is no class {choice}. List its words under [classes].")
        elif choice and all(map(_WORD.fullmatch, choice.split())):
            words.append(choice.lower().replace("_", " ").strip())
        else:
            raise InputError(f"{text!r} is not a word, a <type>, a {{slot}} or *. {EXAMPLE}")
    return words, types


def parse_clause(text: str, classes: Classes | None = None) -> ClausePattern:
    """Read a clause pattern. Raises `InputError`, saying what is wrong with it."""
    classes = classes or {}
    pieces = _PIECE.findall(re.sub(r"\s*\|\s*", "|", " ".join(text.split())))
    if len(pieces) < 2:
        raise InputError(f"{text!r} needs a subject, or *, and then a verb. {EXAMPLE}")
    introduces_role = pieces[1].lower() in PREPOSITIONS or "=" in pieces[1]
    if nominal := introduces_role and pieces[0][0] not in "*<{":
        trigger, rest, terms, negated = pieces[0], pieces[1:], [], False
    else:
        terms = [_term("subject", pieces[0], classes)]
        negated = pieces[1].lower() == "not" and len(pieces) > 2
        trigger, *rest = pieces[1 + negated :]
        while rest and rest[0].partition("|")[0].lower() in PARTICLES:
            trigger += " " + rest.pop(0)
    if trigger == "*" or "{" in trigger or "<" in trigger:
        raise InputError(f"{text!r} has {trigger} where its verb or noun should be. {EXAMPLE}")
    terms += _arguments(text, rest, [] if nominal else ["object", "complement"], classes)
    triggers = tuple(dict.fromkeys(alternatives(trigger, classes)[0]))
    binding = tuple(term for term in terms if term.words or term.types or term.slot)
    return ClausePattern(triggers, nominal, negated, binding)


def _arguments(text: str, pieces: list[str], roles: list[str], classes: Classes) -> list[Term]:
    """The terms after the trigger. `roles` are those that a bare term can take, in order."""
    terms = []
    remaining = iter(pieces)
    for piece in remaining:
        if piece.lower() in PREPOSITIONS:
            if not (following := next(remaining, "")):
                raise InputError(f"{text!r} ends in {piece!r}. Put a term, or *, after it.")
            terms.append(_term(piece.lower(), following, classes))
            roles = []
        elif "=" in piece:
            role, _, term = piece.partition("=")
            terms.append(_term(role.lower().replace("_", " "), term, classes))
        elif roles:
            terms.append(_term(roles[0], piece, classes))
            roles = roles[1:]
        else:
            raise InputError(f"{text!r} has no place for {piece!r}. {EXAMPLE}")
    return terms


def _term(role: str, text: str, classes: Classes) -> Term:
    slot = ""
    if found := _SLOT.fullmatch(text):
        slot, text = found[1].strip(), found[2] or "*"
    words, types = ([], []) if text.strip() == "*" else alternatives(text, classes)
    return Term(role, frozenset(words), frozenset(types), slot)


def write_words(words: Iterable[str]) -> str:
    """Alternatives as a pattern has them, less any that the syntax can't hold.

    An underscore joins the words of a phrase, and marks a word that is not meant as syntax.
    """
    joined = (word.lower().replace(" ", "_") for word in words)
    return "|".join(word + "_" * (word in RESERVED) for word in joined if _WORD.fullmatch(word))


def write_clause(triggers: Iterable[str], terms: Mapping[str, str], *, noun: bool = False) -> str:
    """The pattern with these verbs, or nouns, and this term for each role."""
    trigger = write_words(triggers)
    stem, _, particle = trigger.rpartition("_")
    if stem and particle in PARTICLES and not noun:
        trigger = f"{stem} {particle}"
    others = dict(terms)
    pieces = [trigger] if noun else [others.pop("subject", "*"), trigger]
    if not noun:
        complement = [others.pop("complement")] if "complement" in others else []
        if complement and trigger == "be":
            pieces += complement
        elif complement or "object" in others or PARTICLES & others.keys():
            pieces += [others.pop("object", "*"), *complement]
    for role, term in others.items():
        pieces.append(
            f"{role} {term}" if role in PREPOSITIONS else f"{role.replace(' ', '_')}={term}"
        )
    return " ".join(pieces)
