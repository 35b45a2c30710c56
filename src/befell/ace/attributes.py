"""Ahn's third stage: polarity, modality, genericity and tense."""

import numpy as np

from befell.ace.cues import BLOCKERS, DOUBTS, FUTURES, NEGATORS
from befell.ace.features import Examples, Indices, Values, make_examples
from befell.ace.network import Network
from befell.ace.paths import COORDINATE, find_paths
from befell.ace.scope import find_cues, scope_features
from befell.ace.tokens import Tokens
from befell.language.parser.hashing import Hashes, hash_strings
from befell.records.events import ATTRIBUTES

BEFORE = np.arange(-8, 0)
AFTER = np.arange(1, 6)
LEVELS = 3  # of governors, whose auxiliaries and negations may reach the trigger
AROUND = np.array([sign * step for step in range(1, 21) for sign in (-1, 1)])  # the nearest first
SIDES = (AROUND[:24] + 13).astype(np.uint64) // 4 * 2 + 1
FAMILIES = {"negator": NEGATORS, "blocker": BLOCKERS, "future": FUTURES, "doubt": DOUBTS}
FINITE = frozenset(["VBD", "VBP", "VBZ", "MD"])
# F1 over classes gains where the rarer ones are favoured. So does the reader, who loses less by a
# true event in doubt than by a false one taken for fact.
LEANINGS = {
    "polarity": (1, 2.5),
    "modality": (1, 1.4),
    "genericity": (1, 1.6),
    "tense": (1, 1.6, 1.4, 1.2),
}
TEMPLATES = """
tag+dep lemma+tag lemma+determiner tag+determiner tag+auxiliary+passive tag+marker+auxiliary
dep+negated case+lemma1 case+lemma1+negated1 case+negated1 case+tag1+auxiliary1 lemma1+tag1
lemma1+auxiliary1 case+marker1 case+case1+lemma2 case+case1+negated2 case+case1+auxiliary2
lemma1+lemma2 case1+lemma2+negated2 case+case1+tag2 tag+subject_tag tag+object_tag
subject_tag+subject_determiner object_tag+object_determiner tag+modifier negated+hypothetical
tag+hypothetical case+hypothetical1 negatives+tag tag+root_tag+root_auxiliary
tag+determiner+case case+tag case+cue1 case+cue1+negated1 case+case1+cue2 cue1+cue2+cue3
case+case1+cue2+negated2 finite+tag finite+climb finite+case finite+lemma finite+root_tag
negator+negator_path negator_path+blocker_path blocker+blocker_path future+future_path
doubt+doubt_path negator+negator_gap blocker+blocker_gap future+future_gap doubt+doubt_gap
time+time_path time_word+time_path time_word+finite negator_path+negated
flips+tag flips+determiner flips+case flips+finite flips+first_flip flips+flip_place flips+doubted
flips+ahead flips+first_flip+flip_case first_flip+flip_case first_flip+tag+determiner
doubted+ahead+tag doubted+ahead+finite first_cue+tag first_cue+finite first_cue+determiner
reach+finite+tag
"""


def find_attributes(tokens: Tokens, at: Indices, network: Network) -> list[tuple[str, ...]]:
    """Each trigger's values, in the order of `ATTRIBUTES`."""
    shares = network.predict(attribute_examples(tokens, at))
    columns = [
        [values[best] for best in (share * LEANINGS[name]).argmax(axis=1).tolist()]
        for (name, values), share in zip(ATTRIBUTES.items(), shares, strict=True)
    ]
    return list(zip(*columns, strict=True))


