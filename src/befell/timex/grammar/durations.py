"""Durations, sets, and the dates that are counted off with a length of time.

A SPECIAL reading is preferred to the usual one of the same words, where its guard allows.
"""

from befell.timex import lexicon
from befell.timex.chart import Rule
from befell.timex.grammar.numbers import listed, same
from befell.timex.meanings import (
    DESIGNATORS,
    SECONDS_IN,
    Length,
    Meaning,
    away,
    counted_from,
    doubtful,
    duration_value,
    lasting,
    named,
    recurring,
)
from befell.timex.resolution import unresolved

RANKS = {unit: rank for rank, unit in enumerate(DESIGNATORS)}
FILLERS = (
    "more|full|straight|consecutive|successive|additional|extra|long|short|whole|business|trading"
    "|working|work|calendar|fiscal|bloody|difficult|hard|tough|turbulent|tumultuous|terrible"
    "|painful|tense|frantic|hectic|happy|good|bad|lean|successful|further|entire|separate"
)


def _one(unit: str) -> Length | None:
    # "A quarter" is mostly a fraction, and "a weekend" mostly describes: "a weekend raid".
    return None if unit in ("quarter", "weekend") else Length(1, unit)


def _several(unit: str) -> Length:
    return Length(None, unit)


def _for_several(unit: str) -> Meaning:
    return lasting(_several(unit))


def _at_least(number: float, unit: str) -> Meaning:
    return lasting(Length(number, unit))._replace(mod="EQUAL_OR_MORE")


def _compound(large: Length, small: Length) -> Meaning | None:
    if not (large.amount and small.amount) or large.amount % 1 or RANKS[large.unit] > RANKS["year"]:
        return None
    if not 0 < RANKS[large.unit] - RANKS[small.unit] <= (5 if large.unit == "year" else 3):
        return None
    return Meaning(type="DURATION", value=duration_value(large, small))


def _share(part: Length, unit: str) -> Meaning | None:
    """So much of every unit: "three days a week"."""
    if RANKS[part.unit] >= RANKS[unit]:
        return None
    return doubtful(recurring(Length(1, unit), freq=duration_value(part).lstrip("PT")), "share")


def _modified(mod: str, meaning: Meaning) -> Meaning | None:
    return None if meaning.mod else meaning._replace(mod=mod)


def _from_last(length: Length, direction: int, doubt: str = "") -> Meaning | None:
    """A vague "some days later" stays a duration, as FUTURE_REF would count from the present."""
    return doubtful(away(length, direction, anaphoric=True), doubt) if length.amount else None


def _each(meaning: Meaning, quant: str | None = "EVERY") -> Meaning:
    return Meaning(type="SET", value=unresolved(meaning.steps), quant=quant)


