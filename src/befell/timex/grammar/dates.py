"""Dates. IN_YEAR is any period that still lacks its year, and DATE is a finished phrase."""

from befell.timex import lexicon
from befell.timex.chart import Rule
from befell.timex.grammar.numbers import listed, same
from befell.timex.meanings import (
    CYCLES,
    Meaning,
    doubtful,
    month_day,
    named,
    shifted,
    within,
)

CALENDAR_UNITS = {
    "day": "DAY",
    "week": "WEEK",
    "weekend": "PERIOD",
    "month": "MONTH",
    "quarter": "PERIOD",
    "year": "YEAR",
    "decade": "DECADE",
    "century": "DECADE",
    "millennium": "PERIOD",
}
# Words that count from the day of writing, then those that count from a time in the text.
DEICTIC = {"last": -1, "this past": -1, "this": 0, "the current": 0, "next": 1, "this coming": 1}
ANAPHORIC = {
    "the previous|preceding|prior": -1,
    "that same|very?": 0,
    "the same": 0,
    "the following|next|ensuing": 1,
}
LASTING_DOUBTS = ("fraction", "gap", "ordinal", "short decade", "quarter")  # even after "late"
MID_MONTH_IDES = (3, 5, 7, 10)


def _lacks(meaning: Meaning, unit: str) -> bool:
    """Whether the phrase names something within a `unit` without saying which."""
    return (
        bool(meaning.steps)
        and meaning.direction is None
        and CYCLES.get(meaning.steps[0].kind) == unit
    )


def _of_year(inner: Meaning, year: Meaning) -> Meaning | None:
    return within(inner, year) if _lacks(inner, "year") else None


def _day_month(day: int, month: int) -> Meaning:
    return month_day(month, day)


def _full_date(month: int, day: int, year: Meaning) -> Meaning | None:
    return within(month_day(month, day), year) if day else None


def _directed(direction: int, meaning: Meaning) -> Meaning:
    return meaning._replace(direction=direction, doubt="")


def _anaphoric(direction: int, meaning: Meaning) -> Meaning:
    if direction == 0 and _lacks(meaning, "year"):
        return within(meaning, shifted(0, "year", anaphoric=True))
    return meaning._replace(direction=direction, anaphoric=True, doubt="")


def _modified(mod: str, meaning: Meaning) -> Meaning | None:
    if meaning.mod or meaning.value:
        return None
    return meaning._replace(mod=mod, doubt=meaning.doubt if meaning.doubt in LASTING_DOUBTS else "")


def _early_year(number: float) -> Meaning | None:
    return named("year", int(number)) if 1 <= number < 10_000 and not number % 1 else None


def _after_christ(number: float) -> Meaning | None:
    year = _early_year(number)
    return year and doubtful(year, "ad")


def _before_christ(number: float) -> Meaning | None:
    return named("year", 1 - int(number)) if _early_year(number) else None


def _iso_month(year: Meaning, digits: Meaning) -> Meaning | None:
    """2020-03 is a month, where 2010-11 is more likely two years."""
    month = digits.steps[0].number
    if 1 <= month <= 12 and (month - year.steps[0].number) % 100 > 12:
        return doubtful(within(named("month", month), year), "year")
    return None


def _nth_unit(nth: int, unit: str, outer: Meaning) -> Meaning | None:
    if unit not in ("day", "week", "weekend", "month") or outer.value:
        return None
    return within(named("nth", nth, unit), outer)


def _at_hand(unit: str) -> Meaning:
    """The unit that the text is speaking of: "the week"."""
    return shifted(0, unit)._replace(direction=0, anaphoric=True)


def _later_day(nth: int) -> Meaning | None:
    """Of a trial or strike, "the third day" is the day reported on. "The first day" seldom is."""
    return _at_hand("day") if nth > 1 else None


def _relative_units() -> list[Rule]:
    rules = []
    for unit, category in CALENDAR_UNITS.items():
        rules += [
            Rule(category, f"{words} fiscal|financial|calendar? {unit}", meaning)
            if unit in ("year", "quarter")
            else Rule(category, f"{words} {unit}", meaning)
            for table in (DEICTIC, ANAPHORIC)
            for words, count in table.items()
            if unit != "day" or table is ANAPHORIC or words == "next"
            if (words, unit) != ("this", "weekend")
            for meaning in [
                shifted(count, unit, anaphoric=table is ANAPHORIC or unit == "day"),
            ]
        ]
        this = _at_hand(unit)
        rules += [
            Rule(category, f"the coming|upcoming {unit}", shifted(1, unit)),
            Rule(category, f"the {unit} before last", shifted(-2, unit)),
            Rule(category, f"the {unit} after next", shifted(2, unit)),
            Rule(
                category, f"the {unit} before", doubtful(shifted(-1, unit, anaphoric=True), "gap")
            ),
            Rule(category, f"the {unit} after", doubtful(shifted(1, unit, anaphoric=True), "gap")),
        ]
        if unit != "weekend":
            rules.append(Rule(category, f"the {unit}", doubtful(this, "unit")))
        if unit in ("day", "week", "month", "quarter", "year"):
            runs = (f"ORDINAL straight|consecutive|successive {unit}", f"ORDINAL {unit} in a row")
            rules += [Rule("DATE", f"a|the? {run}", this) for run in runs]
        if unit == "day":
            rules.append(Rule("DATE", "the ORDINAL day", _later_day))
        if unit in ("week", "month", "year"):
            rules.append(Rule("DATE", f"the? {unit} 's|-? end", this._replace(mod="END")))
    return rules


