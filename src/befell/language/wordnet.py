"""What WordNet 3.0 says of a noun or a verb, in its usual senses.

`pos` is "NOUN" or "VERB"; any other has no senses. Lemmas may be in any case, and a verb may have
its particle ("step down"). `scripts/build_wordnet.py` makes the table.
"""

import bisect
import functools
import gzip
from typing import NamedTuple

from befell.bundled import DATA

# Section 3.1 of the Rel-grams paper.
SEMANTIC_TYPES = (
    *("person", "organization", "location", "time_unit", "number", "amount", "group", "business"),
    *("executive", "leader", "effect", "activity", "game", "sport", "device", "equipment"),
    *("structure", "building", "substance", "nutrient", "drug", "illness", "organ", "animal"),
    *("bird", "fish", "art", "book", "publication"),
)
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food
group location motive object person phenomenon plant possession process quantity relation shape
state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation
emotion motion perception possession social stative weather"""
# The lexicographer files, by number.
SUPERSENSES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
)
_PREFIXES = {"NOUN": "n", "VERB": "v"}
_remembered = functools.lru_cache(maxsize=1 << 16)


class _Entry(NamedTuple):
    synsets: tuple[int, ...] = ()
    types: tuple[str, ...] = ()
    verb: str = ""


@_remembered
def noun_types(lemma: str) -> tuple[str, ...]:
    """A noun's semantic types, the likeliest first."""
    return _entry(lemma, "NOUN").types


@_remembered
def hypernyms(lemma: str, pos: str) -> frozenset[str]:
    """The word itself, its synonyms and the names of all their ancestors, in lower case."""
    return frozenset([lemma.lower()]).union(*map(_names_above, _entry(lemma, pos).synsets))


@_remembered
def supersense(lemma: str, pos: str) -> str:
    """The lexicographer file of the first sense, such as "noun.person", or ""."""
    synsets = _entry(lemma, pos).synsets
    return SUPERSENSES[int(_synset(synsets[0])[0])] if synsets else ""


@_remembered
def verb_of(noun: str) -> str | None:
    """The verb of a noun that names an event: "resign" for "resignation"."""
    return _entry(noun, "NOUN").verb or None


@_remembered
def _names_above(synset: int) -> frozenset[str]:
    _, parents, names = _synset(synset)
    own = frozenset(name.replace("_", " ") for name in names.split())
    return own.union(*(_names_above(int(parent)) for parent in parents.split()))


def _synset(number: int) -> list[str]:
    """A synset's lexicographer file, parents and names."""
    return _table()[1][number].split("\t")


def _entry(lemma: str, pos: str) -> _Entry:
    words = _table()[0]
    key = f"{_PREFIXES.get(pos)} {lemma.lower().replace(' ', '_')}\t"
    line = words[min(bisect.bisect_left(words, key), len(words) - 1)]
    if not line.startswith(key):
        return _Entry()
    synsets, types, verb = line.split("\t")[-3:]
    return _Entry(tuple(map(int, synsets.split())), tuple(types.split()), verb.replace("_", " "))


@functools.cache
def _table() -> tuple[list[str], list[str]]:
    """The sorted lines of words, and the lines of synsets. Each is split only when needed."""
    text = gzip.decompress((DATA / "wordnet.txt.gz").read_bytes()).decode()
    words, _, synsets = text.partition("\n\n")
    return words.split("\n"), synsets.split("\n")
