"""Find the noun phrases of a parse, and type each by its own words."""

import functools
import json

from befell.bundled import DATA
from befell.language.coreference.chains import Draft
from befell.language.coreference.names import speaks
from befell.language.coreference.words import (
    COMPANY_NOUNS,
    COMPANY_SUFFIXES,
    DESIGNATORS,
    GENDERS,
    HONORIFICS,
    HUMAN_PRONOUNS,
    NAME_TYPES,
    NUMERIC_TYPES,
    PLURAL_NOUNS,
    TITLES,
)
from befell.language.wordnet import noun_types, supersense
from befell.records.parses import Parse

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
NEVER_NOMINAL = frozenset({"VERB", "AUX", "ADP", "ADV", "PUNCT", "PART", "SCONJ", "CCONJ"})
ARGUMENTS = frozenset({"nsubj", "nsubjpass", "dobj", "pobj", "dative", "attr", "poss"})
MODIFIERS = frozenset({"compound", "amod", "nummod", "nmod", "quantmod", "det", "predet"})
PREMODIFIERS = MODIFIERS | {"poss"}
NO_MENTION = MODIFIERS | {"expl", "punct", "case", "mark"}
PLURAL_TAGS = ("NNS", "NNPS")


def find_mentions(parse: Parse) -> list[Draft]:
    """Every name, and every other noun, pronoun or number that heads a phrase, by head."""
    pos, deps, heads = parse.pos, parse.deps, parse.heads
    found: dict[int, Draft] = {}
    inside = set()
    for tokens in parse.names:
        if parse.labels[tokens.start] in NAME_TYPES and (name := _recognised_name(parse, tokens)):
            found[name.head] = name
            core = range(name.core_first, name.core_stop)
            inside.update([token for token in core if heads[token] in core])
    for token, (kind, dep) in enumerate(zip(pos, deps, strict=True)):
        if kind in NOMINAL:
            if dep in NO_MENTION and not (kind == "PROPN" and _is_stray_name(parse, token)):
                continue
        elif dep not in ARGUMENTS or kind in NEVER_NOMINAL:
            continue
        if token not in found and token not in inside and parse.words[token] != "-":
            found[token] = _phrase(parse, token)
    return [found[token] for token in sorted(found)]


def _is_stray_name(parse: Parse, token: int) -> bool:
    """Whether a modifier ends a name that the recogniser missed, as in "FMLN guerrillas"."""
    return (
        parse.pos[parse.heads[token]] == "NOUN"
        and not parse.labels[token]
        and parse.words[token] != parse.lowers[token]
        and not supersense(parse.lemmas[token], "NOUN")
    )


def _phrase_start(parse: Parse, head: int) -> int:
    for child in parse.children[head]:
        if child > head:
            break
        if parse.deps[child] in PREMODIFIERS:
            return parse.lefts[child]
    return head


def _phrase(parse: Parse, head: int) -> Draft:
    """The mention at a word that the entity recogniser didn't take for a name."""
    pos, lower = parse.pos[head], parse.lowers[head]
    first = _phrase_start(parse, head)
    if pos in ("PRON", "DET"):
        types: tuple[str, ...] = ("person",) if lower in HUMAN_PRONOUNS else ()
        draft = Draft(first, head + 1, head, head, head + 1, "pronoun", lower, types, False)
        return draft.start_chain(GENDERS.get(lower, ""))
    numeric = NUMERIC_TYPES.get(parse.labels[head])
    if pos == "NUM":
        types = numeric or ("number",)
        draft = Draft(first, head + 1, head, head, head + 1, "number", lower, types, lower != "one")
        return draft.start_chain("")
    lemma = parse.lemmas[head].lower()
    types = numeric or noun_types(lemma)
    plural = parse.tags[head] in PLURAL_TAGS or lower in PLURAL_NOUNS
    # The recogniser takes "Winter said" for a date.
    if pos == "PROPN" and parse.words[head] != lower and (not numeric or speaks(parse, head)):
        start = head
        while start > first and parse.pos[start - 1] == "PROPN" and not parse.labels[start - 1]:
            start -= 1
        # "The Prime Minister" is a noun for all its capitals.
        if lower not in TITLES and (start < head or not types or (first == head and not plural)):
            return _name(parse, start, head + 1, head, types[:1] if "group" in types else ())
    draft = Draft(first, head + 1, head, head, head + 1, "noun", lemma, types, plural)
    return draft.start_chain(GENDERS.get(lemma, "") if types[:1] == ("person",) else "")