RULES = [
    *listed("MONTH_NAME", lexicon.MONTHS),
    *listed(
        "SHORT_MONTH", {f"{words} .?": n for words, n in lexicon.SHORT_MONTHS.items() if n != 5}
    ),
    *listed("WEEKDAY", {word: named("weekday", day) for word, day in lexicon.WEEKDAYS.items()}),
    *listed("ANY_WEEKDAY", {f"{words} .?": day for words, day in lexicon.SHORT_WEEKDAYS.items()}),
    *listed("SEASON", {words: named("season", n) for words, n in lexicon.SEASONS.items()}),
    *listed(
        "SHORT_DECADE", {word: named("short decade", n) for word, n in lexicon.DECADES.items()}
    ),
    *listed("HOLIDAY", lexicon.HOLIDAYS),
    *listed("POINT_MOD", lexicon.POINT_MODS),
    *listed("DEICTIC", DEICTIC),
    *listed("ANAPHORIC", ANAPHORIC),
    *_relative_units(),
    Rule("ANY_MONTH", "MONTH_NAME", same),
    Rule("ANY_MONTH", "SHORT_MONTH", same),
    Rule("ANY_WEEKDAY", "WEEKDAY", lambda day: day.steps[0].number),
    Rule("DAY_NUMBER", "ORDINAL", lambda number: number if 1 <= number <= 31 else None),
    # Years, decades and centuries
    Rule("FULL_YEAR", "nineteen SPELLED", lambda n: named("year", 1900 + n) if n > 9 else None),
    Rule("YEAR", "FULL_YEAR", lambda year: doubtful(year, "year")),
    Rule("YEAR", "the year FULL_YEAR", same),
    Rule("YEAR", "the year ROUND", _early_year),
    Rule("DATE", "mid -? year", shifted(0, "year")._replace(mod="MID")),
    Rule("DATE", "midyear", shifted(0, "year")._replace(mod="MID")),
    Rule("YEAR", "fiscal|fy year? FULL_YEAR", same),
    Rule("YEAR", "the? FULL_YEAR fiscal|financial|calendar year", same),
    Rule("YEAR", "' SHORT_YEAR", lambda year: doubtful(year, "short year")),
    Rule("YEAR", "NUMBER bc|bce|b.c|b.c.e", _before_christ),
    Rule("YEAR", "NUMBER ad|a.d|ce", _after_christ),
    Rule("YEAR", "ad|a.d .? NUMBER", _after_christ),
    Rule("YEAR", "the fiscal|financial|full|entire|whole year", _at_hand("year")),
    Rule("YEAR", "the latest fiscal|financial? year", shifted(-1, "year")),
    Rule("DATE", "the new year", within(shifted(0, "year"), named("month", 1))),
    Rule("DECADE", "' SHORT_DECADE", same),
    Rule("DECADE", "SHORT_DECADE", lambda decade: doubtful(decade, "short decade")),
    Rule("DECADE", "ORDINAL -? century", lambda nth: named("century", nth - 1) if nth else None),
    Rule("DECADE", "ORDINAL -? century bc|bce|b.c", lambda nth: named("century", -nth)),
    Rule("DATE", "the DECADE", lambda decade: None if decade.steps[0].kind == "shift" else decade),
    Rule("DATE", "the POINT_MOD DECADE", lambda mod, decade: decade._replace(mod=mod)),
    # Parts of a year
    Rule(
        "QUARTER",
        "ORDINAL -? fiscal? quarter|qtr",
        lambda n: named("quarter", n) if 0 < n < 5 else None,
    ),
    Rule("QUARTER", "fiscal -? QUARTER", same),
    Rule("QUARTER", "final quarter", named("quarter", 4)),
    Rule("HALF", "first -? half", named("half", 1)),
    Rule("HALF", "second|last|latter -? half", named("half", 2)),
    Rule("PERIOD", "the? QUARTER", lambda quarter: doubtful(quarter, "quarter")),
    Rule("PERIOD", "the? QUARTER of|,? YEAR", within),
    Rule("PERIOD", "the last quarter of YEAR", lambda year: within(named("quarter", 4), year)),
    Rule("PERIOD", "the? YEAR 's? QUARTER", lambda year, quarter: within(quarter, year)),
    Rule("PERIOD", "the? HALF of? YEAR", within),
    Rule("QUARTER", "q DAY_NUMBER", lambda n: named("quarter", n) if n < 5 else None),
    Rule("PERIOD", "the? latest quarter|period", shifted(-1, "quarter")),
    Rule("PERIOD", "the comparable|corresponding? FULL_YEAR period|quarter", same),
    Rule("PERIOD", "last year 's comparable|corresponding? period|quarter", shifted(-1, "year")),
    Rule("PERIOD", "the last quarter", doubtful(shifted(-1, "quarter"), "quarter")),
    Rule("YEAR_AGO", "year -? ago|earlier", shifted(-1, "year")),
    Rule("PERIOD", "the comparable|corresponding? YEAR_AGO quarter|period", same),
    Rule(
        "PERIOD",
        "the same|comparable|corresponding quarter|period of? last year",
        shifted(-1, "year"),
    ),
    Rule("PERIOD", "the same|comparable|corresponding? quarter|period a YEAR_AGO", same),
    Rule("PERIOD", "year - ago|earlier", shifted(-1, "year")),
    Rule("PERIOD", "DEICTIC semester", lambda count: shifted(count, "half")),
    Rule("PERIOD", "the? SEASON", lambda season: doubtful(season, "season")),
    Rule("PERIOD", "the POINT_MOD SEASON", _modified),
    Rule("PERIOD", "the? SEASON of? YEAR", within),
    Rule(
        "PERIOD",
        "the POINT_MOD SEASON of? YEAR",
        lambda mod, season, year: within(season._replace(mod=mod), year),
    ),
    Rule(
        "PERIOD",
        "the? SEASON of? FULL_YEAR -|/ SHORT_YEAR",
        lambda season, year, _: within(season, year),
    ),
    Rule(
        "PERIOD",
        "the? FULL_YEAR SEASON",
        lambda year, season: doubtful(within(season, year), "title"),
    ),
    Rule("PERIOD", "DEICTIC SEASON", _directed),
    Rule("PERIOD", "ANAPHORIC SEASON", _anaphoric),
    # Months
    Rule("BARE_MONTH", "MONTH_NAME", lambda month: named("month", month)),
    Rule("MONTH", "BARE_MONTH", lambda month: doubtful(month, "month")),
    Rule("MONTH", "SHORT_MONTH", lambda month: doubtful(named("month", month), "short month")),
    Rule(
        "MONTH", "ANY_MONTH of|,|-? YEAR", lambda month, year: within(named("month", month), year)
    ),
    Rule("MONTH", "FULL_YEAR - SHORT_YEAR", _iso_month),
    Rule("MONTH", "DEICTIC BARE_MONTH", _directed),
    Rule("MONTH", "ANAPHORIC BARE_MONTH", _anaphoric),
    # Weeks
    Rule("WEEK", "the week of DAY", lambda day: within(shifted(0, "week"), day)),
    Rule("PERIOD", "the weekend of DAY", lambda day: within(shifted(0, "weekend"), day)),
    Rule("PERIOD", "the weekend", named("weekend")),
    Rule("DATE", "weekend", doubtful(named("weekend"), "bare weekend")),
    Rule("PERIOD", "this weekend", _directed(0, named("weekend"))),
    Rule("MONTH", "the same month a year ago|earlier", shifted(-12, "month", anaphoric=True)),
    Rule("DAY", "a|one week ago", shifted(-7, "day")),
    Rule("PERIOD", "HOLIDAY week", lambda day: within(shifted(0, "week"), day)),
    Rule("NTH", "ORDINAL", lambda nth: nth or None),
    Rule("NTH", "last|final", -1),
    Rule("PERIOD", "the NTH UNIT of|in MONTH", _nth_unit),
    Rule("PERIOD", "the NTH UNIT of YEAR", _nth_unit),
    # Days
    Rule("DAY", "today", doubtful(shifted(0, "day"), "day")),
    Rule("SPECIAL", "today", Meaning(value="PRESENT_REF", doubt="era")),
    Rule("SPECIAL", "tomorrow", Meaning(value="FUTURE_REF", doubt="era")),
    Rule("DAY", "yesterday", shifted(-1, "day")),
    Rule("DAY", "tomorrow", shifted(1, "day")),
    Rule("DAY", "the? day before yesterday", shifted(-2, "day")),
    Rule("DAY", "the? day after tomorrow", shifted(2, "day")),
    Rule("DAY", "WEEKDAY", lambda day: doubtful(day, "day")),
    Rule("DAY", "DEICTIC WEEKDAY", _directed),
    Rule("DAY", "ANAPHORIC WEEKDAY", _anaphoric),
    Rule("DAY", "WEEKDAY of? WEEK", within),
    Rule("DAY", "HOLIDAY", lambda holiday: doubtful(holiday, "holiday")),
    Rule("DAY", "HOLIDAY of? YEAR", within),
    Rule("DAY", "the? FULL_YEAR HOLIDAY", lambda year, day: within(day, year)),
    Rule("DAY", "DEICTIC HOLIDAY", _directed),
    Rule("MONTH_DAY", "ANY_MONTH the? DAY_NUMBER", month_day),
    Rule(
        "SPECIAL",
        "MONTH_NAME SMALL",
        lambda month, day: doubtful(month_day(month, day), "spelled day") if day else None,
    ),
    Rule("DAY", "MONTH_NAME SMALL , FULL_YEAR", _full_date),
    Rule("MONTH_DAY", "DAY_NUMBER of? ANY_MONTH", _day_month),
    Rule("MONTH_DAY", "DAY_NUMBER -|/ SHORT_MONTH", _day_month),
    Rule("CALENDAR_DAY", "ANY_MONTH -|/|, DAY_NUMBER -|/|, FULL_YEAR", _full_date),
    Rule(
        "MONTH_DAY",
        "the ORDINAL day? of ANY_MONTH",
        lambda day, month: month_day(month, day) if 0 < day < 32 else None,
    ),
    Rule(
        "MONTH_DAY",
        "the? ides of MONTH_NAME",
        lambda month: month_day(month, 15 if month in MID_MONTH_IDES else 13),
    ),
    Rule("MONTH_DAY", "TWO_DAYS ANY_MONTH", _day_month),
    Rule("CALENDAR_DAY", "MONTH_DAY", same),
    Rule("CALENDAR_DAY", "MONTH_DAY of|,? YEAR", _of_year),
    Rule(
        "CALENDAR_DAY",
        "DAY_NUMBER -|/ ANY_MONTH -|/ SHORT_YEAR",
        lambda day, month, year: within(month_day(month, day), year),
    ),
    Rule(
        "CALENDAR_DAY",
        "DAY_NUMBER -|/|. ANY_MONTH -|/? FULL_YEAR",
        lambda day, month, year: within(month_day(month, day), year),
    ),
    Rule(
        "CALENDAR_DAY",
        "FULL_YEAR -|/ ANY_MONTH -|/ DAY_NUMBER",
        lambda year, month, day: within(month_day(month, day), year),
    ),
    Rule(
        "CALENDAR_DAY",
        "DAY_NUMBER SHORT_MONTH SHORT_YEAR",
        lambda day, month, year: within(month_day(month, day), year),
    ),
    Rule("DAY", "CALENDAR_DAY", same),
    Rule(
        "SPECIAL",
        "september|sept .? 11|11th",
        doubtful(within(month_day(9, 11), named("year", 2001)), "attacks"),
    ),
    Rule("DAY", "ANY_WEEKDAY ,? CALENDAR_DAY", lambda weekday, day: day._replace(weekday=weekday)),
    Rule("DAY", "DEICTIC WEEKDAY , MONTH_DAY", lambda sign, _, day: _directed(sign, day)),
    Rule("DAY", "DEICTIC MONTH_DAY", _directed),
    Rule("MONTH_DAY", "the DAY_NUMBER MONTH_NAME", _day_month),
    Rule("NTH_DAY", "the ORDINAL", lambda day: named("day", day) if 0 < day < 32 else None),
    Rule("DAY", "NTH_DAY", lambda day: doubtful(day, "ordinal")),
    Rule("DAY", "NTH_DAY of MONTH", within),
    Rule("DAY", "WEEKDAY NTH_DAY", lambda _, day: doubtful(day, "ordinal")),
    Rule(
        "DAY",
        "the NTH WEEKDAY of|in MONTH",
        lambda nth, day, month: within(named("nth", nth, str(day.steps[0].number)), month),
    ),
    *(Rule("DATE", name, same) for name in ("DAY", "WEEK", "MONTH", "PERIOD", "YEAR", "DECADE")),
    Rule("DATE", "POINT_MOD DATE", _modified),
    Rule("DATE", "end - MONTH", lambda month: _modified("END", month)),
    *listed(
        "REFERENCE",
        {
            words: Meaning(value=value, doubt="reference")
            for words, value in lexicon.REFERENCES.items()
        },
    ),
]
