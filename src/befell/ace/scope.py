"""The cues that have a trigger in their scope: "no" and "plans" in "no plans for a meeting"."""

import numpy as np

from befell.ace.cues import (
    BLOCKERS,
    DOUBTS,
    FUTURES,
    KIND_OF,
    NEGATORS,
    OPEN_ARCS,
    OPEN_PREPOSITIONS,
)
from befell.ace.features import Indices, Values
from befell.ace.paths import COORDINATE
from befell.ace.tokens import Flags, Tokens
from befell.language.parser.hashing import Hashes, hash_strings

HEIGHT = 5  # in governors
MOST_CUES = 6


def find_cues(tokens: Tokens) -> Hashes:
    """Each token's kind of cue, or 0. A verb is read with its particle: "call off"."""
    words, lemmas = tokens.parse.lowers, tokens.parse.lemmas
    kinds = [
        KIND_OF.get(w) or KIND_OF.get(lemma, "") for w, lemma in zip(words, lemmas, strict=True)
    ]
    for verb in np.flatnonzero(tokens.particle != tokens.none).tolist():
        kinds[verb] = KIND_OF.get(f"{lemmas[verb]}_{words[tokens.particle[verb]]}", kinds[verb])
    cue = hash_strings([*kinds, ""])
    cue[cue == cue[-1]] = 0
    return cue


def scope_features(
    t: Tokens, at: Indices, cue: Hashes, cases: Hashes
) -> tuple[dict[str, Values], dict[str, Hashes]]:
    """Atoms and bags of the cues that reach each trigger. A flip is a cue that reverses it."""
    chain = _climb(t, at, cue)
    negative = t.among(cue, NEGATORS)
    bearers = _bearers(t, chain, negative)
    bearers[:, 0] = t.none  # "fail" is no cue to itself
    flips = np.where((negative | t.among(cue, BLOCKERS))[bearers], bearers, t.none)
    rows, first = np.arange(len(at)), (flips != t.none).argmax(axis=1)
    level = first // (bearers.shape[1] // chain.shape[1])
    # One token can bear on two levels, as a subject's determiner does.
    distinct = np.diff(np.sort(flips, axis=1), axis=1, append=t.none) != 0
    kinds = cue[bearers]
    atoms = {
        "flips": np.minimum(distinct.sum(axis=1), 3),
        "first_flip": cue[flips[rows, first]],
        "flip_word": t.lemma[flips[rows, first]],
        "flip_place": first,
        "flip_case": cases[chain[rows, level - 1]] * (level > 0),
        "first_cue": kinds[rows, (kinds != 0).argmax(axis=1)],
        "doubted": t.among(cue, DOUBTS)[bearers].any(axis=1),
        "ahead": t.among(cue, FUTURES)[bearers].any(axis=1),
        "reach": (chain != t.none).sum(axis=1),
    }
    return atoms, {
        "cues in reach": np.sort(kinds, axis=1)[:, -MOST_CUES:],
        "lemmas in reach": t.lemma[chain[:, 1:]],
        "tags in reach": t.tag[chain[:, 1:]],
    }


def _climb(t: Tokens, at: Indices, cue: Hashes) -> Indices:
    """Each trigger, then its governors as far as a cue reaches down from them.

    One does in "cancelled plans for a march", and doesn't in "cancelled after the march".
    """
    opens = np.where(
        t.governor != t.head, t.among(t.word, OPEN_PREPOSITIONS)[t.head], t.among(t.dep, OPEN_ARCS)
    )
    opens |= t.among(t.dep, COORDINATE) & (t.subject == t.none)
    opens |= t.among(t.dep, frozenset(["ccomp"])) & (cue[t.governor] != 0)
    above = np.where(opens, t.governor, t.none)
    chain = [at]
    for _ in range(HEIGHT):
        chain.append(above[chain[-1]])
    return np.array(chain).T


def _bearers(t: Tokens, chain: Indices, negative: Flags) -> Indices:
    """The tokens of each chain, each followed by those that could be a cue to it."""
    preposition = np.where(t.governor != t.head, t.head, t.none)
    links = [t.negation, t.determiner, t.modifier, t.adverb, t.auxiliary, t.marker, preposition]
    participants = np.array([t.subject, t.determiner[t.subject], t.object, t.determiner[t.object]])
    table = [np.arange(t.none + 1), *links, *np.where(negative[participants], participants, t.none)]
    return np.concatenate(np.array(table).T[chain.T], axis=1)