def _recognised_name(parse: Parse, tokens: range) -> Draft | None:
    """The mention for a recognised name, unless it is only an adjective."""
    first = tokens.start
    stop = next((token for token in tokens if parse.words[token] in ("(", "[", "<")), tokens.stop)
    while first < stop and (parse.lowers[first] == "the" or parse.pos[first] == "PUNCT"):
        first += 1
    while first < stop and (parse.tags[stop - 1] == "POS" or parse.pos[stop - 1] == "PUNCT"):
        stop -= 1
    heads = parse.heads
    for head in range(stop - 1, first - 1, -1):
        if heads[head] == head or not first <= heads[head] < stop:
            break
    else:
        return None
    label = parse.labels[head]
    if label in ("NORP", "LANGUAGE") and parse.deps[head] not in ARGUMENTS:
        if parse.tags[head] not in PLURAL_TAGS:
            return None
    elif stop - first == 1 and parse.tags[head] in ("NNS", "PRP", "PRP$"):
        common = parse.pos[head] == "PRON" or noun_types(parse.lemmas[head])
        return None if common else _name(parse, first, stop, head, NAME_TYPES[label])
    return _name(parse, first, stop, head, NAME_TYPES[label])


def _name(parse: Parse, first: int, stop: int, head: int, types: tuple[str, ...]) -> Draft:
    """A name's mention. A title or a company's suffix overrules the recogniser's type."""
    lowers = parse.lowers
    start = min(_phrase_start(parse, head), first)
    if types[:1] in ((), ("person",)):
        while first < head and lowers[first].rstrip(".") in TITLES:
            first += 1
    last = lowers[stop - 1].replace(".", "")
    before = lowers[first - 1].rstrip(".") if start < first else ""
    titles: tuple[str, ...] = ()
    gender = ""
    if last in COMPANY_SUFFIXES and stop - first > 1:
        types, titles = ("organization", "business"), tuple(sorted(COMPANY_NOUNS))
    elif last in DESIGNATORS and stop - first > 1 and before not in HONORIFICS:
        types, titles = DESIGNATORS[last], (last,)
    elif before in TITLES or types == ("person",):
        types = ("person",)
        given = _given_names().get(lowers[first], "") if stop - first > 1 else ""
        gender = GENDERS.get(before) or given
        if before not in HONORIFICS and noun_types(before)[:1] == types:
            types, titles = noun_types(before), (before,)
    elif stop - first > 1 and (common := noun_types(lowers[head])):
        titles = (lowers[head],)
        types = types or common[:1]
    elif not types and stop - first > 1 and lowers[first] in _given_names():
        types, gender = ("person",), _given_names()[lowers[first]]
    word = parse.words[first] if stop - first == 1 else _spelling(parse, first, stop)
    plural = parse.tags[head] in PLURAL_TAGS and (parse.labels[head] == "NORP" or not types)
    draft = Draft(start, stop, head, first, stop, "name", word, types, plural, titles)
    return draft.start_chain(gender)


@functools.cache
def _given_names() -> dict[str, str]:
    """Genders by given name, from `scripts/build_genders.py`."""
    table = json.loads((DATA / "genders.json").read_text(encoding="utf-8"))
    return {name: gender for gender, names in table.items() for name in names.split()}


def _spelling(parse: Parse, first: int, stop: int) -> str:
    """Tokens as written, but truecased and with single spaces."""
    words, starts, ends = parse.words, parse.starts, parse.ends
    return words[first] + "".join(
        [" " * (starts[i] > ends[i - 1]) + words[i] for i in range(first + 1, stop)]
    )
