"""Follow a narrative through the years, to tell which one "in March" means.

Each stated date either moves the story or is a passing look back or ahead, and each date without
a year may lie on either side of where the story stands. A beam search finds the course with the
fewest and shortest jumps, so later dates correct earlier guesses.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from befell.timex.meanings import CYCLES, Meaning
from befell.timex.periods import Period, calendar_day
from befell.timex.resolution import ImpossibleDateError, recurrences, resolve, stated

BEAM = 6
# Costs, in the units of a jump: the logarithm of its length in months.
BACKWARD = 1.8  # times that of a jump forward
UNSTATED_NEW_YEAR = 2.0  # writers mostly give the year when it changes
PASSING = {"aside": 1.0, "year": 3.0, "date": 8.0}


class Mention(NamedTuple):
    """A time in the narrative. `aside` is whether its grammar marks it as said in passing."""

    place: int
    meaning: Meaning
    aside: bool


class Setting(NamedTuple):
    """The period of a mention, and the setting that the story was in before it."""

    period: Period
    place: int
    before: "Setting | None"


class Course(NamedTuple):
    """One way to read the story so far."""

    cost: float
    setting: Setting | None


def follow_story(mentions: Sequence[Mention]) -> dict[int, Setting]:
    """The settings on the likeliest course, by the place of their mention."""
    courses = [Course(0.0, None)]
    for mention in mentions:
        best: dict[Period | None, Course] = {}
        options = (option for course in courses for option in _continuations(course, mention))
        for option in sorted(options, key=lambda option: option.cost):
            best.setdefault(option.setting.period if option.setting else None, option)
        courses = list(best.values())[:BEAM]
    settings, setting = {}, courses[0].setting
    while setting:
        settings[setting.place] = setting
        setting = setting.before
    return settings


def _continuations(course: Course, mention: Mention) -> Iterator[Course]:
    cost, setting = course
    place, meaning, aside = mention
    if setting and CYCLES.get(meaning.steps[0].kind) == "year" and meaning.direction is None:
        options = recurrences(meaning.steps, setting.period, "year")
        for option in options:
            new_year = UNSTATED_NEW_YEAR * (_year(option) != _year(setting.period))
            jump = _jump(setting.period, option)
            yield Course(cost + jump + new_year, Setting(option, place, setting))
        if options:
            return
    period = stated(meaning) or _counted(meaning, setting)
    if period is None or period.last - period.first > 366:
        yield course
    elif setting is None:
        yield Course(cost, Setting(period, place, None))
    else:
        yield Course(cost + _jump(setting.period, period), Setting(period, place, setting))
        kind = "aside" if aside else "year" if period.unit == "year" else "date"
        yield Course(cost + PASSING[kind], setting)


def _counted(meaning: Meaning, setting: Setting | None) -> Period | None:
    """The period of a phrase such as "the following year"."""
    try:
        return resolve(meaning, setting.period) if setting and meaning.anaphoric else None
    except ImpossibleDateError:
        return None


def _year(period: Period) -> int:
    return calendar_day(period.first)[0]


def _jump(origin: Period, target: Period) -> float:
    ahead, behind = target.first - origin.last, origin.first - target.last
    return math.log1p(max(ahead, behind, 0) / 30) * (BACKWARD if behind > 0 else 1)
