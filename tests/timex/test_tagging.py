import datetime
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.timex.lexicon import TRIGGERS

FORMATS = [
    "The form is stamped [7-Nov-2011|2011-11-07] and [09-Feb-12|2012-02-09].",
    "It was sealed on [2019/4/30|2019-04-30] and opened on [2.5.2019|2019-05-02].",
    "The alarm was logged at [2022-01-08T04:20:11Z|2022-01-08T04:20:11Z].",
    "The licence ends on [Oct. 3rd, 2031|2031-10-03].",
    "He spoke on [Friday, 1 September|2023-09-01].",
    "The abbey dates from [the 12th century|11], and the fort from [55 BC|BC0055].",
    "Rents soared in [the late 1980s|198] and [the first half of 2008|2008-H1].",
    "It was signed on [the last Friday of March 2019|2019-03-29].",
    "The dam burst at [12:10 a.m. Monday|2023-09-11T00:10].",
    "The owls left at [half past nine last night|2023-09-13T21:30].",
]
RELATIVE = [
    "The shop reopened [last Thursday|2023-09-07].",
    "Wages are paid on [the 2nd of next month|2023-10-02].",
    "The herd moved [five days ago|2023-09-09].",
    "The crew will dock on [Tuesday|2023-09-19].",
    "The crew docked on [Tuesday|2023-09-12].",
    "The orchard flooded in [October|2022-10].",
    "The orchard will be sold in [July|2024-07].",
    "The hearing was postponed until [Monday|2023-09-18].",
    "Entries close [a week from Friday|2023-09-22].",
    "The judge will rule in [three days|2023-09-17].",
    "The dairy, built in [1961|1961], burned in [April|2023-04].",
    "He was held in [May 2011|2011-05] and freed in [July|2011-07], she said [today|2023-09-14].",
]
LENGTHS_AND_SETS = [
    "The climb took [an hour and a half|PT1H30M].",
    "She served [two years and four months|P2Y4M].",
    "It was the first win in [six years|P6Y].",
    "The band plays [every Sunday evening|XXXX-WXX-7TEV].",
    "The fee is $90 [a month|P1M].",
]
RANGES = [
    "The fair ran from [3|2015-05-03] to [9 May 2015|2015-05-09].",
    "It ran from [29|2015-04-29] to [2 May 2015|2015-05-02].",
    "It ran [June 4|2018-06-04]-[8, 2018|2018-06-08].",
    "The pass was shut from [20 December|2017-12-20] to [6 January 2018|2018-01-06].",
    "The rink will open from [December 27|2023-12-27] to [January 4|2024-01-04].",
    "He played in the [1999|1999]-[00|2000] season.",
    "Doors are open from [9|2023-09-14T09:00] to [11 a.m.|2023-09-14T11:00]",
]
STORIES = [
    "The city fell in [480 BC|BC0480], and was freed in [479|BC0479].",
    "Bombers came on [the night of 8/9 May 1941|1941-05-08TNI]. [That autumn|1941-FA] was quiet.",
    "They sailed on [28 December 1831|1831-12-28]. [The next day|1831-12-29] it snowed. In "
    "[February|1832-02] they reached Brazil. [That year|1832] was wet.",
    "The jet left at [11:45 p.m.|2023-09-11T23:45] on [Monday|2023-09-11]. [Thirty minutes later"
    "|2023-09-12T00:15] it turned back.",
]
TRAPS = [
    "Sergeant May took the call.",
    "They may march on the palace.",
    "Seats on ZT 2011 were sold out.",
    "The farm keeps 1990 hens.",
    "It costs $19.99 or 2020 yen.",
    "Ring 555-2018 about order 77-12-2009.",
    "The side lost 3-1 and 21-19.",
    "The 61-year-old driver, whose son is 30 years old, is in his 60s.",
    "Three quarters of the crop was lost, and 3/4 of the hay.",
    "She came second in the quarter-final.",
    "The Sunday Times reported the fall of the cabinet.",
    "They flew to Easter Island.",
]


@pytest.mark.parametrize(
    "expected", [*FORMATS, *RELATIVE, *LENGTHS_AND_SETS, *RANGES, *STORIES, *TRAPS]
)
def test_spans_and_values(marked, expected):
    assert marked(expected) == expected


@pytest.mark.parametrize(
    "expected",
    [
        "He left on [Monday|XXXX-WXX-1], as he did [last year|XXXX].",
        "It runs from [3|XXXX-05-03] to [9 May|XXXX-05-09].",
        "She rang [yesterday evening|XXXX-XX-XXTEV].",
        "LIMA, [March 3, 2015|2015-03-03] (Reuters) - Miners struck on [Monday|2015-03-02].",
    ],
)
def test_without_a_date_only_a_dateline_anchors(marked, expected):
    assert marked(expected, None) == expected


def test_an_unresolved_time_has_no_days(tag):
    (time,) = tag("He left on Monday.", None)
    assert (time.earliest, time.latest, time.anchor) == (None, None, None)


def test_weeks_belong_to_their_iso_year(tag):
    (time,) = tag("The pool is shut this week.", "2024-12-31")
    assert (time.value, str(time.earliest), str(time.latest)) == (
        "2025-W01",
        "2024-12-30",
        "2025-01-05",
    )


def test_numeric_dates_follow_the_others_or_stay_ambiguous(tag):
    assert tag("It was filed on 03/04/2020 and shut on 25/04/2020.")[0].value == "2020-04-03"
    assert tag("It was filed on 03/04/2020 and shut on 04/25/2020.")[0].value == "2020-03-04"
    (time,) = tag("It was filed on 03/04/2020.")
    assert (time.value, time.flag) == ("2020-XX-XX", "ambiguous")
    assert (str(time.earliest), str(time.latest)) == ("2020-03-04", "2020-04-03")


@pytest.mark.parametrize("date", ["2023-09-14", None])
@pytest.mark.parametrize("written", ["February 29, 2019", "31 April", "2021-06-31"])
def test_impossible_dates_are_flagged(tag, written, date):
    (time,) = tag(f"The deed is dated {written}.", date)
    assert (time.flag, time.value[-3:], time.earliest) == ("impossible", "-XX", None)


def test_attributes(tag):
    assert tag("It closed in early March.")[0].mod == "START"
    assert tag("It took more than ten days.")[0].mod == "MORE_THAN"
    assert tag("It is swept every week.")[0].quant == "EVERY"
    assert tag("It is swept twice a week.")[0].freq == "2X"


@given(st.dates(datetime.date(1000, 1, 1), datetime.date(2199, 12, 31)))
def test_a_full_date_reads_back_in_any_spelling(tag, day):
    for written in (f"{day:%B} {day.day}, {day.year}", f"{day:%d %b %Y}", day.isoformat()):
        (time,) = tag(f"It was signed on {written}.")
        assert (time.value, time.earliest, time.latest) == (day.isoformat(), day, day)


GLUE = "the of last next every ago later to - , and a 0 3 31 99 2020 999999 1/2 5:37 3rd 0th"
SOUP = st.lists(st.sampled_from(sorted(TRIGGERS)) | st.sampled_from(GLUE.split()), max_size=30)


@given(SOUP, st.none() | st.dates().map(str))
def test_any_words_give_ordered_well_formed_times(tag, words, date):
    times = tag(" ".join(words), date)
    assert all(left.end <= right.start for left, right in pairwise(times))
    for time in times:
        assert re.fullmatch(r"[\w:.-]+", time.value)
        assert time.earliest is time.latest is None or time.earliest <= time.latest
