"""Time expressions with no store."""

import datetime
from collections.abc import Iterator
from typing import Unpack

from befell.api.extract import extract
from befell.api.results import Collected
from befell.readers.inputs import Inputs
from befell.readers.options import ReadOptions
from befell.records.documents import Json
from befell.writers.timeml import to_timeml


@Collected
def times(inputs: Inputs, **options: Unpack[ReadOptions]) -> Iterator[Json]:
    """A row for each time expression, with `earliest` and `latest` as dates.

    Relative times are counted from the article's own date, or else from `date` or its dateline.
    With none of them, the unknown digits are Xs.
    """
    for article in extract.stream(inputs, layers="times", **options):
        for time in article["times"]:
            days = {
                name: time[name] and datetime.date.fromisoformat(time[name])
                for name in ("earliest", "latest")
            }
            yield {"document": article["id"]} | time | days


@Collected
def timeml(inputs: Inputs, **options: Unpack[ReadOptions]) -> Iterator[Json]:
    """A row for each article: its `id`, and as `timeml` its text with the times marked."""
    for article in extract.stream(inputs, layers="times", **options):
        yield {"id": article["id"], "timeml": to_timeml(article)}
