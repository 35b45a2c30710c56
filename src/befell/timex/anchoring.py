"""Decide what each time is counted from: the day of writing, or another time in the text."""

import datetime
from typing import NamedTuple

from befell.records.parses import Parse
from befell.records.times import Timex
from befell.timex.candidates import Candidate
from befell.timex.earnings import (
    YEAR_BACK,
    is_closed_by,
    is_comparison,
    quarter_ending,
    year_ago_quarter,
)
from befell.timex.genre import is_aside, is_narrative, is_quoted
from befell.timex.meanings import CYCLES, SECONDS_IN, Step, swapped
from befell.timex.periods import Period, as_dates, period_at
from befell.timex.ranges import are_alike, are_joined, fullness
from befell.timex.resolution import (
    NOWHERE,
    ImpossibleDateError,
    blank_value,
    is_absolute,
    is_never,
    resolve,
    stated,
)
from befell.timex.story import Mention, follow_story
from befell.timex.tense import (
    CLEAR,
    FUTURE,
    NEUTRAL,
    PAST,
    RATHER_FUTURE,
    RATHER_PAST,
    softened,
    tense_at,
)

ERA = datetime.date(1000, 1, 1).toordinal()  # before it, no year is shortened to two digits
MEMORY = 8  # how many earlier times are searched for an anchor


class Anchor(NamedTuple):
    """A period that others can be counted from. `number` is as in `Timex.anchor`."""

    period: Period | None
    number: int | None
    sentence: int = -1


class Choice(NamedTuple):
    """An anchor, and which way to lean from it."""

    anchor: Anchor
    tense: int = NEUTRAL


UNKNOWN = Anchor(None, None)