RULES = [
    *listed("UNIT", lexicon.UNITS),
    *listed("UNITS", lexicon.PLURAL_UNITS),
    *listed("LENGTH_MOD", lexicon.LENGTH_MODS),
    *listed("FREQUENCY", lexicon.FREQUENCIES),
    Rule("LENGTH", f"NUMBER {FILLERS}? UNITS", Length),
    Rule(
        "LENGTH", "NUMBER - UNITS", lambda n, unit: None if unit == "quarter" else Length(n, unit)
    ),
    Rule("LENGTH", "a|an|one -? UNIT - and - a - half", lambda unit: Length(1.5, unit)),
    Rule("LENGTH", "NUMBER -|more|full? UNIT", Length),
    Rule("LENGTH", "a|an|another full|single|whole|additional|extra|entire? UNIT", _one),
    Rule("LENGTH", "a|an|one UNIT AND_HALF", lambda unit, half: Length(1 + half, unit)),
    Rule("LENGTH", "half -? a|an? -? UNIT", lambda unit: Length(0.5, unit)),
    Rule("LENGTH", "a half -? UNIT", lambda unit: Length(0.5, unit)),
    Rule("LENGTH", "a quarter of an hour", Length(15, "minute")),
    Rule("LENGTH", "a? quarter -|of? a? century", Length(25, "year")),
    Rule("LENGTH", "a|one fortnight", Length(2, "week")),
    Rule("LENGTH", "NUMBER - night", lambda number: Length(number, "day")),
    Rule("DURATION", "TOWARDS fortnight", lambda direction: lasting(Length(2, "week"), direction)),
    Rule("LENGTH", "a? few more? UNITS", _several),
    Rule("LENGTH", "several|many|some more? UNITS", _several),
    Rule("LENGTH", "dozens|hundreds|thousands|millions of UNITS", _several),
    Rule("LENGTH", "several - UNIT", _several),
    Rule("ANY_LENGTH", "NUMBER to|or|- NUMBER UNITS", lambda _low, _high, unit: _several(unit)),
    Rule("ANY_LENGTH", "LENGTH", same),
    Rule("ANY_LENGTH", "UNITS", _several),
    # Durations
    Rule("DURATION", "LENGTH", lambda length: doubtful(lasting(length), "length")),
    Rule("DURATION", "the early|later|intervening|succeeding UNITS", _for_several),
    Rule("DURATION", "the? UNITS", lambda unit: doubtful(_for_several(unit), "units")),
    Rule("DURATION", "LENGTH and? LENGTH", _compound),
    Rule("DURATION", "all UNIT long?", lambda unit: _one(unit) and lasting(Length(1, unit))),
    Rule("DURATION", "UNIT - long", lambda unit: lasting(Length(1, unit))),
    Rule("DURATION", "UNITS -? long", _for_several),
    Rule("DURATION", "a|an|the|this|that LENGTH period", lasting),
    Rule(
        "SPECIAL", "the fiscal|financial|full? year", doubtful(lasting(Length(1, "year")), "ended")
    ),
    *(
        Rule("DURATION", f"{unit}long", lasting(Length(1, unit)))
        for unit in ("day", "week", "month", "year")
    ),
    Rule("TOWARDS", "the? past|last", -1),
    Rule("TOWARDS", "the? next|coming", 1),
    Rule("TOWARDS", "the first|final|previous|preceding|following|latest|ensuing|opening", 0),
    Rule("DURATION", "TOWARDS ANY_LENGTH", lambda direction, length: lasting(length, direction)),
    Rule(
        "DURATION",
        "TOWARDS couple of? UNITS",
        lambda direction, unit: lasting(Length(2, unit), direction),
    ),
    Rule(
        "DURATION", "the past|last UNIT", lambda unit: _one(unit) and lasting(Length(1, unit), -1)
    ),
    Rule("SPECIAL", "the next|coming decade", lasting(Length(1, "decade"), 1)),
    Rule("SPECIAL", "this past decade", lasting(Length(1, "decade"), -1)),
    Rule("DURATION", "the next hour", lasting(Length(1, "hour"))),
    Rule(
        "DURATION",
        "the NUMBER UNITS",
        lambda number, unit: doubtful(lasting(Length(number, unit)), "length"),
    ),
    Rule("DURATION", "recent UNITS", _for_several),
    Rule("DURATION", "NUMBER -? +|plus UNITS", _at_least),
    Rule("DURATION", "LENGTH_MOD DURATION", _modified),
    Rule(
        "SPECIAL",
        "the weekend",
        named("weekend")._replace(type="DURATION", value="P1WE", doubt="weekend"),
    ),
    # Dates by distance
    Rule(
        "SPECIAL",
        "LENGTH",
        lambda length: (
            doubtful(away(length, 1), "ahead")
            if length.amount and length.unit not in SECONDS_IN
            else None
        ),
    ),
    Rule("SPECIAL", "one day", Meaning(value="FUTURE_REF", doubt="one day")),
    Rule("DISTANT", "ANY_LENGTH ago", lambda length: away(length, -1)),
    Rule("DISTANT", "the other day", Meaning(value="PAST_REF")),
    Rule("DISTANT", "LENGTH or so ago", lambda length: away(length, -1)._replace(mod="APPROX")),
    Rule("DISTANT", "ANY_LENGTH from now", lambda length: away(length, 1)),
    Rule("DISTANT", "LENGTH '|'s time", lambda length: away(length, 1)),
    Rule("DISTANT", "LENGTH earlier|previously", lambda length: _from_last(length, -1)),
    Rule("DISTANT", "LENGTH later|afterwards|afterward", lambda length: _from_last(length, 1)),
    Rule("DISTANT", "LENGTH before", lambda length: _from_last(length, -1, "gap")),
    Rule(
        "DISTANT",
        "LENGTH from DAY",
        lambda length, day: counted_from(length, 1, day) if len(day.steps) == 1 else None,
    ),
    Rule("DISTANT", "LENGTH ago DAY", lambda length, day: counted_from(length, -1, day)),
    Rule("DISTANT", "the day after DAY", lambda day: counted_from(Length(1, "day"), 1, day)),
    Rule("DISTANT", "the day before DAY", lambda day: counted_from(Length(1, "day"), -1, day)),
    Rule(
        "DISTANT",
        "LENGTH_MOD DISTANT",
        lambda _, date: None if date.mod else date._replace(mod="APPROX"),
    ),
    # Sets
    Rule("SPECIAL", "a|an UNIT", lambda unit: doubtful(recurring(Length(1, unit)), "rate")),
    Rule("QUANT", "every single?", "EVERY"),
    Rule("QUANT", "each", "EACH"),
    Rule("SET", "FREQUENCY", lambda length: doubtful(recurring(length), "frequency")),
    Rule("SET", "QUANT UNIT", lambda quant, unit: recurring(Length(1, unit), quant)),
    Rule("SET", "QUANT ANY_LENGTH", lambda quant, length: recurring(length, quant)),
    Rule("SET", "QUANT other|second UNIT", lambda quant, unit: recurring(Length(2, unit), quant)),
    Rule("SET", "LENGTH a|an|per|each|every UNIT", _share),
    Rule("SET", "weekends", _each(named("weekend"), None)),
    Rule("SET", "per UNIT", lambda unit: recurring(Length(1, unit))),
    Rule("RECURRENT", "WEEKDAY PART", lambda day, part: Meaning(day.steps + part.steps)),
    Rule("RECURRENT", "WEEKDAY at CLOCK", lambda day, time: Meaning(day.steps + time.steps)),
    *(
        Rule("RECURRENT", name, same)
        for name in ("WEEKDAY", "PART", "SEASON", "BARE_MONTH", "MONTH_DAY", "HOLIDAY")
    ),
    Rule("RECURRENT", "day at CLOCK", same),
    Rule("SET", "QUANT RECURRENT", lambda quant, meaning: _each(meaning, quant)),
    *(
        Rule("SET", f"{word}s", _each(named("weekday", day), None))
        for word, day in lexicon.WEEKDAYS.items()
    ),
    *listed("PARTS", {"mornings": "MO", "afternoons": "AF", "evenings": "EV", "nights": "NI"}),
    Rule(
        "SET",
        "WEEKDAY PARTS",
        lambda day, part: _each(Meaning(day.steps + named("part", name=part).steps), None),
    ),
    Rule("TIMES", "once", 1),
    Rule("TIMES", "twice", 2),
    Rule("TIMES", "NUMBER times", same),
    Rule(
        "SET",
        "TIMES a|an|per|each|every UNIT",
        lambda n, unit: recurring(Length(1, unit), freq=f"{n:.0f}X"),
    ),
    Rule("SET", "TIMES -? FREQUENCY", lambda n, length: recurring(length, freq=f"{n:.0f}X")),
]
