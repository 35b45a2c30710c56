"""Times of day. DIAL is a reading such as 5:37, and CLOCK is one that is surely a time."""

from befell.timex import lexicon
from befell.timex.chart import Rule
from befell.timex.grammar.numbers import listed, same
from befell.timex.meanings import Meaning, doubtful, named, shifted, within
from befell.timex.numerals import clock, in_utc
from befell.timex.resolution import unresolved

NIGHT = named("part", name="NI")


def in_half_day(dial: Meaning, offset: int) -> Meaning | None:
    """A reading of the 12-hour dial, in the morning (`offset` 0) or after noon (12)."""
    _, hour, written = dial.steps[0]
    if hour > 12:
        return dial if offset else None
    hour = hour % 12 + offset
    return named("clock", hour, f"{hour:02}{written[2:]}")


def _in_part(dial: Meaning, part: Meaning) -> Meaning | None:
    """A reading whose half of the day is told by a phrase such as "yesterday evening"."""
    *day, last = part.steps
    if last.kind != "part" or len(dial.steps) > 1:
        return None
    hour = dial.steps[0].number
    early = last.name == "MO" or (last.name == "NI" and hour % 12 < 5)
    time = in_half_day(dial, 0 if early else 12)
    return time and part._replace(steps=(*day, *time.steps), doubt="", mod=None)


def _hour(number: float) -> Meaning | None:
    return clock(int(number)) if 1 <= number <= 12 and not number % 1 else None


def _minutes_from(minutes: float, hour: Meaning) -> Meaning | None:
    if not 0 < abs(minutes) < 31 or not hour.steps[0].name.endswith(":00"):
        return None
    hours, rest = divmod(60 * hour.steps[0].number + int(minutes), 60)
    return clock(hours or 12, rest)


def _roughly(time: Meaning) -> Meaning | None:
    exact = time.steps and time.steps[-1].kind == "clock" and not time.mod
    return time._replace(mod="APPROX") if exact else None


def _on(day: Meaning, time: Meaning) -> Meaning:
    return within(time, day)


RULES = [
    *listed("PART", {words: named("part", name=p) for words, p in lexicon.PARTS_OF_DAY.items()}),
    Rule("HALF_DAY", "am|a.m", 0),
    Rule("HALF_DAY", "pm|p.m", 12),
    Rule("HOUR", "NUMBER", _hour),
    Rule("PAST_HOUR", "half past HOUR", lambda hour: _minutes_from(30, hour)),
    Rule("PAST_HOUR", "a? quarter past HOUR", lambda hour: _minutes_from(15, hour)),
    Rule("PAST_HOUR", "a? quarter to HOUR", lambda hour: _minutes_from(-15, hour)),
    Rule("PAST_HOUR", "HOUR o'clock", same),
    *(Rule("READING", name, same) for name in ("HOUR", "PAST_HOUR", "DIAL", "LOOSE_DIAL")),
    Rule("CLOCK", "READING HALF_DAY", in_half_day),
    Rule("CLOCK", "PAST_HOUR", same),
    Rule("CLOCK", "12? noon|midday", clock(12)),
    Rule("CLOCK", "12? midnight", clock(24)),
    Rule("CLOCK", "DIAL", lambda dial: doubtful(dial, "dial")),
    Rule("CLOCK", "DIAL hrs|hr|hours", same),
    Rule("CLOCK", "LOOSE_DIAL hrs|hours", lambda dial: doubtful(dial, "military")),
    Rule("TIME", "LOOSE_DIAL", lambda dial: doubtful(dial, "loose dial")),
    Rule("ZONED", "CLOCK", same),
    Rule("ZONE", lexicon.ZONES, 1),
    Rule("ZONE", "local|eastern|central|pacific standard|daylight? time", 1),
    Rule("ZONE", "eastern|pacific", 1),
    Rule("ZONED", "CLOCK ZONE", lambda time, _: time._replace(doubt="")),
    Rule("ZONED", "LOOSE_DIAL ZONE", lambda time, _: time),
    Rule("ZONED", "CLOCK utc", in_utc),
    Rule("ZONED", "LOOSE_DIAL utc", in_utc),
    Rule("DAY_PART", "tonight", within(NIGHT, shifted(0, "day"))),
    Rule("DAY_PART", "last night", within(NIGHT, shifted(-1, "day"))),
    Rule("DAY_PART", "this PART", lambda part: within(part, shifted(0, "day"))),
    Rule(
        "DAY_PART",
        "ANAPHORIC PART",
        lambda n, part: within(part, shifted(n, "day", anaphoric=True)),
    ),
    Rule(
        "DAY_PART",
        "the PART before",
        lambda part: doubtful(within(part, shifted(-1, "day", anaphoric=True)), "gap"),
    ),
    Rule("DAY_PART", "DAY PART", _on),
    Rule("DAY_PART", "the early? PART hours? of DAY", within),
    Rule("DAY_PART", "the early hours of DAY", lambda day: within(named("part", name="MO"), day)),
    Rule("DAY_PART", "overnight DAY", lambda day: within(NIGHT, day)),
    Rule("DAY_PART", "PART today", lambda part: within(part, shifted(0, "day"))),
    Rule("TIME", "DAY_PART", same),
    Rule("TIME", "the? PART", lambda part: doubtful(part, "part")),
    Rule("SPECIAL", "night", Meaning(type="TIME", value="XXXX-XX-XXTNI", doubt="habitual")),
    Rule("TIME", "one PART", lambda part: Meaning(type="TIME", value=unresolved(part.steps))),
    Rule("TIME", "daytime", Meaning(type="TIME", value="XXXX-XX-XXTDT", doubt="part")),
    Rule("TIME", "overnight", doubtful(within(NIGHT, shifted(-1, "day")), "part")),
    Rule("TIME", "ZONED", same),
    Rule("TIME", "ZONED of|,? DAY", within),
    Rule("TIME", "DAY ,? ZONED", _on),
    Rule("TIME", "READING in|at the? PART", _in_part),
    Rule(
        "TIME",
        "READING in|at the? PART of DAY",
        lambda dial, part, day: _in_part(dial, within(part, day)),
    ),
    Rule("TIME", "PAST_HOUR DAY_PART", _in_part),
    Rule("TIME", "DIAL DAY_PART", _in_part),
    Rule(
        "TIME",
        "ZONED DAY_PART",
        lambda time, part: within(time, part._replace(steps=part.steps[:-1])),
    ),
    Rule("TIME", "POINT_MOD TIME", lambda mod, time: None if time.mod else time._replace(mod=mod)),
    Rule("TIME", "about|around TIME", _roughly),
]
