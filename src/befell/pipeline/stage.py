"""What a stage is: one that looks at a document, or one that compares documents."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import pyarrow as pa

from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

    from befell.store.shard import Shard

T = TypeVar("T")
R = TypeVar("R")
Rows = Iterable[Sequence[Any]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Stage:
    """A step whose tables are kept until its code, settings or a stage that it needs change."""

    name: str
    tables: Mapping[str, pa.Schema]  # in SQL, each is `stored.<name>`
    code: tuple[str, ...]  # globs of the source and data that decide the result; imports count too
    needs: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()  # the fields of `Settings` that it reads
    revision: int = 0  # raised by hand, for a stage too costly to redo whenever its source changes


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentStage(Stage):
    """`rows` gives one document's rows for each table. A first column, `key`, is added to all."""

    rows: Callable[[Analysis], Mapping[str, Rows]]


class Corpus(Protocol):
    """The whole of a store, as a corpus stage sees it."""

    @property
    def db(self) -> "DuckDBPyConnection":
        """Has the tables of every earlier stage, and spills to disk."""

    @property
    def settings(self) -> Settings:
        """Those of the store."""

    def map(self, function: Callable[["Shard"], T]) -> Iterator[T]:
        """Run a picklable function on every shard, on all workers. Results come in any order."""

    def each(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The same for any picklable items, a few at a time. Results come in their order."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CorpusStage(Stage):
    """`build` gives every table, as a function of the set of documents and not of their order."""

    build: Callable[[Corpus], Mapping[str, "pa.Table | DuckDBPyRelation"]]
