"""One name for each actor across articles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from befell.language.coreference.names import initials, name_key
from befell.language.coreference.words import TITLES

DOMINANT = 0.8  # the share of a short name's candidates' articles that its full name must have
TELLING_ACRONYM = 4  # letters that seldom fit a name by chance


class Usage(NamedTuple):
    """How a corpus uses a name, where it is the fullest that an article gives its actor."""

    name: str
    person: bool
    articles: int
    lengths: list[int]  # of the other names for it in those articles


class Actors:
    """The best names of a corpus. `aliases` gives the user's name for each of some names."""

    def __init__(self, usages: Iterable[Usage], aliases: Mapping[str, str]) -> None:
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        fuller: defaultdict[str, Counter[str]] = defaultdict(Counter)
        people: Counter[str] = Counter()
        for usage in usages:
            key = name_key(usage.name)
            spellings[key][usage.name] += usage.articles
            people[key] += usage.articles if usage.person else -usage.articles
            for short in _short_forms(key, usage):
                fuller[short][key] += usage.articles
        self._best = {key: _commonest(counts) for key, counts in spellings.items()}
        for short in sorted(fuller.keys() & spellings.keys()):
            full = _commonest(fuller[short])
            articles = fuller[short][full]
            # Most articles that say "Ford" alone don't mean the few Harrison Fords.
            fits = people[short] >= 0 if people[full] > 0 else self._best[short].isupper()
            if fits and articles >= DOMINANT * fuller[short].total():
                self._best[short] = self._best[full]
        self._aliases = {name_key(alias): name for alias, name in aliases.items()}
        # The user's name for "Obama" is also their name for "Barack Obama".
        for key, name in sorted(self._aliases.items()):
            self._aliases.setdefault(name_key(self._best.get(key, name)), name)

    def rename(self, name: str, named: bool) -> tuple[str, bool]:
        """The best name, and whether it is one: the user's aliases may name a description too."""
        key = name_key(name)
        best = self._best.get(key, name) if named else name
        chosen = self._aliases.get(key) or self._aliases.get(name_key(best))
        return chosen or best, named or bool(chosen)


def _short_forms(key: str, usage: Usage) -> set[str]:
    words = key.split()
    if usage.person:
        return {words[-1]} if len(words) > 1 and words[0] not in TITLES else set()
    return {
        acronym
        for acronym in initials(key)
        if len(acronym) >= TELLING_ACRONYM or (len(acronym) > 2 and len(acronym) in usage.lengths)
    }


def _commonest(counts: Counter[str]) -> str:
    return min(counts, key=lambda name: (-counts[name], -len(name), name))
