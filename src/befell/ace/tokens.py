"""A document as arrays, so that the features of all its examples are gathered at once.

Every array has one more entry than there are tokens. It stands for "no such token": its hashes are
0 and its links lead back to it, so `lemma[object[preposition[tokens]]]` never needs a check.
"""

import functools
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from befell.ace.features import Indices
from befell.ace.meanings import STEP, load_meanings
from befell.language.parser.hashing import Hashes, hash_strings
from befell.language.spans import head_token
from befell.language.wordnet import noun_types, supersense, verb_of
from befell.records.entities import Mention
from befell.records.layers import Layers
from befell.records.parses import Matrix, Parse

Flags = NDArray[np.bool_]

# The dependents that a token links to, and the labels of each. Of several, it links to the first.
LINKS = {
    "subject": "nsubj nsubjpass csubj",
    "object": "dobj pobj pcomp attr",
    "preposition": "prep agent dative",
    "particle": "prt",
    "determiner": "det poss",
    "auxiliary": "aux",
    "passive": "auxpass",
    "negation": "neg",
    "marker": "mark",
    "modifier": "amod compound nmod",
    "number": "nummod",
    "adverb": "advmod npadvmod",
    "conjunct": "conj",
    "apposition": "appos",
    "complement": "xcomp ccomp oprd acomp",
    "relative": "relcl acl",
}
LINK_OF = {dep: link for link, deps in enumerate(LINKS.values()) for dep in deps.split()}
HOLDINGS = frozenset(["stake", "share", "interest", "holding", "invest", "investment", "role"])
CONTENT = frozenset(["NOUN", "VERB", "ADJ"])


