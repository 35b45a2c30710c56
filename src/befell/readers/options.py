"""What a user can say about their input."""

import datetime
from typing import Literal, TypedDict

DateOrder = Literal["dmy", "mdy"]


class ReadOptions(TypedDict, total=False):
    """The reading options of every function that takes inputs. None means not set."""

    text_column: str | None
    title_column: str | None
    date_column: str | None
    id_column: str | None
    source_column: str | None
    date_order: DateOrder | None
    date: datetime.date | str | None  # of the articles that have none
    encoding: str | None
