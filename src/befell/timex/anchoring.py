"""Decide what each time is counted from: the day of writing, or another time in the text."""

import datetime
from typing import NamedTuple

from befell.records.parses import Parse
from befell.records.times import Timex
from befell.timex.candidates import Candidate
from befell.timex.meanings import CYCLES, SECONDS_IN, Meaning, Step
from befell.timex.periods import Period, as_dates, moved, period_at
from befell.timex.ranges import are_joined
from befell.timex.resolution import (
    NOWHERE,
    ImpossibleDateError,
    is_absolute,
    resolve,
    stated,
    unresolved,
)
from befell.timex.story import Mention, follow_story
from befell.timex.tense import FUTURE, NEUTRAL, PAST, RATHER_FUTURE, RATHER_PAST, softened, tense_at

RECENT = 400  # days before the day of writing within which a date is still news
MODERN = datetime.date(1980, 1, 1).toordinal()
ERA = datetime.date(1000, 1, 1).toordinal()  # before it, no year is shortened to two digits
MEMORY = 8  # how many earlier times are searched for an anchor
ASIDES = frozenset(("acl", "relcl", "appos", "compound", "nmod", "nummod", "amod", "poss"))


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
        self.narrative = self._is_narrative()
        self.mentioned: list[Anchor] = []
        self.story = follow_story(self._mentions() if self.narrative else [])
        self.quarter = UNKNOWN  # the one that an earnings report is about
        self.periods: dict[int, Period | None] = {}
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

    def _is_narrative(self) -> bool:
        """Whether the text tells of the past by its dates, and not of days near its own."""
        today = self.today.period
        history = news = yearless = 0.0
        for candidate in self.candidates:
            meaning = candidate.meaning
            if not meaning.steps or meaning.anaphoric:
                continue
            if period := stated(meaning):
                if today and period.last > today.first - RECENT:
                    news += 0.5  # a history may run up to the present
                elif not self._is_aside(candidate):
                    # News often gives a year or two of background.
                    history += 0.5 if period.unit == "year" and period.first > MODERN else 1
            elif meaning.steps[0].kind in ("weekday", "shift") or meaning.direction is not None:
                news += 1
            elif meaning.steps[0].kind == "month":
                yearless += 1
        return history >= 1 + 6 * news or (history >= 4 and history + yearless >= 8 + 3 * news)

    def _mentions(self) -> list[Mention]:
        return [
            Mention(place, candidate.meaning, self._is_aside(candidate))
            for place, candidate in enumerate(self.candidates)
            if candidate.meaning.steps and not candidate.meaning.value
        ]

    def _is_aside(self, candidate: Candidate) -> bool:
        """Whether the time dates something mentioned in passing: "the 1993 law"."""
        parse, token = self.parse, candidate.stop - 1
        if candidate.first and parse.lowers[candidate.first - 1] in ("since", "("):
            return True
        for _ in range(MEMORY):
            head = parse.heads[token]
            if not candidate.first <= head < candidate.stop and parse.deps[token] in ASIDES:
                return True
            token = head
        return False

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
            value = value or (period.value if period else _blank(meaning, flag))
            flag = flag or ("impossible" if not period and _is_never(meaning) else None)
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
        if period and period.unit == "quarter" and first != Step("shift", -1, "year"):
            self.quarter = anchor
        if period and period.unit in ("decade", "century", "millennium"):
            return
        deictic = first.kind == "shift" and not candidate.meaning.anaphoric
        if self.narrative and (deictic or not period):
            return
        if first == Step("shift", -1, "year") and candidate.meaning.anaphoric:
            return  # "a year earlier" is a comparison, which the next one repeats
        self.mentioned.append(anchor)

    def _locate(self, place: int, *, swap: bool = False) -> tuple[Period | None, Anchor]:
        meaning = self.candidates[place].meaning
        if meaning.swappable and (swap or self.order == "dmy"):
            meaning = meaning._replace(steps=_swapped(meaning.steps))
        if is_absolute(meaning.steps):
            return resolve(meaning, NOWHERE), UNKNOWN
        if meaning.steps == (Step("shift", -1, "year"),) and (quarter := self._year_ago(place)):
            return quarter, self.quarter
        for anchor, tense in self._choices(place):
            if anchor.period is None:
                break
            if period := resolve(meaning, anchor.period, tense):
                return period, anchor
        return None, UNKNOWN

    def _year_ago(self, place: int) -> Period | None:
        """In an earnings report, "a year earlier" is the same quarter of that year."""
        candidate, quarter = self.candidates[place], self.quarter.period
        words = self.parse.lowers[candidate.first : candidate.stop]
        if quarter is None or self.narrative or not {"ago", "earlier", "period"} & set(words):
            return None
        earlier = self.candidates[place - 1]  # "nine months" begins a comparison of another period
        if earlier.meaning.type == "DURATION" and self.parse.lowers[earlier.stop - 1] == "months":
            return None
        return period_at(moved(quarter.first, "year", -1), "quarter")

    def _choices(self, place: int) -> list[Choice]:
        """The anchors to try, best first. The search ends at one whose period is unknown."""
        candidate = self.candidates[place]
        meaning = candidate.meaning
        kind = meaning.steps[0].kind
        cycle = CYCLES.get(kind)
        if meaning.anaphoric:
            return self._antecedents(meaning)
        if cycle is None:
            return [Choice(self.today)]
        told = self.mentioned[-1:] if self.narrative else []
        if cycle == "century":
            anchors = (*told, self.today, Anchor(NOWHERE, None))
            known = next(a for a in anchors if a.period and a.period.first > ERA)
            return [Choice(known, PAST if kind == "short decade" and not told else RATHER_PAST)]
        tense = tense_at(self.parse, candidate.first, candidate.stop)
        if meaning.direction is not None:
            return [Choice(self.today, softened(tense))]
        if partner := self._partner(place, tense):
            return [partner, Choice(self.today, tense)]
        sentence = self.parse.sentence_of[candidate.first]
        if cycle == "day":
            return self._days(sentence)
        if tense == PAST and cycle == "year" and self._continues(sentence):
            return [Choice(self.mentioned[-1], RATHER_FUTURE)]
        if told and (tense <= NEUTRAL or len(self.story) > 3):
            return self._in_story(place, told[0], tense)
        if not self.parse.prose[sentence]:
            tense = softened(tense)
        return [Choice(self.today, tense)]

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
            and not self._is_aside(candidate)
        )

    def _days(self, sentence: int) -> list[Choice]:
        """For a time of day: the days just mentioned, and in news the day of writing."""
        recent = self.mentioned[: -MEMORY - 1 : -1]
        if self.narrative:
            return [Choice(anchor) for anchor in recent]
        near = [anchor for anchor in recent if anchor.sentence >= sentence - 1]
        return [Choice(anchor) for anchor in (*near, self.today)]

    def _antecedents(self, meaning: Meaning) -> list[Choice]:
        """For "that year" and "the next day": the times last mentioned, then the day of writing."""
        unit = meaning.steps[0].name
        if unit == "quarter" and not self.narrative:
            if self.quarter.period or not self.today.period:
                return [Choice(self.quarter)]
            return [Choice(Anchor(period_at(self.today.period.first, unit, -1), self.today.number))]
        if meaning.direction == 0 and meaning.steps[0].kind == "shift" and not self.narrative:
            return [Choice(self.today)]  # "the end of the year"
        recent = [Choice(anchor) for anchor in self.mentioned[: -MEMORY - 1 : -1]]
        if self.narrative:
            return recent[:2] if unit in SECONDS_IN or unit == "day" else recent
        return [*recent[:2], Choice(self.today)]

    def _partner(self, place: int, tense: int) -> Choice | None:
        """The other end of a range, where it says more than this end or is nearer the present."""
        candidates, parse = self.candidates, self.parse
        meaning = candidates[place].meaning
        opens = parse.lowers[candidates[place].first - 1] in ("from", "between")
        ended = opens and tense == PAST and not self.narrative
        for later in range(place + 1, min(place + MEMORY, len(candidates))):
            other = candidates[later].meaning
            if not are_joined(parse, candidates[later - 1], candidates[later]):
                break
            if not _are_alike(meaning, other):
                break
            if ended or _rank(other) > _rank(meaning):
                try:
                    period, _ = self._locate(later)
                except ImpossibleDateError as error:
                    period = error.month
                return Choice(Anchor(period, later + 1), PAST)
        earlier = place - 1
        if (
            earlier in self.periods
            and are_joined(parse, candidates[earlier], candidates[place])
            and _are_alike(meaning, candidates[earlier].meaning)
        ):
            return Choice(Anchor(self.periods[earlier], place), FUTURE)
        return None