def attribute_examples(t: Tokens, at: Indices) -> Examples:
    """The words around and above each trigger. Its type is left out, so any inventory is served."""
    subject, thing = t.subject[at], t.object[at]
    before, after = t.window(at, BEFORE), t.window(at, AFTER)
    cue = find_cues(t)
    negative = t.among(cue, NEGATORS)
    negated = (t.negation != t.none) | negative[t.determiner]
    negated |= negated[t.subject] | negative[t.subject] | negated[t.object]
    cases = np.where(t.governor != t.head, t.word[t.head], t.dep)
    atoms = {
        "word": t.word[at],
        "dep": t.dep[at],
        "passive": t.word[t.passive[at]],
        "determiner": t.word[t.determiner[at]],
        "modifier": t.lemma[t.modifier[at]],
        "counted": t.number[at] != t.none,
        "before": t.word[t.before[at]],
        "after": t.word[t.after[at]],
        "subject": t.lemma[subject],
        "subject_tag": t.tag[subject],
        "subject_determiner": t.word[t.determiner[subject]],
        "object_tag": t.tag[thing],
        "object_determiner": t.word[t.determiner[thing]],
        "negatives": negative[before] @ (1 << np.abs(BEFORE) // 3),
    }
    level = at
    for suffix in ["", *map(str, range(1, LEVELS + 1))]:
        atoms |= {
            f"lemma{suffix}": t.lemma[level],
            f"tag{suffix}": t.tag[level],
            f"case{suffix}": cases[level],
            f"auxiliary{suffix}": t.word[t.auxiliary[level]],
            f"marker{suffix}": t.word[t.marker[level]],
            f"adverb{suffix}": t.word[t.adverb[level]],
            f"cue{suffix}": cue[level],
            f"negated{suffix}": negated[level],
            f"hypothetical{suffix}": hash_strings([_stance(t, token) for token in level.tolist()]),
        }
        level = t.governor[level]
    roots = np.flatnonzero(t.head == t.none)[t.sentence[at]]
    atoms |= {"root_tag": t.tag[roots], "root_auxiliary": t.word[t.auxiliary[roots]]}
    scope, bags = scope_features(t, at, cue, cases)
    atoms |= scope | _finite_verb(t, at) | _nearest_cues(t, at, cue)
    bags |= {
        "words before": t.word[before],
        "words after": t.word[after],
        "dependents": t.word[t.dependents[:, at].T],
        "cues": cue[t.window(at, AROUND[:24])] * SIDES,
        "labels": t.label[np.concatenate([before, after], axis=1)],
    }
    governor = t.governor[at]
    above = np.where(governor == t.none, at, governor)
    vectors = [t.in_context(at), t.vectors.syntax[above], t.meaning(governor), t.topic(at)]
    return make_examples(atoms, TEMPLATES, bags, vectors)


def _finite_verb(t: Tokens, at: Indices) -> dict[str, Values]:
    """The tag or the auxiliary that gives the tense of the nearest clause above that has one."""
    helper = np.where(t.auxiliary != t.none, t.auxiliary, t.passive)
    finite = t.among(t.tag, FINITE)
    marks = np.where(finite[helper], t.word[helper], t.tag * finite)
    level, climb = at, np.zeros(len(at), np.intp)
    for _ in range(2 * LEVELS):
        unmarked = marks[level] == 0
        level, climb = np.where(unmarked, t.governor[level], level), climb + unmarked
    return {"finite": marks[level], "climb": climb, "finite_lemma": t.lemma[level]}


def _nearest_cues(t: Tokens, at: Indices, cue: Hashes) -> dict[str, Values]:
    """The nearest cue of each family, and the nearest time: which, how far, by what path."""
    around = t.window(at, AROUND)
    timed = np.zeros(t.none + 1, np.bool_)
    timed[list(t.times)] = True
    families = {name: t.among(cue, kinds) for name, kinds in FAMILIES.items()} | {"time": timed}
    coordinate = t.among(t.dep, COORDINATE)
    atoms = {}
    for name, members in families.items():
        found = members[around]
        places, present = found.argmax(axis=1), found.any(axis=1)
        nearest = np.where(present, around[np.arange(len(at)), places], t.none)
        paths = find_paths(t, at, np.where(present, nearest, at), coordinate)
        atoms[name] = (t.word if name == "time" else cue)[nearest]
        atoms[f"{name}_path"] = paths.spell(t.dep)
        atoms[f"{name}_gap"] = present * (1 + np.minimum(paths.rise, 3) + 4 * paths.fall)
    return atoms | {"time_word": t.word[t.before[nearest]]}


def _stance(tokens: Tokens, token: int) -> str:
    """What the clause analysis says of a token that heads a clause."""
    clause = tokens.clauses.get(token)
    return f"{clause.negated} {clause.hypothetical}" if clause else ""
