"""What a reader knows at each point of a text: its date, its genre and the times so far."""

import datetime
from typing import NamedTuple

from befell.records.parses import Parse
from befell.timex.candidates import Candidate
from befell.timex.earnings import (
    YEAR_BACK,
    is_closed_by,
    is_comparison,
)
from befell.timex.genre import find_dateline, is_aside, is_narrative
from befell.timex.meanings import Step
from befell.timex.periods import Period, period_at
from befell.timex.resolution import (
    is_absolute,
)
from befell.timex.story import Mention, follow_story
from befell.timex.tense import (
    CLEAR,
    TIMELESS,
    tense_at,
)

LEAD = 3  # how many of an article's first times may give the day of its events
MEMORY = 8  # how many earlier times are searched for an anchor


class Anchor(NamedTuple):
    """A period that others can be counted from. `number` is as in `Timex.anchor`."""

    period: Period | None
    number: int | None
    sentence: int = -1


UNKNOWN = Anchor(None, None)


class Discourse:
    """A document's times, each known by its place among them, and those already mentioned."""

    def __init__(
        self, parse: Parse, candidates: list[Candidate], date: datetime.date | None
    ) -> None:
        self.parse = parse
        self.candidates = candidates
        self.today = UNKNOWN
        if date:
            self.today = Anchor(period_at(date.toordinal(), "day"), 0)
        elif dateline := find_dateline(parse, candidates):
            self.today = Anchor(dateline[0], dateline[1] + 1)
        self.narrative = is_narrative(parse, candidates, self.today.period)
        self.mentioned: list[Anchor] = []
        self.story = follow_story(self._mentions() if self.narrative else [])
        self.quarter = UNKNOWN  # the one that an earnings report is about
        self.full_dates: dict[tuple[Step, ...], Anchor] = {}  # by month and day

    def _mentions(self) -> list[Mention]:
        return [
            Mention(place, candidate.meaning, is_aside(self.parse, candidate))
            for place, candidate in enumerate(self.candidates)
            if candidate.meaning.steps and not candidate.meaning.value
        ]

    def _remember(self, place: int, period: Period | None) -> None:
        candidate = self.candidates[place]
        first = candidate.meaning.steps[0]
        anchor = Anchor(period, place + 1, self.parse.sentence_of[candidate.first])
        is_year_alone = len(candidate.meaning.steps) == 1 and "year" in (first.kind, first.name)
        if period and period.unit == "quarter" and not is_year_alone and first != YEAR_BACK:
            self.quarter = anchor
        if period and period.unit in ("decade", "century", "millennium"):
            return
        if first.kind == "year" and len(candidate.meaning.steps) > 2:
            self.full_dates[candidate.meaning.steps[1:3]] = anchor
        deictic = first.kind == "shift" and not candidate.meaning.anaphoric
        if self.narrative and (deictic or not period):
            return
        if is_comparison(self.parse, candidate):
            return  # the next comparison is with the same year, not the one before that
        self.mentioned.append(anchor)

    def _tense(self, place: int) -> int:
        """The clause's tense. Where that is unclear, other uses of the same words have a say."""
        candidate = self.candidates[place]
        own = tense_at(self.parse, candidate.first, candidate.stop)
        if abs(own) >= CLEAR or self.narrative:
            return own
        others = [
            tense_at(self.parse, other.first, other.stop)
            for other in self.candidates[max(place - MEMORY, 0) : place + MEMORY]
            if other.meaning.steps[:2] == candidate.meaning.steps[:2]
            and other.meaning.direction is None
        ]
        return round(sum(others) / len(others)) if others else own

    def _is_last_quarter(self, number: int) -> bool:
        today = self.today.period
        return bool(today and period_at(today.first, "quarter", -1).value[-1] == str(number))

    def _continues(self, sentence: int) -> bool:
        """Whether this sentence has left the main line, for a day or month stated with its year."""
        if not self.mentioned:
            return False
        period, number, place = self.mentioned[-1]
        if place != sentence or not period or not number or period.unit not in ("day", "month"):
            return False
        candidate = self.candidates[number - 1]
        return (
            number - 1 not in self.story
            and is_absolute(candidate.meaning.steps)
            and not is_aside(self.parse, candidate)
        )

    def _news_day(self) -> list[Anchor]:
        """The day of the events reported: the first that is named, if it is in the past week."""
        today = self.today.period
        for anchor in self.mentioned[:LEAD]:
            period = anchor.period
            if today and period and period.unit == "day" and anchor.number != self.today.number:
                return [anchor] if 0 <= today.first - period.first < 7 else []
        return []

    def _is_now(self, place: int) -> bool:
        """Whether the time dates a present state: "two years later, the town is still empty"."""
        candidate = self.candidates[place]
        verb = self.parse.heads[candidate.stop - 1]
        return self.parse.tags[verb] in ("VBZ", "VBP") and self.parse.lemmas[verb] in TIMELESS

    def _is_closed(self, place: int) -> bool:
        pair = self.candidates[place : place + 2]
        if len(pair) < 2 or pair[1].meaning.value or pair[1].meaning.anaphoric:
            return False
        return is_closed_by(self.parse, *pair)

    def _is_past(self, place: int) -> bool:
        candidate = self.candidates[place]
        return tense_at(self.parse, candidate.first, candidate.stop) <= -CLEAR

    def _sentence(self, place: int) -> int:
        return self.parse.sentence_of[self.candidates[place].first]
