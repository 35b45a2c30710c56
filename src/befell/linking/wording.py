"""How alike two triggers are as words."""

import functools
from collections.abc import Sequence

import numpy as np

from befell.bundled import DATA
from befell.language.coreference.words import SPEECH_VERBS
from befell.language.parser.hashing import hash_strings
from befell.language.parser.weights import load_weights
from befell.language.wordnet import hypernyms, supersense, verb_of
from befell.linking.terms import Flags, Floats, Indices
from befell.records.incidents import EventMention
from befell.records.parses import Matrix

Word = tuple[str, str]  # a trigger's verb and its own lemma
RELATIONS = (
    "same_word",
    "same_verb",
    "same_start",
    "synonyms",
    "hyponym",
    "kinship",
    "same_field",
    "paraphrases",
    "listed",
)
FIELDS = ("verb.communication", "verb.stative", "verb.cognition", "noun.event", "noun.act")


class Wording:
    """The distinct triggers of some mentions, so that each pair of them is compared once."""

    def __init__(self, mentions: Sequence[EventMention]) -> None:
        self.words = sorted({_analyse(mention.word) for mention in mentions})
        numbers = {word: number for number, word in enumerate(self.words)}
        self.verbs = np.array([numbers[_analyse(m.word)] for m in mentions], np.intp)
        self.vectors = [_vectors([word[side].split()[0] for word in self.words]) for side in (0, 1)]
        traits = np.array([_traits(word) for word in self.words], np.float32)[self.verbs]
        self.traits = dict(zip(("speech", *FIELDS), traits.T, strict=True))
        self.traits["noun"] = np.array([mention.noun for mention in mentions], np.float32)

    def compare(self, a: Indices, b: Indices) -> dict[str, Floats | Flags]:
        """The features of pairs of mentions."""
        low, high = np.sort([self.verbs[a], self.verbs[b]], axis=0)
        distinct, places = np.unique(low * len(self.words) + high, return_inverse=True)
        ones, others = np.divmod(distinct, len(self.words))
        pairs = zip(ones.tolist(), others.tolist(), strict=True)
        relations = [_relate(self.words[one], self.words[other]) for one, other in pairs]
        columns = np.array(relations, np.float32).reshape(-1, len(RELATIONS)).T
        found = dict(zip(RELATIONS, columns, strict=True))
        for name, vectors in zip(("verb_vectors", "word_vectors"), self.vectors, strict=True):
            cosines = np.einsum("ij,ij->i", vectors[ones], vectors[others])
            found[name] = np.maximum(cosines, found["same_word"])
        return {name: values[places] for name, values in found.items()}


@functools.cache
def _paraphrases() -> dict[str, set[int]]:
    """The numbers of the lines that each word is on."""
    lines: dict[str, set[int]] = {}
    for number, line in enumerate((DATA / "paraphrases.txt").read_text("utf-8").splitlines()[1:]):
        for word in line.split():
            lines.setdefault(word.replace("_", " "), set()).add(number)
    return lines


@functools.lru_cache(maxsize=1 << 14)
def _analyse(trigger: str) -> Word:
    """A trigger's verb and lemma, from its spelling alone, as the tagger misreads headlines."""
    word, _, particle = trigger.lower().partition(" ")
    lemma = word if word in _paraphrases() else _base(word, "VERB") or _base(word, "NOUN") or word
    verb = verb_of(lemma) or (lemma.endswith("ing") and _base(lemma, "VERB")) or lemma
    return (f"{verb} {particle}" if particle else verb), lemma


def _base(word: str, pos: str) -> str:
    """The form under which WordNet lists a word, or ""."""
    tables, name = load_weights().rules["lemmas"], pos.lower()
    regular = [word[: -len(old)] + new for old, new in tables["rules"][name] if word.endswith(old)]
    forms = [*tables["exc"][name].get(word, ()), word, *regular]
    return next((form for form in forms if supersense(form, pos)), "")


def _vectors(words: list[str]) -> Matrix:
    """The parser's vectors at unit length, and zeros for a word that has none."""
    weights, keys = load_weights(), hash_strings(words)
    places = np.searchsorted(weights.vector_keys, keys) % len(weights.vector_keys)
    vectors = weights.vectors[weights.vector_rows[places]]
    known = weights.vector_keys[places] == keys
    unit: Matrix = vectors * (known / (np.linalg.norm(vectors, axis=1) + 1e-6))[:, None]
    return unit


@functools.lru_cache(maxsize=1 << 14)
def _senses(word: Word) -> tuple[frozenset[str], str]:
    """The names above a trigger in WordNet, and its field."""
    verb, lemma = word
    field = supersense(verb, "VERB") or supersense(lemma, "VERB") or supersense(lemma, "NOUN")
    pos = "VERB" if field.startswith("verb") else "NOUN"
    return hypernyms(verb if supersense(verb, pos) else lemma, pos), field


def _lines(word: Word) -> set[int]:
    lines = _paraphrases()
    return (
        (" " in word[0] and lines.get(word[0])) or lines.get(word[1]) or lines.get(word[0], set())
    )


def _traits(word: Word) -> list[bool]:
    return [word[0] in SPEECH_VERBS, *(_senses(word)[1] == field for field in FIELDS)]


@functools.lru_cache(maxsize=1 << 16)
def _relate(one: Word, other: Word) -> tuple[float, ...]:
    (ours, our_field), (theirs, their_field) = _senses(one), _senses(other)
    our_lines, their_lines = _lines(one), _lines(other)
    below, above = not ours.isdisjoint(other), not theirs.isdisjoint(one)
    return (
        one[1] == other[1],
        one[0] == other[0] or one[1] == other[1],
        one[0][:4] == other[0][:4] or one[1][:4] == other[1][:4],
        below and above,
        below or above,
        len(ours & theirs) / len(ours | theirs),
        our_field == their_field != "",
        bool(our_lines & their_lines),
        bool(our_lines and their_lines),
    )