class Tokens:
    """The hashes of each token's words and labels, and its links to other tokens."""

    def __init__(self, layers: Layers) -> None:
        parse = self.parse = layers.parse
        self.vectors, self.entities = layers.vectors, layers.entities
        self.clauses = {clause.head: clause for clause in layers.clauses}
        self.times = {head_token(parse, time.start, time.end): time for time in layers.times}
        self.none = len(parse.words)
        self._hash_words()
        self._link_sentences()
        self._link_dependents()
        self._link_clauses()

    def _hash_words(self) -> None:
        parse = self.parse
        labels, types = parse.labels.copy(), parse.labels.copy()
        self.entity = np.full(self.none + 1, -1)
        for mention in self.entities.mentions:
            self.entity[mention.head] = mention.cluster
            if mention.types:
                types[mention.head] = mention.types[0]
                if mention.types == ("organization",) and _is_town(parse, mention):
                    labels[mention.head], types[mention.head] = "GPE", "location"
        for head, time in self.times.items():
            types[head] = time.type
        columns = [parse.lowers, parse.lemmas, parse.tags, parse.pos, parse.deps, labels]
        senses = list(map(_sense, parse.lemmas, parse.pos))
        columns += [types, [stem for stem, _ in senses], [sense for _, sense in senses]]
        hashes = np.zeros((len(columns), self.none + 1), np.uint64)
        for row, column in zip(hashes, columns, strict=True):
            row[:-1] = hash_strings(column)
        self.word, self.lemma, self.tag, self.pos, self.dep, self.label, self.type = hashes[:-2]
        self.stem, self.sense = hashes[-2:]
        self.content = self.among(self.pos, CONTENT)
        self.row = load_meanings().words.find(self.word)

    def _link_sentences(self) -> None:
        parse = self.parse
        self.sentence = np.array([*parse.sentence_of, len(parse.sentences)])
        self.edges = np.array([*(tokens.start for tokens in parse.sentences), self.none, self.none])
        self.prose = np.array([*parse.prose, False])[self.sentence]
        every = np.arange(self.none + 1)
        self.before, self.after = self.window(every, np.array([-1, 1])).T
        self.head = np.array([*parse.heads, self.none])
        self.head[self.head == every] = self.none

    def _link_dependents(self) -> None:
        kinds = np.fromiter(map(LINK_OF.get, self.parse.deps, repeat(len(LINKS))), np.intp)
        links = np.full((len(LINKS) + 1, self.none + 1), self.none)
        np.minimum.at(links, (kinds, self.head[:-1]), np.arange(self.none))
        links[:, -1] = self.none
        self.dependents = links[:-1]
        self.subject, self.object, self.preposition, self.particle = links[:4]
        self.determiner, self.auxiliary, self.passive, self.negation = links[4:8]
        self.marker, self.modifier, self.number, self.adverb = links[8:12]
        self.conjunct, self.apposition, self.complement, self.relative = links[12:16]
        prepositions = np.flatnonzero(kinds == LINK_OF["prep"])
        last = np.full(self.none + 1, -1)
        np.maximum.at(last, self.head[prepositions], prepositions)
        self.last_preposition = np.where(last > self.preposition, last, self.none)
        # The nearest ancestor that says more than a preposition does.
        self.governor = np.where(
            self.among(self.pos, frozenset(["ADP"]))[self.head], self.head[self.head], self.head
        )

    def _link_clauses(self) -> None:
        """Who acts and who is acted on, through passives, relatives and control."""
        self.actor, self.undergoer = self.subject.copy(), self.object.copy()
        for head, clause in self.clauses.items():
            passive = clause.form == "passive"
            if passive:
                self.actor[head] = self.none
            for argument in clause.arguments:
                filler = argument.members[0] if argument.members else argument.head
                if argument.role == ("by" if passive else "subject"):
                    self.actor[head] = filler
                elif argument.role == ("subject" if passive else "object"):
                    self.undergoer[head] = filler

    def among(self, column: Hashes, strings: frozenset[str]) -> Flags:
        """Where a column holds one of a few strings."""
        found: Flags = (column == _hash_set(strings)).any(axis=0)
        return found

    def window(self, tokens: Indices, offsets: Indices) -> Indices:
        """For each token, those at these distances from it in its sentence."""
        near = tokens[:, None] + offsets
        sentence = self.sentence[tokens, None]
        inside = (self.edges[sentence] <= near) & (near < self.edges[sentence + 1])
        return np.where(inside, near, self.none)

    def in_context(self, tokens: Indices) -> Matrix:
        """What the parser's two encoders made of the tokens."""
        return np.concatenate([self.vectors.syntax[tokens], self.vectors.naming[tokens]], axis=1)

    def meaning(self, tokens: Indices) -> Matrix:
        """The tokens' word vectors, and zeros where there is none."""
        return load_meanings().table[self.row[tokens]] * STEP

    def topic(self, tokens: Indices) -> Matrix:
        """For each token, the scaled sum of the vectors of its sentence's content words."""
        words = np.flatnonzero(self.content)
        sentences, firsts, sizes = np.unique(
            self.sentence[words], return_index=True, return_counts=True
        )
        topics = np.zeros((len(self.edges), load_meanings().table.shape[1]), np.float32)
        topics[sentences] = np.add.reduceat(self.meaning(words), firsts) / sizes[:, None] ** 0.75
        return topics.take(self.sentence[tokens], axis=0)


def _is_town(parse: Parse, mention: Mention) -> bool:
    """Whether a name taken for an organization's is a place's: "arrested in Durban"."""
    preposition = parse.heads[mention.head]
    return (
        mention.first == mention.head == preposition + 1
        and parse.lowers[preposition] in ("in", "near")
        and mention.word.istitle()
        and parse.lemmas[parse.heads[preposition]] not in HOLDINGS
        and noun_types(mention.word)[:1] in ((), ("location",))
    )


@functools.cache
def _hash_set(strings: frozenset[str]) -> Hashes:
    return hash_strings(sorted(strings))[:, None]


@functools.lru_cache(maxsize=1 << 16)
def _sense(lemma: str, pos: str) -> tuple[str, str]:
    """A word's stem, which for an event noun is its verb, and its class in WordNet."""
    stem = verb_of(lemma.lower()) if pos in ("NOUN", "PROPN") else None
    return stem or lemma.lower(), supersense(lemma, pos) if pos in ("NOUN", "VERB") else pos
