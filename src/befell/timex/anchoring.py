"""Decide what each time is counted from: the day of writing, or another time in the text."""

import datetime
from typing import NamedTuple

from befell.records.parses import Parse
from befell.records.times import Timex
from befell.timex.candidates import Candidate, word_after, word_before
from befell.timex.discourse import MEMORY, UNKNOWN, Anchor, Discourse
from befell.timex.earnings import (
    is_comparison,
    quarter_ending,
    year_ago_quarter,
)
from befell.timex.genre import is_quoted
from befell.timex.meanings import CYCLES, SECONDS_IN, shifted, swapped
from befell.timex.periods import Period, as_dates, period_at
from befell.timex.ranges import are_alike, are_joined, fullness
from befell.timex.resolution import (
    NOWHERE,
    ImpossibleDateError,
    blank_value,
    is_absolute,
    is_never,
    resolve,
)
from befell.timex.tense import (
    CLEAR,
    FUTURE,
    NEUTRAL,
    PAST,
    RATHER_FUTURE,
    RATHER_PAST,
    softened,
)

ERA = datetime.date(1000, 1, 1).toordinal()  # before it, no year is shortened to two digits
FRESH = 2  # sentences for which a time stays in the reader's mind


class Choice(NamedTuple):
    """An anchor, and which way to lean from it."""

    anchor: Anchor
    tense: int = NEUTRAL


