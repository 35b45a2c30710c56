"""What the counts of trigger words show: which words to look at, and which labels to trust."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from befell.ace.features import Index, Indices
from befell.ace.lessons import Aligned
from befell.ace.meanings import STEP, load_meanings
from befell.ace.triggers import Lexicon
from befell.language.parser.hashing import Hashes

LEAST_SHARE = 0.02  # of a word's uses that are triggers, for it to be worth a look
SEED_SHARE = 0.25  # for its neighbours to be worth one too
LEAST_LIKENESS = 0.55  # the cosine between a neighbour and its seed
LEAST_THOROUGHNESS = 0.8
SLACK = 4  # events, so that a short document is never judged on a few words


class _Shares(NamedTuple):
    words: Hashes
    shares: NDArray[np.float64]  # of each word's uses that are triggers
    places: list[Indices]  # by document: each token's word


def _trigger_shares(documents: Sequence[Aligned], column: str) -> _Shares:
    columns = [getattr(document.tokens, column) for document in documents]
    words, inverse, uses = np.unique(
        np.concatenate(columns), return_inverse=True, return_counts=True
    )
    places = np.split(inverse, np.cumsum([len(each) for each in columns])[:-1])
    hits = np.concatenate([at[each.triggers] for at, each in zip(places, documents, strict=True)])
    return _Shares(words, np.bincount(hits, minlength=len(words)) / uses, places)


def learn_lexicon(documents: Sequence[Aligned], known: Lexicon | None) -> Lexicon:
    """The words that are triggers often enough, those that mean much the same, and `known` ones."""
    stems, forms = _trigger_shares(documents, "stem"), _trigger_shares(documents, "word")
    words = [each.words[each.shares >= LEAST_SHARE] for each in (stems, forms)]
    meanings = load_meanings()
    seeds = meanings.words.find(forms.words[forms.shares >= SEED_SHARE])
    vectors = meanings.table * STEP
    likeness = np.zeros(len(vectors), np.float32)
    for some in np.array_split(seeds, len(seeds) // 256 + 1):
        likeness = np.maximum(likeness, (vectors @ vectors[some].T).max(axis=1, initial=0))
    neighbours = likeness >= LEAST_LIKENESS * vectors.shape[1]
    if known:
        words.append(known.words.keys)
        neighbours |= known.neighbours
    return Lexicon(Index(np.unique(np.concatenate(words))), neighbours)


def discount_skimmed(documents: Sequence[Aligned]) -> list[Aligned]:
    """Trust a document with far fewer labels than its words promise only in its labelled sentences.

    Whoever labelled it skimmed or stopped early, and the rest would teach that events are none.
    """
    _, shares, places = _trigger_shares(documents, "lemma")
    trusted = []
    for document, at in zip(documents, places, strict=True):
        thoroughness = (len(document.events) + SLACK) / (shares[at].sum() + SLACK)
        if thoroughness < LEAST_THOROUGHNESS and document.labels.annotated is None:
            parse = document.tokens.parse
            sentences = [parse.sentences[parse.sentence_of[token]] for token in document.events]
            extents = [(parse.starts[each.start], parse.ends[each[-1]]) for each in sentences]
            document = document._replace(labels=document.labels._replace(annotated=extents))
        trusted.append(document)
    return trusted
