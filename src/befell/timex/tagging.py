"""Find a document's times."""

import datetime

from befell.records.parses import Parse
from befell.records.times import Timex
from befell.timex.anchoring import Timeline
from befell.timex.antiquity import with_early_years
from befell.timex.labeller import accepts
from befell.timex.ranges import with_bare_ends
from befell.timex.recognition import recognise


def find_times(parse: Parse, date: datetime.date | None) -> list[Timex]:
    """The time expressions in text order, normalised against the article's date if it has one."""
    candidates = with_bare_ends(parse, recognise(parse, accepts))
    return Timeline(parse, with_early_years(parse, candidates), date).times()
