"""Model-written sentences of Thursday 14 September 2023, with times marked as [words|value]."""

from pathlib import Path

import pytest

SENTENCES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
HISTORY = (
    "The siege began on 3 May 1871. The walls fell on 9 June 1871. A truce came on 2 July 1871. "
    "It was broken on 3 July 1871, renewed on 5 July 1871 and signed on 6 July 1871. "
    'On 8 July 1871 the mayor wrote: "We will rebuild tomorrow." He died on 4 March 1872.'
)


@pytest.mark.parametrize("expected", SENTENCES)
def test_spans_and_values(marked, expected):
    assert marked(expected) == expected


def test_speech_in_a_history_is_not_dated_from_the_day_of_writing(tag):
    (spoken,) = [time for time in tag(HISTORY) if HISTORY[time.start : time.end] == "tomorrow"]
    assert (spoken.value, spoken.earliest) == ("XXXX-XX-XX", None)


def test_a_past_event_is_not_counted_into_the_future(tag):
    (time,) = tag("The dam burst two months later.")
    assert time.value == "XXXX-XX"


def test_a_quarter_is_placed_by_its_last_day(tag):
    times = tag(
        "It earned $2 million in the quarter ended March 31, and $1 million a year earlier."
    )
    assert [time.value for time in times] == ["2023-Q1", "2023-03-31", "2022-Q1"]


def test_a_share_of_each_period_is_its_frequency(tag):
    (time,) = tag("The mill runs three days a week.")
    assert (time.type, time.value, time.freq) == ("SET", "P1W", "3D")
