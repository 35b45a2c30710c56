"""One document's linguistic layers, each worked out when it is first asked for."""

import importlib
from functools import cached_property
from typing import TYPE_CHECKING, cast

from befell.language.clauses import find_clauses
from befell.language.entities import find_entities
from befell.language.predications import normalise_clauses
from befell.pipeline.settings import Settings
from befell.records.clauses import Clause, Predication
from befell.records.documents import Document
from befell.records.entities import Entities
from befell.records.parses import Parse, Vectors
from befell.records.times import Timex
from befell.timex.tagging import find_times

if TYPE_CHECKING:
    from befell.language.parsing import Parser


def parser_for(settings: Settings) -> "Parser":
    """The parser, imported by name so that work on stored parses never loads it."""
    parsing = importlib.import_module("befell.language.parsing")
    return cast("Parser", parsing.load_parser(settings.parser))


class Analysis:
    """A document and what is known of it. Give `parse` where a store has kept it."""

    def __init__(self, document: Document, settings: Settings, parse: Parse | None = None) -> None:
        self.document = document
        self.settings = settings
        if parse is not None:
            self.parse = parse

    @cached_property
    def parse(self) -> Parse:
        """Tokens, tags, dependencies and names."""
        parse, self.vectors = parser_for(self.settings).parse(self.document.text)
        return parse

    @cached_property
    def vectors(self) -> Vectors:
        """The tokens' vectors: free after parsing, and the encoder's work alone otherwise."""
        return parser_for(self.settings).encode(self.document.text)

    @cached_property
    def entities(self) -> Entities:
        """Mentions and their chains."""
        return find_entities(self.parse)

    @cached_property
    def clauses(self) -> list[Clause]:
        """The clauses of the prose, in the order of their predicates."""
        return find_clauses(self.parse)

    @cached_property
    def predications(self) -> list[Predication]:
        """The clauses, normalised."""
        return normalise_clauses(self.parse, self.clauses, self.entities)

    @cached_property
    def times(self) -> list[Timex]:
        """Time expressions, in text order."""
        return find_times(self.parse, self.document.date)
