"""Parts of speech and lemmas from tags, by the model's attribute rules and lemma tables."""

import functools
import re
from typing import NamedTuple

from befell.records.documents import Json

CAPACITY = 500_000  # analyses remembered
UNINFLECTED = {"VerbForm=Inf", "Degree=Pos"}


class Analysis(NamedTuple):
    """What the rules say of a word with a given tag and dependency."""

    pos: str
    lemma: str
    opens: tuple[int, ...]  # the two-token rules whose first token this could be


class Morphology:
    """spaCy's attribute ruler and rule lemmatiser, worked out once for each kind of token."""

    def __init__(self, rules: Json) -> None:
        patterns = [
            (tokens, rule["attrs"], rule["index"])
            for rule in rules["attributes"]
            for tokens in rule["patterns"]
        ]
        self._singles = [(tokens[0], attrs) for tokens, attrs, _ in patterns if len(tokens) == 1]
        self._pairs = [pattern for pattern in patterns if len(pattern[0]) == 2]
        wanted = [
            token["LOWER"] for tokens, _, _ in patterns for token in tokens if "LOWER" in token
        ]
        self._named = re.compile("|".join(map(_as_expression, wanted))).fullmatch
        self._tables = rules["lemmas"]
        self._index = functools.cache(lambda name: set(self._tables["index"][name] or ()))
        self._attributes = functools.cache(self._match)
        self._memo: dict[tuple[str, str, str], Analysis] = {}

    def analyse(
        self, words: list[str], tags: list[str], deps: list[str]
    ) -> tuple[list[str], list[str]]:
        """The parts of speech and the lemmas of one passage or more."""
        if len(self._memo) > CAPACITY:
            self._memo.clear()
        known = self._memo.get
        tokens = list(zip(words, tags, deps, strict=True))
        found = [known(token) or self._analyse(*token) for token in tokens]
        pos = [analysis.pos for analysis in found]
        lemmas = [analysis.lemma for analysis in found]
        for i in [i for i, analysis in enumerate(found[:-1]) if analysis.opens]:
            for number in found[i].opens:
                (_, second), attrs, offset = self._pairs[number]
                if _matches(second, words[i + 1].lower(), tags[i + 1], deps[i + 1]):
                    pos[i + offset] = attrs.get("POS", pos[i + offset])
                    lemmas[i + offset] = attrs.get("LEMMA", lemmas[i + offset])
        return pos, lemmas

    def _analyse(self, word: str, tag: str, dep: str) -> Analysis:
        lower = word.lower()
        pos, lemma, base, opens = self._attributes(lower if self._named(lower) else "", tag, dep)
        lemma = lemma or (lower if base else self._lemmatise(word, pos.lower()))
        analysis = self._memo[word, tag, dep] = Analysis(pos, lemma, opens)
        return analysis

    def _match(self, lower: str, tag: str, dep: str) -> tuple[str, str, bool, tuple[int, ...]]:
        attrs: dict[str, str] = {}
        for pattern, more in self._singles:
            if pattern.get("TAG", tag) == tag or not isinstance(pattern["TAG"], str):
                attrs |= more if _matches(pattern, lower, tag, dep) else {}
        pos, features = attrs.get("POS", ""), attrs.get("MORPH", "")
        base = (
            not UNINFLECTED.isdisjoint(features.split("|"))
            or (pos == "NOUN" and "Number=Sing" in features)
            or (
                pos == "VERB"
                and {"VerbForm=Fin", "Tense=Pres"} <= set(features.split("|"))
                and "Number=" not in features
            )
        )
        opens = tuple(
            number
            for number, (tokens, _, _) in enumerate(self._pairs)
            if _matches(tokens[0], lower, tag, dep)
        )
        return pos, attrs.get("LEMMA", ""), base, opens

    def _lemmatise(self, word: str, pos: str) -> str:
        lower = word.lower()
        if pos not in self._tables["rules"]:
            return word if pos == "propn" else lower
        forms = [
            form
            for old, new in self._tables["rules"][pos] or ()
            if lower.endswith(old) and (form := lower.removesuffix(old) + new)
        ]
        listed = [form for form in forms if form in self._index(pos)]
        listed += [form for form in forms if not form.isalpha()]
        irregular = (self._tables["exc"][pos] or {}).get(lower, ())
        return next(iter([f for f in irregular if f not in listed][::-1] + listed + forms), word)


def _as_expression(wanted: str | Json) -> str:
    if isinstance(wanted, str):
        return re.escape(wanted)
    return wanted.get("REGEX") or "|".join(map(re.escape, wanted["IN"]))


def _matches(pattern: Json, lower: str, tag: str, dep: str) -> bool:
    token = {"LOWER": lower, "TAG": tag, "DEP": dep, "IS_SPACE": False}
    return all(_satisfies(token[name], wanted) for name, wanted in pattern.items())


def _satisfies(value: object, wanted: object) -> bool:
    if not isinstance(wanted, dict):
        return value == wanted
    if "REGEX" in wanted:
        return re.search(wanted["REGEX"], str(value)) is not None
    return value in wanted["IN"] if "IN" in wanted else value not in wanted["NOT_IN"]
