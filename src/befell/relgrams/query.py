"""Find the stored tuples that a typed one means, and ever wider sets to back off to."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from befell.errors import InputError
from befell.language.wordnet import SEMANTIC_TYPES, noun_types
from befell.relgrams.inflections import IRREGULAR, stems

ANY = "*"
VERB_PATTERN = re.compile(r"^(not )?(?:be )?(\S+).*")
VERB = rf"regexp_replace(rel, '{VERB_PATTERN.pattern}', '\1\2')"
MOST_WORDS = 6  # of a relation
NEGATIONS = frozenset({"not", "never"})
MODALS = frozenset({"will", "would", "can", "could", "may", "might", "must", "should", "to"})
TYPE_ALIASES = {"per": "person", "org": "organization", "organisation": "organization"} | {
    "loc": "location",
    "time": "time_unit",
}


class Stored(NamedTuple):
    """A row of the tuples table."""

    id: int
    arg1: str
    rel: str
    arg2: str
    occurrences: int


class Level(NamedTuple):
    """A pattern, in which `*` is anything, and the tuples that it covers."""

    pattern: tuple[str, str, str]
    exact: bool  # it is what was typed
    tuples: list[Stored]

    @property
    def occurrences(self) -> int:
        """The count of all its tuples."""
        return sum(row.occurrences for row in self.tuples)


def back_off(db: DuckDBPyConnection, arg1: str, relation: str, arg2: str) -> Iterator[Level]:
    """The tuple itself, then with types for words, and then with fewer arguments.

    Letter case and inflection don't matter. Levels that cover nothing are left out, and a negated
    relation never backs off to a positive one.
    """
    firsts, seconds = argument_forms(arg1), argument_forms(arg2)
    relations = relation_forms(relation)
    named = _select(db, "rel IN (SELECT unnest($1))", relations)
    tried = set()
    for one, other in _widenings(firsts, seconds):
        covered = [row for row in named if _fits(row.arg1, one) and _fits(row.arg2, other)]
        if covered:
            best = max(covered, key=lambda row: row.occurrences)
            pattern = best.arg1 if one else ANY, best.rel, best.arg2 if other else ANY
            exact = (one, other) == (firsts, seconds)
            if pattern not in tried:
                tried.add(pattern)
                yield Level(pattern, exact, [row for row in covered if _is_under(row, pattern)])


def verb_level(db: DuckDBPyConnection, relation: str) -> Iterator[Level]:
    """The last resort, if any tuple has the verb: it, in either voice and with any preposition."""
    verbs = sorted({_verb_of(form) for form in relation_forms(relation)})
    kin = _select(db, f"{VERB} IN (SELECT unnest($1))", verbs)
    if kin:
        verb = _verb_of(max(kin, key=lambda row: row.occurrences).rel)
        covered = [row for row in kin if _verb_of(row.rel) == verb]
        yield Level((ANY, f"{verb} {ANY}", ANY), False, covered)


def argument_forms(argument: str) -> list[str]:
    """What a typed argument may be stored as, in lower case. None at all stands for `*`."""
    words = argument.lower().split()
    typed = " ".join(words)
    if typed in ("", ANY):
        return []
    if typed.startswith("<") and typed.endswith(">"):
        name = "_".join(typed[1:-1].split())
        name = TYPE_ALIASES.get(name, name)
        if name not in SEMANTIC_TYPES:
            types = ", ".join(sorted(SEMANTIC_TYPES))
            raise InputError(f"{argument} isn't a semantic type. The types are {types}.")
        return [f"<{name}>"]
    return [typed, typed.removeprefix("the "), *stems(words[-1])]


def relation_forms(relation: str) -> list[str]:
    """What a typed relation may be stored as: "be convict of" for "has been convicted of"."""
    spaced = relation.lower().replace("’", "'").replace("won't", "not").replace("can't", "not")
    words = spaced.replace("n't", " not").split()
    negation = "not " if NEGATIONS.intersection(words) else ""
    words = [word for word in words if word not in NEGATIONS]
    while len(words) > 1 and _is_auxiliary(words[0], words[1]):
        del words[0]
    if not 0 < len(words) <= MOST_WORDS:
        raise InputError(
            f"{relation!r} isn't a relation. Give a verb with any preposition, in at most "
            f'{MOST_WORDS} words, such as "be convict of".'
        )
    forms = [" ".join(choice) for choice in product(*map(stems, words))]
    if words[0].endswith("ed") or IRREGULAR.get(words[0], "be") != "be":
        forms += [f"be {form}" for form in forms]  # "convicted of", as Table 3 writes it
    elif IRREGULAR.get(words[0], words[0]) == "be" and words[1:2] and words[1].endswith("ing"):
        forms += [form.partition(" ")[2] for form in forms]
    return [negation + form for form in forms]


def _is_auxiliary(word: str, following: str) -> bool:
    stem = IRREGULAR.get(word, word)
    if stem in ("have", "be"):
        inflected = following.endswith("ed") or following in IRREGULAR
        return following == "being" or (stem == "have" and inflected)
    return word in MODALS or (stem == "do" and word != "do")


def _widenings(firsts: list[str], seconds: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    yield firsts, seconds
    first_types, second_types = _type_forms(firsts), _type_forms(seconds)
    yield from ((first_types, seconds), (firsts, second_types), (first_types, second_types))
    yield from (([], seconds), (firsts, []), ([], second_types), (first_types, []), ([], []))


def _type_forms(forms: list[str]) -> list[str]:
    """The likeliest type of a word, or else the word."""
    return [f"<{name}>" for form in forms for name in noun_types(form)][:1] or forms


def _fits(stored: str, forms: list[str]) -> bool:
    return not forms or stored.lower() in forms


def _is_under(row: Stored, pattern: tuple[str, str, str]) -> bool:
    return all(wanted in (ANY, part) for wanted, part in zip(pattern, row[1:4], strict=True))


def _verb_of(rel: str) -> str:
    """A relation's negation and first word after any "be". `VERB` is the same in SQL."""
    return VERB_PATTERN.sub(r"\1\2", rel)


def _select(db: DuckDBPyConnection, condition: str, values: list[str]) -> list[Stored]:
    query = f"SELECT id, arg1, rel, arg2, count FROM stored.tuples WHERE {condition} ORDER BY id"
    return list(map(Stored._make, db.execute(query, [values]).fetchall()))
