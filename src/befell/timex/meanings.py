"""What a phrase means before any context is known, and how meanings combine."""

from typing import NamedTuple

from befell.timex.periods import MONTHS_IN

# The unit in which each kind of step comes round again: a month is found within a year.
CYCLES = {
    "month": "year",
    "quarter": "year",
    "half": "year",
    "season": "year",
    "feast": "year",
    "day": "month",
    "weekday": "week",
    "weekend": "week",
    "part": "day",
    "clock": "day",
    "short year": "century",
    "short decade": "century",
}
ABSOLUTE = ("year", "decade", "century")
SECONDS_IN = {"hour": 3600, "minute": 60, "second": 1}
# A unit's letter in a duration, and how many of that letter it makes.
DESIGNATORS = {
    "second": ("S", 1),
    "minute": ("M", 1),
    "hour": ("H", 1),
    "day": ("D", 1),
    "week": ("W", 1),
    "weekend": ("WE", 1),
    "month": ("M", 1),
    "quarter": ("Q", 1),
    "year": ("Y", 1),
    "decade": ("Y", 10),
    "century": ("Y", 100),
    "millennium": ("Y", 1000),
}
SUBDIVISIONS = {
    "minute": ("second", 60),
    "hour": ("minute", 60),
    "day": ("hour", 24),
    "week": ("day", 7),
    "month": ("day", 30),
    "year": ("month", 12),
    "decade": ("year", 10),
    "century": ("year", 100),
}


class Step(NamedTuple):
    """One move on the calendar.

    A kind in `ABSOLUTE` or `CYCLES` names a period: ("month", 3). The others start from one:
    "shift" goes to the unit `name` that is `number` away, "offset" moves that far and keeps its
    own unit, "reach" covers the days up to there, and "nth" picks a unit or weekday inside.
    """

    kind: str
    number: int = 0
    name: str = ""


class Length(NamedTuple):
    """An amount of time. The amount is None for "several"."""

    amount: float | None
    unit: str


class Meaning(NamedTuple):
    """Steps that lead from an anchor to a period, or a `value` that needs no anchor."""

    steps: tuple[Step, ...] = ()
    type: str = "DATE"
    value: str = ""
    direction: int | None = None  # of a first step that recurs: -1 last, 0 this, 1 next
    anaphoric: bool = False  # counted from a time in the text, not from the day of writing
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    doubt: str = ""  # the kind of phrase, if its words are often no time at all
    weekday: int = 0  # the one written beside a day of the month
    swappable: bool = False  # 03/04, read month first, which may mean the day first
    order: str = ""  # "dmy" or "mdy", if it is a numeric date that proves one


def named(kind: str, number: int = 0, name: str = "") -> Meaning:
    """The meaning of a single step."""
    return Meaning((Step(kind, number, name),), "TIME" if kind in ("part", "clock") else "DATE")


def month_day(month: int, day: int) -> Meaning:
    """A day of an unstated year."""
    return Meaning((Step("month", month), Step("day", day)))


def shifted(count: int, unit: str, *, anaphoric: bool = False) -> Meaning:
    """The unit that is `count` away from the anchor's."""
    kind = "TIME" if unit in SECONDS_IN else "DATE"
    return Meaning((Step("shift", count, unit),), kind, anaphoric=anaphoric)


def within(inner: Meaning, outer: Meaning) -> Meaning:
    """The `inner` period of the `outer` one: "March" of "last year"."""
    doubt = outer.doubt if outer.doubt in ("fraction", "ordinal") else ""
    return outer._replace(
        steps=outer.steps + inner.steps, type=inner.type, mod=inner.mod, doubt=doubt
    )


def swapped(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The steps with their month and day exchanged."""
    numbers = {step.kind: step.number for step in steps}
    other = {"month": "day", "day": "month"}
    return tuple(
        step._replace(number=numbers[other[step.kind]]) if step.kind in other else step
        for step in steps
    )


def doubtful(meaning: Meaning, doubt: str) -> Meaning:
    """The meaning, left for the labeller to accept or reject."""
    return meaning._replace(doubt=doubt)


def whole(length: Length) -> Length:
    """The length in whole units, smaller ones if need be: 18 months for a year and a half."""
    amount, unit = length
    if amount is not None and amount % 1 and unit in SUBDIVISIONS:
        unit, parts = SUBDIVISIONS[unit]
        amount *= parts
    return Length(None if amount is None else round(amount), unit)


def duration_value(*lengths: Length) -> str:
    """The ISO 8601 duration of lengths given from the largest unit down."""
    *larger, (amount, unit) = lengths
    if amount and amount % 1 == 0.5 and unit in ("year", "day", "hour", "minute"):
        units = [Length(amount // 1, unit)] if amount > 1 else []
        lengths = (*larger, *units, whole(Length(0.5, unit)))
    date = clock = ""
    for amount, unit in lengths:
        letter, size = DESIGNATORS[unit]
        part = f"X{letter}" if amount is None else f"{amount * size:.10g}{letter}"
        if unit in SECONDS_IN:
            clock += part
        else:
            date += part
    return f"P{date}T{clock}" if clock else f"P{date}"


def lasting(length: Length, direction: int = 0) -> Meaning:
    """A duration, which with a direction reaches back or forward from the anchor."""
    amount, unit = whole(length)
    placed = direction and amount and unit not in SECONDS_IN
    steps = (Step("reach", direction * int(amount or 0), unit),) if placed else ()
    return Meaning(steps, "DURATION", duration_value(length))


def recurring(length: Length, quant: str | None = None, freq: str | None = None) -> Meaning:
    """A set of times that are `length` apart."""
    return Meaning(type="SET", value=duration_value(length), quant=quant, freq=freq)


def away(length: Length, direction: int, *, anaphoric: bool = False) -> Meaning:
    """The time that lies `length` before or after the anchor."""
    amount, unit = whole(length)
    if amount is None:
        return Meaning(value="PAST_REF" if direction < 0 else "FUTURE_REF")
    count = direction * int(amount)
    if MONTHS_IN.get(unit, 0) > 12:
        count, unit = count * MONTHS_IN[unit] // 12, "year"
    return shifted(count, unit, anaphoric=anaphoric)


def counted_from(length: Length, direction: int, base: Meaning) -> Meaning | None:
    """The time that lies `length` from a stated one: "two weeks from yesterday"."""
    amount, unit = whole(length)
    if amount is None or unit in SECONDS_IN:
        return None
    return within(named("offset", direction * int(amount), unit), base)
