"""Ahn's first stage: which words are triggers, and of what type."""

from typing import NamedTuple

import numpy as np

from befell.ace.features import Examples, Index, Indices, make_examples
from befell.ace.network import Network
from befell.ace.tokens import Flags, Tokens
from befell.language.parser.hashing import Hashes, hash_strings

NEAR = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
FAR = np.array([*range(-14, 0), *range(1, 15)])
TEMPLATES = """
lemma+pos lemma+dep word+tag stem+particle stem+particle+preposition stem+preposition
lemma+before lemma+after lemma+before+before2 lemma+after+after2 lemma+tag_before lemma+tag_after
lemma+governor+dep lemma+head lemma+modifier lemma+determiner lemma+passive lemma+marker
stem+actor stem+undergoer stem+actor_type stem+undergoer_type stem+undergoer_sense
stem+actor_sense stem+undergoer_label stem+actor_type+undergoer_type
stem+preposition+oblique stem+preposition+oblique_type stem+preposition+oblique_sense
stem+last_preposition+last_type stem+complement stem+complement_dep stem+conjunct stem+adverb
lemma+governor_sense+dep lemma+modifier_type sense+preposition+oblique_type sense+undergoer
sense+undergoer_type+passive tag+dep preposition+oblique dep+governor particle+preposition
"""


class Lexicon(NamedTuple):
    """Ahn's binary classifier, made cheap: the words that could be triggers."""

    words: Index  # of stems and of lower-case forms
    neighbours: Flags  # by row of the word vectors


class Triggers(NamedTuple):
    """A document's triggers, in text order."""

    tokens: Indices
    types: Indices  # positions in the model's list
    names: Hashes  # of the types, which unlike positions mean the same to every model


def find_candidates(tokens: Tokens, lexicon: Lexicon) -> Indices:
    """The tokens of the prose that could be triggers."""
    known = (lexicon.words.find(tokens.stem) >= 0) | (lexicon.words.find(tokens.word) >= 0)
    return np.flatnonzero((known | lexicon.neighbours[tokens.row] & tokens.content) & tokens.prose)


def find_triggers(
    tokens: Tokens, lexicon: Lexicon, network: Network, names: list[str]
) -> tuple[Triggers, list[float]]:
    """The triggers, and the probability of each. The network's last class is "no trigger"."""
    candidates = find_candidates(tokens, lexicon)
    shares = network.predict(trigger_examples(tokens, candidates))[0][:, :-1]
    types, confidences = shares.argmax(axis=1), shares.max(axis=1)
    kept = (shares >= network.cutoff)[np.arange(len(types)), types]
    # Two neighbours of one type are one event: "shooting rampage".
    twins = (np.diff(candidates) == 1) & (np.diff(types) == 0) & kept[1:] & kept[:-1]
    first = np.flatnonzero(twins)
    kept[first + (confidences[first] > confidences[first + 1])] = False
    return Triggers(candidates[kept], types[kept], hash_strings(names)[types[kept]]), confidences[
        kept
    ].tolist()


def trigger_examples(t: Tokens, at: Indices) -> Examples:
    """The lecture's lexical, WordNet, context, dependency and entity features of these tokens."""
    before, after, governor = t.before[at], t.after[at], t.governor[at]
    actor, undergoer, preposition = t.actor[at], t.undergoer[at], t.preposition[at]
    oblique, last = t.object[preposition], t.last_preposition[at]
    stems = t.stem[at]
    atoms = {
        "word": t.word[at],
        "lemma": t.lemma[at],
        "stem": stems,
        "tag": t.tag[at],
        "pos": t.pos[at],
        "dep": t.dep[at],
        "label": t.label[at],
        "sense": t.sense[at],
        "before": t.word[before],
        "before2": t.word[t.before[before]],
        "after": t.word[after],
        "after2": t.word[t.after[after]],
        "tag_before": t.tag[before],
        "tag_after": t.tag[after],
        "head": t.lemma[t.head[at]],
        "governor": t.lemma[governor],
        "governor_sense": t.sense[governor],
        "particle": t.word[t.particle[at]],
        "passive": t.passive[at] != t.none,
        "marker": t.word[t.marker[at]],
        "determiner": t.word[t.determiner[at]],
        "modifier": t.lemma[t.modifier[at]],
        "modifier_type": t.type[t.modifier[at]],
        "adverb": t.word[t.adverb[at]],
        "conjunct": t.lemma[t.conjunct[at]],
        "complement": t.lemma[t.complement[at]],
        "complement_dep": t.dep[t.complement[at]],
        "actor": t.lemma[actor],
        "actor_type": t.type[actor],
        "actor_sense": t.sense[actor],
        "undergoer": t.lemma[undergoer],
        "undergoer_type": t.type[undergoer],
        "undergoer_sense": t.sense[undergoer],
        "undergoer_label": t.label[undergoer],
        "preposition": t.word[preposition],
        "oblique": t.lemma[oblique],
        "oblique_type": t.type[oblique],
        "oblique_sense": t.sense[oblique],
        "last_preposition": t.word[last],
        "last_type": t.type[t.object[last]],
    }
    near, far = t.window(at, NEAR), t.window(at, FAR)
    bags: dict[str, Hashes] = {
        "content": (t.lemma * t.content)[far],
        "near with stem": t.lemma[near] * (stems[:, None] | np.uint64(1)),
        "types with stem": t.type[near] * (stems[:, None] | np.uint64(1)),
    }
    # A verb's sense shows in what it is done to, and a noun's in what governs it.
    partner = np.where(undergoer != t.none, undergoer, np.where(oblique != t.none, oblique, actor))
    vectors = [
        t.in_context(at),
        t.meaning(at),
        t.meaning(partner),
        t.meaning(governor),
        t.topic(at),
    ]
    return make_examples(atoms, TEMPLATES, bags, vectors)