class Timeline:
    """Normalises one document's times in order, remembering those that were mentioned."""

    def __init__(
        self, parse: Parse, candidates: list[Candidate], date: datetime.date | None
    ) -> None:
        self.parse = parse
        self.candidates = candidates
        self.today = Anchor(period_at(date.toordinal(), "day"), 0) if date else self._dateline()
        self.narrative = is_narrative(parse, candidates, self.today.period)
        self.mentioned: list[Anchor] = []
        self.story = follow_story(self._mentions() if self.narrative else [])
        self.quarter = UNKNOWN  # the one that an earnings report is about
        self.periods: dict[int, Period | None] = {}
        self.full_dates: dict[tuple[Step, ...], Anchor] = {}  # by month and day
        orders = {candidate.meaning.order for candidate in candidates} - {""}
        self.order = orders.pop() if len(orders) == 1 else None

    def times(self) -> list[Timex]:
        """A record for each candidate."""
        return [self._normalise(place) for place in range(len(self.candidates))]

    def _dateline(self) -> Anchor:
        """A full date that heads the article, in its dateline or on a line of its own."""
        parse = self.parse
        for place, (first, _, start, end, meaning) in enumerate(self.candidates[:3]):
            sentence = parse.sentence_of[first]
            if sentence > 4 or not meaning.steps or meaning.swappable:
                continue
            alone = not parse.text[:start].rpartition("\n")[2].strip() and (
                parse.text[end : end + 80].lstrip(" \t\r").startswith("\n")
            )
            period = stated(meaning) if alone or not parse.prose[sentence] else None
            if period and period.unit == "day":
                return Anchor(period_at(period.first, "day"), place + 1)
        return UNKNOWN

    def _mentions(self) -> list[Mention]:
        return [
            Mention(place, candidate.meaning, is_aside(self.parse, candidate))
            for place, candidate in enumerate(self.candidates)
            if candidate.meaning.steps and not candidate.meaning.value
        ]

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
        sentence = self.parse.sentence_of[candidate.first]
        if cycle == "day":
            return self._days(place)
        if tense <= -CLEAR and cycle == "year" and self._continues(sentence):
            return [Choice(self.mentioned[-1], RATHER_FUTURE)]
        if told and (tense <= NEUTRAL or len(self.story) > 3):
            return self._in_story(place, told[0], tense)
        if stated_day := self.full_dates.get(meaning.steps[:2]):
            return [Choice(stated_day)]
        if kind == "quarter" and self._is_last_quarter(meaning.steps[0].number):
            tense = PAST  # even in "will report a loss for the third quarter"
        elif not self.parse.prose[sentence]:
            tense = softened(tense)
        return [Choice(self.today, tense)]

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

    def _in_story(self, place: int, latest: Anchor, tense: int) -> list[Choice]:
        """For a narrative: where the story stands, or for a day the one last mentioned."""
        setting = self.story.get(place)
        if setting and setting.before:
            return [Choice(Anchor(setting.period, setting.before.place + 1))]
        fallback = [] if len(self.story) > 3 else [Choice(self.today, tense)]
        return [Choice(latest, RATHER_FUTURE), *fallback]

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

    def _days(self, place: int) -> list[Choice]:
        """For a time of day: the days named around it, and in news the day of writing."""
        recent = self.mentioned[: -MEMORY - 1 : -1]
        if self.narrative:
            return [Choice(anchor) for anchor in recent]
        sentence = self._sentence(place)
        own = [anchor for anchor in recent if anchor.sentence == sentence]
        near = [anchor for anchor in recent if anchor.sentence == sentence - 1]
        if near and self._is_past(place):
            near = [anchor for anchor in near if not _is_after(anchor, self.today)]
        return [Choice(anchor) for anchor in (*own, *self._next_day(place), *near, self.today)]

    def _next_day(self, place: int) -> list[Anchor]:
        """The time after this one in its sentence, if that is a day which needs no other."""
        later = place + 1
        if later == len(self.candidates) or self._sentence(later) != self._sentence(place):
            return []
        meaning = self.candidates[later].meaning
        if meaning.value or meaning.anaphoric or meaning.swappable or meaning.type != "DATE":
            return []
        period = self._ahead(later)
        return [Anchor(period, later + 1)] if period and period.unit == "day" else []

    def _antecedents(self, place: int) -> list[Choice]:
        """For "that year" and "the next day": the times last mentioned, then the day of writing."""
        candidate = self.candidates[place]
        meaning = candidate.meaning
        kind, count, unit = meaning.steps[0]
        recent = [Choice(anchor) for anchor in self.mentioned[: -MEMORY - 1 : -1]]
        if self.narrative:
            return recent[:2] if unit in SECONDS_IN or unit == "day" else recent
        if unit == "quarter":
            return [Choice(self._reported_quarter(place))]
        own = [choice for choice in recent if choice.anchor.sentence == self._sentence(place)]
        if is_comparison(self.parse, candidate):
            return [*own, Choice(self.today)]
        if meaning.direction != 0 or kind != "shift":
            # Counting on from the day of writing would put a past event in the future.
            lost = count > 0 and self._is_past(place)
            return recent if lost else [*recent[:2], Choice(self.today)]
        # What is left is the unit at hand, as in "the week" or "the end of the year".
        today = self.today.period
        if not today or not self._is_past(place):
            return [Choice(self.today)]
        if unit == "day":
            return self._days(place)
        present = period_at(today.first, unit)
        if meaning.mod == "END" and 4 * (present.last - today.first) > present.last - present.first:
            return [*own, Choice(self.today._replace(period=period_at(today.first, unit, -1)))]
        return [*own, Choice(self.today)]

    def _reported_quarter(self, place: int) -> Anchor:
        """The quarter last named, else one that is given an end, else the last that is over."""
        later, today = place + 1, self.today.period
        if self.quarter.period or not today:
            return self.quarter
        if self._is_closed(place) and (last := self._ahead(later)):
            return Anchor(quarter_ending(last), later + 1)
        return self.today._replace(period=period_at(today.first, "quarter", -1))

    def _is_closed(self, place: int) -> bool:
        pair = self.candidates[place : place + 2]
        if len(pair) < 2 or pair[1].meaning.value or pair[1].meaning.anaphoric:
            return False
        return is_closed_by(self.parse, *pair)

    def _ahead(self, later: int) -> Period | None:
        """The period of a time that is still to be normalised."""
        try:
            return self._locate(later)[0]
        except ImpossibleDateError as error:
            return error.month

    def _is_past(self, place: int) -> bool:
        candidate = self.candidates[place]
        return tense_at(self.parse, candidate.first, candidate.stop) <= -CLEAR

    def _sentence(self, place: int) -> int:
        return self.parse.sentence_of[self.candidates[place].first]

    def _partner(self, place: int, tense: int) -> Choice | None:
        """The other end of a range, where it says more than this end or is nearer the present."""
        candidates, parse = self.candidates, self.parse
        meaning = candidates[place].meaning
        opens = parse.lowers[candidates[place].first - 1] in ("from", "between")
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
            return Choice(Anchor(self.periods[earlier], place), FUTURE)
        return None


def _is_after(anchor: Anchor, other: Anchor) -> bool:
    return bool(anchor.period and other.period and anchor.period.first > other.period.last)
