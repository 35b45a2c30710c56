"""Ahn's third stage: polarity, modality, genericity and tense."""

import numpy as np

from befell.ace.features import Examples, Indices, make_examples
from befell.ace.network import Network
from befell.ace.tokens import Tokens
from befell.language.parser.hashing import hash_strings
from befell.records.events import ATTRIBUTES

BEFORE = np.arange(-8, 0)
AFTER = np.arange(1, 6)
LEVELS = 3  # of governors, whose auxiliaries and negations may reach the trigger
NEGATIVES = frozenset(["no", "not", "n't", "n’t", "never", "neither", "nor", "none", "nobody"])
MODALS = frozenset(["would", "could", "may", "might", "should", "can", "must", "if", "whether"])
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
tag+hypothetical case+hypothetical1 negatives+tag modals+tag tag+root_tag+root_auxiliary
tag+determiner+case case+tag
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
    negative = t.among(t.word, NEGATIVES)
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
        "modals": t.among(t.word, MODALS)[before].any(axis=1),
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
            f"negated{suffix}": negated[level],
            f"hypothetical{suffix}": hash_strings([_stance(t, token) for token in level.tolist()]),
        }
        level = t.governor[level]
    roots = np.flatnonzero(t.head == t.none)[t.sentence[at]]
    atoms |= {"root_tag": t.tag[roots], "root_auxiliary": t.word[t.auxiliary[roots]]}
    bags = {
        "words before": t.word[before],
        "words after": t.word[after],
        "dependents": t.word[t.dependents[:, at].T],
        "labels": t.label[np.concatenate([before, after], axis=1)],
    }
    governor = t.governor[at]
    above = np.where(governor == t.none, at, governor)
    vectors = [t.in_context(at), t.vectors.syntax[above], t.meaning(governor), t.topic(at)]
    return make_examples(atoms, TEMPLATES, bags, vectors)


def _stance(tokens: Tokens, token: int) -> str:
    """What the clause analysis says of a token that heads a clause."""
    clause = tokens.clauses.get(token)
    return f"{clause.negated} {clause.hypothetical}" if clause else ""
