import datetime

import pytest

from befell.language.parsing import load_parser
from befell.timex.tagging import find_times


@pytest.fixture(scope="session")
def tag():
    """The times of a text that by default was written on Thursday 14 September 2023."""

    def tag(text, date="2023-09-14"):
        return find_times(load_parser().parse(text)[0], date and datetime.date.fromisoformat(date))

    return tag


@pytest.fixture(scope="session")
def marked(tag):
    """Take a text's [words|value] marks off, and put back those that the tagger gives."""

    def marked(expected, *date):
        pieces = expected.replace("]", "[").split("[")
        text = "".join(piece.partition("|")[0] for piece in pieces)
        for time in reversed(tag(text, *date)):
            mark = f"[{text[time.start : time.end]}|{time.value}]"
            text = text[: time.start] + mark + text[time.end :]
        return text

    return marked
