"""The examples on the lecture's slides."""

import pytest

from befell.timex.candidates import TRIGGER, role

WRITTEN = "2007-07-02"


@pytest.mark.parametrize(
    "expected",
    [
        "It began on [April 24, 1916|1916-04-24].",
        "They met in [the summer of '77|1977-SU].",
        "The bell rang at [10:15 AM|2007-07-02T10:15].",
        "Sales dipped in [the 3rd quarter of 2006|2006-Q3].",
        "She left [yesterday|2007-07-01].",
        "The course starts [next semester|2008-H1].",
        "It is due [two weeks from yesterday|2007-07-15].",
        "Profits rose [last quarter|2007-Q2].",
        "It took [four hours|PT4H].",
        "It took [three weeks|P3W].",
        "It took [six days|P6D].",
        "Profits rose in [the last three quarters|P3Q].",
        "They left in [the morning|2007-07-02TMO] and ate at [noon|2007-07-02T12:00].",
        "They left at [dawn|2007-07-02TMO] and returned at [dusk|2007-07-02TEV].",
        "It was shut in [January|2007-01], on [Monday|2007-07-02] and at [Easter|2007-04-08].",
        "He fell on [the Ides of March|2007-03-15].",
        "They will meet on [Rosh Hashana|2007-09-13].",
        "They will fast during [Ramadan|2007-09-13].",
        "They came home for [Tet|2007-02-17].",
        "It is checked [hourly|PT1H], [daily|P1D], [monthly|P1M] and [yearly|P1Y].",
    ],
)
def test_expressions(marked, expected):
    assert marked(expected, WRITTEN) == expected


def test_lexical_triggers():
    words = """morning noon night winter dusk dawn january monday ides easter hashana ramadan tet
        recent past annual former hourly daily monthly yearly"""
    assert {role(word) for word in words.split()} == {TRIGGER}


def test_the_fare_increase(tag):
    text = (
        "July 2, 2007\n\nA fare increase initiated last week by UAL Corp's United Airlines was "
        "matched by competitors over the weekend, marking the second successful fare increase in "
        "two weeks."
    )
    assert [(text[t.start : t.end], t.type, t.value, t.anchor) for t in tag(text, None)] == [
        ("July 2, 2007", "DATE", "2007-07-02", None),
        ("last week", "DATE", "2007-W26", 1),
        ("the weekend", "DURATION", "P1WE", 1),
        ("two weeks", "DURATION", "P2W", None),
    ]
