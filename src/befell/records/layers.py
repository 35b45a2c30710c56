"""What events and templates are found from."""

from typing import Protocol

from befell.records.clauses import Clause, Predication
from befell.records.documents import Document
from befell.records.entities import Entities
from befell.records.parses import Parse, Vectors
from befell.records.times import Timex


class Layers(Protocol):
    """A document's analysis. Layers may be lazy, so only those needed are asked for."""

    @property
    def document(self) -> Document:
        """The article."""

    @property
    def parse(self) -> Parse:
        """Its tokens."""

    @property
    def vectors(self) -> Vectors:
        """Their vectors."""

    @property
    def entities(self) -> Entities:
        """Its mentions."""

    @property
    def clauses(self) -> list[Clause]:
        """The clauses of its prose."""

    @property
    def predications(self) -> list[Predication]:
        """Those, normalised."""

    @property
    def times(self) -> list[Timex]:
        """Its time expressions."""
