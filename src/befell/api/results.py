"""What the public functions return: rows that convert to Arrow, pandas and Polars."""

import functools
import importlib
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, ParamSpec, SupportsIndex, cast, overload

import pyarrow as pa

from befell.extras import require
from befell.records.documents import Json
from befell.writers.json_lines import to_json

if TYPE_CHECKING:
    import pandas
    import polars

P = ParamSpec("P")


class Row(Json):
    """A dictionary that displays itself in a notebook."""

    def _repr_html_(self) -> str:
        return Results([self])._repr_html_()


class Results(list[Json]):
    """A list of rows, each the dictionary that the command prints as JSON."""

    columns: Sequence[str] = ()  # those of a query, which a table has even if it has no rows

    @overload
    def __getitem__(self, index: SupportsIndex) -> Json: ...
    @overload
    def __getitem__(self, index: slice) -> "Results": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Json | Results":
        if isinstance(index, slice):
            return Results(super().__getitem__(index))
        return super().__getitem__(index)

    def _repr_html_(self) -> str:
        # By name, so that only a notebook pays for importing the templates.
        return str(importlib.import_module("befell.web.notebook").rows_html(self))

    def to_arrow(self) -> pa.Table:
        """The rows as a table with a column for every key. One of mixed types becomes text."""
        names = dict.fromkeys(name for row in self for name in row) or self.columns
        return pa.table({name: _column([row.get(name) for row in self]) for name in names})

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a pandas dataframe."""
        return require("pandas").DataFrame(self, columns=None if self else self.columns)

    def to_polars(self) -> "polars.DataFrame":
        """The rows as a Polars dataframe."""
        return cast("polars.DataFrame", require("polars").from_arrow(self.to_arrow()))


class Collected(Generic[P]):
    """Decorates a generator of rows: a call collects them, and `.stream(...)` yields them.

    The generator may return its columns' names.
    """

    def __init__(self, stream: Callable[P, Iterator[Json]]) -> None:
        self.stream = stream
        functools.update_wrapper(self, stream)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Results:
        """All the rows."""
        rows, stream = Results(), self.stream(*args, **kwargs)
        try:
            while True:
                rows.append(Row(next(stream)))
        except StopIteration as end:
            rows.columns = end.value or ()
        return rows


def _column(values: list[object]) -> pa.Array:
    try:
        return pa.array(values)
    except (pa.ArrowException, OverflowError):
        return pa.array([v if v is None or isinstance(v, str) else to_json(v) for v in values])
