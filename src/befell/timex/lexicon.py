"""The words of time. Where a key has several words, it is a pattern as in `chart.Rule`."""

from befell.timex.meanings import Length, Meaning, Step, month_day, named


def _numbered(words: str, start: int = 1, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


def _nth_weekday(month: int, nth: int, weekday: int) -> Meaning:
    return Meaning((Step("month", month), Step("nth", nth, str(weekday))))


def _after(holiday: Meaning, days: int) -> Meaning:
    return Meaning((*holiday.steps, Step("offset", days, "day")))


MONTHS = _numbered(
    "january february march april may june july august september october november december"
)
SHORT_MONTHS = _numbered("jan feb mar apr may jun jul aug sep|sept oct nov dec")
WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday")
SHORT_WEEKDAYS = _numbered("mon tue|tues wed|weds thu|thur|thurs fri sat sun")
SEASONS = _numbered("spring|springtime summer|summertime autumn|fall winter|wintertime")
DECADES = _numbered("twenties thirties forties fifties sixties seventies eighties nineties", 2)
ORDINALS = _numbered(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
) | {"thirtieth": 30}
UNITS = {
    "second": "second",
    "minute|min": "minute",
    "hour|hr": "hour",
    "day": "day",
    "week": "week",
    "weekend": "weekend",
    "month": "month",
    "quarter": "quarter",
    "year|yr": "year",
    "decade": "decade",
    "century": "century",
    "millennium": "millennium",
}
PLURAL_UNITS = {
    "seconds|secs": "second",
    "minutes|mins": "minute",
    "hours|hrs": "hour",
    "days|nights": "day",
    "weeks": "week",
    "weekends": "weekend",
    "months": "month",
    "quarters": "quarter",
    "years|yrs": "year",
    "decades": "decade",
    "centuries": "century",
    "millennia": "millennium",
}
PARTS_OF_DAY = {
    "morning|dawn|daybreak|sunrise": "MO",
    "afternoon": "AF",
    "evening|dusk|sunset|nightfall": "EV",
    "night": "NI",
}
FREQUENCIES = {
    "hourly": Length(1, "hour"),
    "daily|nightly": Length(1, "day"),
    "weekly": Length(1, "week"),
    "fortnightly|biweekly": Length(2, "week"),
    "monthly": Length(1, "month"),
    "quarterly": Length(1, "quarter"),
    "semiannual|semiannually": Length(6, "month"),
    "semi - annual|annually": Length(6, "month"),
    "annual|annually|yearly": Length(1, "year"),
    "biennial|biennially": Length(2, "year"),
}
REFERENCES = {
    "right? now": "PRESENT_REF",
    "currently|nowadays|presently": "PRESENT_REF",
    "current": "PRESENT_REF",
    "these days": "PRESENT_REF",
    "the? present -? day": "PRESENT_REF",
    "the present|moment": "PRESENT_REF",
    "the time being": "PRESENT_REF",
    "more|most? recently": "PAST_REF",
    "lately": "PAST_REF",
    "those days": "PAST_REF",
    "someday": "FUTURE_REF",
    "the near|short|long term": "FUTURE_REF",
    "recent": "PAST_REF",
    "former|formerly": "PAST_REF",
    "the recent|distant? past": "PAST_REF",
    "the near|foreseeable|distant|immediate? future": "FUTURE_REF",
    "future": "FUTURE_REF",
}
# Modifiers of a point in time, then of a duration.
POINT_MODS = {
    "very? early in|on|-?": "START",
    "earlier in|on?": "START",
    "the very? beginning|start of": "START",
    "mid -?": "MID",
    "the middle of": "MID",
    "late in|on|-?": "END",
    "later in|on?": "END",
    "the very? end of": "END",
    "the latter part of": "END",
}
LENGTH_MODS = {
    "about|around|roughly|approximately|some": "APPROX",
    "almost|nearly": "LESS_THAN",
    "less|fewer than": "LESS_THAN",
    "just under": "LESS_THAN",
    "close to": "APPROX",
    "more|longer than": "MORE_THAN",
    "just|well? over": "MORE_THAN",
    "at least": "EQUAL_OR_MORE",
    "no less than": "EQUAL_OR_MORE",
    "up to": "EQUAL_OR_LESS",
    "no more than": "EQUAL_OR_LESS",
}
ZONES = "gmt|bst|cet|cest|est|edt|et|cst|cdt|ct|mst|mdt|pst|pdt|pt|ist|jst|aest|aedt|msk"

_EASTER = named("feast", name="easter")
_THANKSGIVING = _nth_weekday(11, 4, 4)
HOLIDAYS = {
    "new year 's|'? day": month_day(1, 1),
    "new year 's|'? eve": month_day(12, 31),
    "new years day": month_day(1, 1),
    "new years eve": month_day(12, 31),
    "valentine 's day": month_day(2, 14),
    "st .? patrick 's day": month_day(3, 17),
    "anzac day": month_day(4, 25),
    "may day": month_day(5, 1),
    "juneteenth": month_day(6, 19),
    "bastille day": month_day(7, 14),
    "halloween": month_day(10, 31),
    "veterans|armistice|remembrance '? day": month_day(11, 11),
    "christmas|xmas eve": month_day(12, 24),
    "christmas|xmas day?": month_day(12, 25),
    "boxing day": month_day(12, 26),
    "memorial day": _nth_weekday(5, -1, 1),
    "labor day": _nth_weekday(9, 1, 1),
    "columbus day": _nth_weekday(10, 2, 1),
    "election day": _after(_nth_weekday(11, 1, 1), 1),
    "thanksgiving day?": _THANKSGIVING,
    "black friday": _after(_THANKSGIVING, 1),
    "easter sunday|day?": _EASTER,
    "easter monday": _after(_EASTER, 1),
    "good friday": _after(_EASTER, -2),
    "palm sunday": _after(_EASTER, -7),
    "ash wednesday": _after(_EASTER, -46),
    "mardi gras": _after(_EASTER, -47),
    "pentecost": _after(_EASTER, 49),
    "rosh hashana|hashanah": named("feast", name="rosh hashana"),
    "yom kippur": named("feast", name="yom kippur"),
    "passover": named("feast", name="passover"),
    "hanukkah|chanukah|hanukah": named("feast", name="hanukkah"),
    "ramadan": named("feast", name="ramadan"),
    "eid al|ul|el -? fitr": named("feast", name="eid al-fitr"),
    "eid al|ul|el -? adha": named("feast", name="eid al-adha"),
    "tet|tết": named("feast", name="tet"),
    "lunar|chinese new year": named("feast", name="lunar new year"),
    "diwali|deepavali": named("feast", name="diwali"),
}

# The grammar is tried only around these words, and around numbers of a telling shape.
TRIGGERS = frozenset(
    word
    for table in (MONTHS, SHORT_MONTHS, WEEKDAYS, SEASONS, DECADES, UNITS, PLURAL_UNITS)
    for words in (*table, *PARTS_OF_DAY)
    for word in words.split("|")
).union(
    (f"{weekday}s" for weekday in WEEKDAYS),
    """today tonight tomorrow yesterday overnight noon midday midnight o'clock am pm a.m p.m q
    term midyear fortnight semester ides bc bce b.c b.c.e ad a.d nineteen mornings afternoons
    evenings hourly daily nightly weekly fortnightly biweekly monthly quarterly semiannual
    semiannually annual annually yearly biennial biennially now currently nowadays presently
    current present moment recently lately recent former formerly past future being half period
    daylong weeklong monthlong yearlong juneteenth halloween christmas xmas thanksgiving easter
    gras pentecost hashana hashanah kippur passover hanukkah chanukah hanukah ramadan fitr adha
    tet tết diwali deepavali someday daytime""".split(),  # noqa: SIM905
)
