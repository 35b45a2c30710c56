import datetime

from hypothesis import given
from hypothesis import strategies as st

from befell.timex.periods import MONTHS_IN, calendar_day, day_number, moved, period_at

DAYS = st.integers(-1_000_000, 3_000_000)


@given(DAYS)
def test_day_numbers_round_trip(number):
    assert day_number(*calendar_day(number)) == number


@given(st.dates(datetime.date(1000, 1, 7)))
def test_weeks_agree_with_the_standard_library(day):
    assert period_at(day.toordinal(), "week").value == f"{day:%G-W%V}"


@given(DAYS, st.sampled_from(["day", "week", *MONTHS_IN]))
def test_periods_hold_their_day_and_tile_the_calendar(number, unit):
    period = period_at(number, unit)
    assert period.first <= number <= period.last == period_at(number, unit, 1).first - 1


def test_moving_by_months_stops_at_the_end_of_a_short_one():
    assert calendar_day(moved(day_number(2023, 1, 31), "month", 1)) == (2023, 2, 28)