class Timeline(Discourse):
    """Normalises one document's times in order."""

    def __init__(
        self, parse: Parse, candidates: list[Candidate], date: datetime.date | None
    ) -> None:
        super().__init__(parse, candidates, date)
        self.periods: dict[int, Period | None] = {}
        orders = {candidate.meaning.order for candidate in candidates} - {""}
        self.order = orders.pop() if len(orders) == 1 else None

    def times(self) -> list[Timex]:
        """A record for each candidate."""
        return [self._normalise(place) for place in range(len(self.candidates))]

    def _normalise(self, place: int) -> Timex:
        candidate = self.candidates[place]
        meaning = candidate.meaning
        period, anchor, flag, value = None, UNKNOWN, None, meaning.value
        if meaning.steps:
            try:
                period, anchor = self._locate(place)
            except ImpossibleDateError as error:
                flag, value = "impossible", f"{error.month.value}-XX"
            if meaning.swappable and not self.order:
                flag, period = "ambiguous", self._either_order(place, period)
            value = value or (period.value if period else blank_value(meaning, flag))
            flag = flag or ("impossible" if not period and is_never(meaning) else None)
            self.periods[place] = period
            if not meaning.value and not flag:
                self._remember(place, period)
        elif value == "PRESENT_REF" and not self.narrative:
            period, anchor = self.today.period, self.today
        earliest, latest = as_dates(period) if period else (None, None)
        return Timex(
            *candidate[:4],
            meaning.type,
            value,
            earliest,
            latest,
            meaning.mod,
            meaning.quant,
            meaning.freq,
            anchor.number if period else None,
            flag,
        )

    def _either_order(self, place: int, month_first: Period | None) -> Period | None:
        """The days from one reading of 03/04/2020 to the other."""
        day_first, _ = self._locate(place, swap=True)
        if not month_first or not day_first:
            return None
        first, last = sorted((month_first.first, day_first.first))
        year = month_first.value[:4] if month_first.value[:4] == day_first.value[:4] else "XXXX"
        return Period("reach", first, last, f"{year}-XX-XX{month_first.value[10:]}")

    def _locate(self, place: int, *, swap: bool = False) -> tuple[Period | None, Anchor]:
        meaning = self.candidates[place].meaning
        if meaning.swappable and (swap or self.order == "dmy"):
            meaning = meaning._replace(steps=swapped(meaning.steps))
        if self.quarter.period and not self.narrative:
            this, previous = self.candidates[place], self.candidates[place - 1]
            if quarter := year_ago_quarter(self.parse, this, previous, self.quarter.period):
                return quarter, self.quarter
        if is_absolute(meaning.steps):
            return resolve(meaning, NOWHERE), UNKNOWN
        for anchor, tense in self._choices(place):
            if anchor.period is None:
                break
            if period := resolve(meaning, anchor.period, tense):
                return period, anchor
        return None, UNKNOWN

    def _choices(self, place: int) -> list[Choice]:
        """The anchors to try, best first. The search ends at one whose period is unknown."""
        candidate = self.candidates[place]
        meaning = candidate.meaning
        kind = meaning.steps[0].kind
        cycle = CYCLES.get(kind)
        if meaning.anaphoric:
            return self._antecedents(place)
        if cycle is None:
            # In a history, a speaker's "today" is not the writer's.
            spoken = len(self.story) > 3 and is_quoted(self.parse, candidate)
            return [Choice(UNKNOWN if spoken else self.today)]
        told = self.mentioned[-1:] if self.narrative else []
        if cycle == "century":
            anchors = (*told, self.today, Anchor(NOWHERE, None))
            known = next(a for a in anchors if a.period and a.period.first > ERA)
            return [Choice(known, PAST if kind == "short decade" and not told else RATHER_PAST)]
        tense = self._tense(place)
        if meaning.direction is not None:
            return [Choice(self.today, tense)]
        if partner := self._partner(place, tense):
            return [partner, Choice(self.today, tense)]
        sentence = self._sentence(place)
        if cycle == "day":
            return self._days(place)
        if tense <= -CLEAR and cycle == "year" and self._continues(sentence):
            return [Choice(self.mentioned[-1], RATHER_FUTURE)]
        if told and (tense <= NEUTRAL or len(self.story) > 3):
            return self._in_story(place, told[0], tense)
        if stated_day := self.full_dates.get(meaning.steps[:2]):
            return [Choice(stated_day)]
        ended = word_after(self.parse, candidate) == "ended"
        if kind == "quarter" and (ended or self._is_last_quarter(meaning.steps[0].number)):
            tense = PAST  # even in "will report a loss for the third quarter"
        elif not self.parse.prose[sentence]:
            tense = softened(tense)
        return [Choice(self.today, tense)]

    def _in_story(self, place: int, latest: Anchor, tense: int) -> list[Choice]:
        """For a narrative: where the story stands, or for a day the one last mentioned."""
        setting = self.story.get(place)
        if setting and setting.before:
            return [Choice(Anchor(setting.period, setting.before.place + 1))]
        fallback = [] if len(self.story) > 3 else [Choice(self.today, tense)]
        return [Choice(latest, RATHER_FUTURE), *fallback]

    def _days(self, place: int) -> list[Choice]:
        """For a time of day: the days named around it, and in news the day of writing."""
        recent = self.mentioned[: -MEMORY - 1 : -1]
        later = self._next_day(place)
        if later and word_after(self.parse, self.candidates[place]) == "on":
            return [Choice(later[0])]
        if self.narrative:
            return [Choice(anchor) for anchor in recent]
        sentence = self._sentence(place)
        own = [anchor for anchor in recent if anchor.sentence == sentence]
        near = [anchor for anchor in recent if anchor.sentence == sentence - 1]
        if self._is_past(place):
            gone = (*own, *later, *near, *self._news_day(), self.today)
            return [Choice(anchor) for anchor in gone if not _is_after(anchor, self.today)]
        return [Choice(anchor) for anchor in (*own, *later, *near, self.today)]

    def _next_day(self, place: int) -> list[Anchor]:
        """The next day named in this sentence, if only times of day stand before it."""
        for later in range(place + 1, min(place + MEMORY, len(self.candidates))):
            meaning = self.candidates[later].meaning
            if self._sentence(later) != self._sentence(place):
                break
            if meaning.value or meaning.anaphoric or meaning.swappable:
                break
            if CYCLES.get(meaning.steps[0].kind) != "day":
                period = self._ahead(later)
                return [Anchor(period, later + 1)] if period and period.unit == "day" else []
        return []

    def _antecedents(self, place: int) -> list[Choice]:
        """For "that year" and "the next day": the times last mentioned, then the day of writing."""
        candidate = self.candidates[place]
        meaning = candidate.meaning
        kind, count, unit = meaning.steps[0]
        recent = [Choice(anchor) for anchor in self.mentioned[: -MEMORY - 1 : -1]]
        if (
            unit in SECONDS_IN
            and len(recent) > 1
            and _is_hour_of(recent[1].anchor, recent[0].anchor)
        ):
            del recent[0]  # after "at noon on Monday", hours are counted from noon
        if glossed := self._glossed(place):
            return [glossed]
        if self.narrative:
            return recent[:2] if unit in SECONDS_IN or unit == "day" else recent
        if unit == "quarter":
            return [Choice(self._reported_quarter(place))]
        sentence = self._sentence(place)
        own = [choice for choice in recent if choice.anchor.sentence == sentence]
        fresh = [choice for choice in recent if choice.anchor.sentence >= sentence - FRESH]
        if is_comparison(self.parse, candidate):
            return [*own, Choice(self.today)]
        if meaning.direction != 0 or kind != "shift":
            if unit == "day" and count >= 0 and self._is_past(place):
                recent = [*fresh, *map(Choice, self._news_day()), *recent]
            # Counting on from the day of writing would put a past event in the future.
            lost = count > 0 and self._is_past(place)
            if count > 0 and not fresh and self._is_now(place):
                origin = _counted_back(self.today.period, count, unit)
                return [Choice(self.today._replace(period=origin))]
            return recent if lost else [*recent[:2], Choice(self.today)]
        return self._at_hand(place, fresh if unit == "month" else own)

    def _at_hand(self, place: int, named: list[Choice]) -> list[Choice]:
        """For "the week" and "the end of the year": the times just `named`, or the present unit."""
        meaning, today = self.candidates[place].meaning, self.today.period
        unit = meaning.steps[0].name
        if not today or not self._is_past(place):
            return [Choice(self.today)]
        if unit == "day":
            return self._days(place)
        present = period_at(today.first, unit)
        if meaning.mod == "END" and 4 * (present.last - today.first) > present.last - present.first:
            return [*named, Choice(self.today._replace(period=period_at(today.first, unit, -1)))]
        return [*named, Choice(self.today)]

    def _glossed(self, place: int) -> Choice | None:
        """For "a year later, in May 2015": the anchor from which it leads to that date."""
        pair = self.candidates[place : place + 2]
        _, count, unit = pair[0].meaning.steps[0]
        if len(pair) < 2 or not count or pair[1].meaning.value or pair[1].meaning.anaphoric:
            return None
        if self.parse.lowers[pair[0].stop : pair[1].first] not in ([",", "in"], [",", "on"], ["("]):
            return None
        if not (self.narrative or is_absolute(pair[1].meaning.steps)):
            return None
        origin = _counted_back(self._ahead(place + 1), count, unit)
        return origin and Choice(Anchor(origin, place + 2))

    def _reported_quarter(self, place: int) -> Anchor:
        """The quarter last named, else one that is given an end, else the last that is over."""
        later, today = place + 1, self.today.period
        if self.quarter.period or not today:
            return self.quarter
        if self._is_closed(place) and (last := self._ahead(later)):
            return Anchor(quarter_ending(last), later + 1)
        return self.today._replace(period=period_at(today.first, "quarter", -1))

    def _ahead(self, later: int) -> Period | None:
        """The period of a time that is still to be normalised."""
        try:
            return self._locate(later)[0]
        except ImpossibleDateError as error:
            return error.month

    def _partner(self, place: int, tense: int) -> Choice | None:
        """The other end of a range, where it says more than this end or is nearer the present."""
        candidates, parse = self.candidates, self.parse
        meaning = candidates[place].meaning
        opens = word_before(parse, candidates[place]) in ("from", "between")
        ended = opens and tense <= -CLEAR and not self.narrative
        for later in range(place + 1, min(place + MEMORY, len(candidates))):
            other = candidates[later].meaning
            if not are_joined(parse, candidates[later - 1], candidates[later]):
                break
            if not are_alike(meaning, other):
                break
            if ended or fullness(other) > fullness(meaning):
                return Choice(Anchor(self._ahead(later), later + 1), PAST)
        earlier = place - 1
        if (
            earlier in self.periods
            and are_joined(parse, candidates[earlier], candidates[place])
            and are_alike(meaning, candidates[earlier].meaning)
        ):
            listed = word_before(parse, candidates[place]) in ("and", "or", ",")
            lean = RATHER_FUTURE if listed and not self.narrative else FUTURE
            return Choice(Anchor(self.periods[earlier], place), lean)
        return None


def _counted_back(period: Period | None, count: int, unit: str) -> Period | None:
    return period and resolve(shifted(-count, unit), period)


def _is_hour_of(time: Anchor, day: Anchor) -> bool:
    return bool(time.period and day.period and time.period.value.startswith(f"{day.period.value}T"))


def _is_after(anchor: Anchor, other: Anchor) -> bool:
    return bool(anchor.period and other.period and anchor.period.first > other.period.last)
