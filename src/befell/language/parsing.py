"""Parse a document."""

import functools
import importlib
import threading

from threadpoolctl import ThreadpoolController

from befell.language.assembly import assemble
from befell.language.parser.fast import FastModel
from befell.language.parser.weights import MODEL, load_weights
from befell.records.parses import Parse, Vectors


class Parser:
    """The default model, run fast, or any other spaCy English pipeline, run stock.

    The vectors are the default model's either way, because the learned stages were trained on them.
    """

    def __init__(self, name: str) -> None:
        self._fast = FastModel(load_weights())
        # By name, so that the default model never imports spaCy.
        self._stock = (
            None
            if name == MODEL
            else importlib.import_module("befell.language.parser.stock").StockModel(name)
        )
        self._threads = ThreadpoolController()
        self._lock = threading.Lock()  # the lexicon is shared state

    def parse(self, text: str) -> tuple[Parse, Vectors]:
        """A text's parse, and its tokens' vectors."""
        # On products this small, more BLAS threads only spin.
        with self._lock, self._threads.limit(limits=1):
            tokens = self._fast.lexicon.tokenise(text)
            vectors = self._fast.encode(tokens)
            if self._stock:
                annotations = self._stock.annotate(tokens, self._fast.lexicon.norms)
            else:
                annotations = self._fast.annotate(tokens, vectors)
        starts, ends = tokens.starts.tolist(), tokens.ends.tolist()
        return assemble(text, starts, ends, tokens.words, annotations, tokens.furniture), vectors

    def encode(self, text: str) -> Vectors:
        """The vectors alone, for a text whose parse was kept."""
        with self._lock, self._threads.limit(limits=1):
            return self._fast.encode(self._fast.lexicon.tokenise(text))


@functools.cache
def load_parser(name: str = MODEL) -> Parser:
    """The process's one parser of that name."""
    return Parser(name)