def _is_never(meaning: Meaning) -> bool:
    """Whether a day with no known year is in no year's calendar."""
    try:
        if meaning.steps[0].kind == "month":
            resolve(meaning, NOWHERE)
    except ImpossibleDateError:
        return True
    return False


def _blank(meaning: Meaning, flag: str | None) -> str:
    if flag == "ambiguous":
        return "XXXX-XX-XX"
    value = unresolved(meaning.steps)
    return f"{value[:8]}XX" if _is_never(meaning) else value


def _swapped(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    numbers = {step.kind: step.number for step in steps}
    other = {"month": "day", "day": "month"}
    return tuple(
        step._replace(number=numbers[other[step.kind]]) if step.kind in other else step
        for step in steps
    )


def _are_alike(meaning: Meaning, other: Meaning) -> bool:
    """Whether the other end of a range has a part of the kind that this one begins with."""
    cycle = CYCLES[meaning.steps[0].kind]
    return not other.value and any(CYCLES.get(step.kind) == cycle for step in other.steps)


def _rank(meaning: Meaning) -> int:
    """How much of a date is stated: more for "9 May" than for "9"."""
    cycle = CYCLES.get(meaning.steps[0].kind)
    if cycle is None or meaning.direction is not None:
        return 5
    return ("day", "week", "month", "year", "century").index(cycle)
