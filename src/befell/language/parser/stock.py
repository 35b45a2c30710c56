"""Any other spaCy English pipeline, run by spaCy itself on our tokens."""

from itertools import pairwise

import spacy
from spacy.tokens import Doc

from befell.errors import ModelError
from befell.language.assembly import Annotations
from befell.language.parser.lexicon import Tokens


class StockModel:
    """A pipeline named by its package or folder."""

    def __init__(self, name: str) -> None:
        try:
            self._nlp = spacy.load(name)
        except (OSError, ValueError) as error:
            raise ModelError(
                f"Couldn't load the spaCy pipeline {name!r}. Install it with "
                f"`python -m spacy download {name}`, or give its folder."
            ) from error
        if self._nlp.lang != "en" or not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise ModelError(f"{name!r} isn't an English pipeline with a tagger and a parser.")

    def annotate(self, tokens: Tokens, norms: list[str]) -> Annotations:
        """Tags, dependencies, lemmas and names. `norms` has each word type's."""
        passages = [slice(first, stop) for first, stop in pairwise(tokens.edges)]
        docs = []
        for passage in passages:
            doc = Doc(self._nlp.vocab, tokens.words[passage], tokens.spaced[passage].tolist())
            for token, word_type in zip(doc, tokens.types[passage].tolist(), strict=True):
                token.norm_ = norms[word_type]
            docs.append(doc)
        out = Annotations([], [], [], [], [], [])
        for passage, doc in zip(passages, self._nlp.pipe(docs), strict=True):
            first = passage.start
            out.lemmas.extend(token.lemma_ or token.lower_ for token in doc)
            out.tags.extend(token.tag_ for token in doc)
            out.pos.extend(token.pos_ for token in doc)
            out.deps.extend(token.dep_ for token in doc)
            out.heads.extend(first + token.head.i for token in doc)
            out.names.extend((first + e.start, first + e.end, e.label_) for e in doc.ents)
        return out
