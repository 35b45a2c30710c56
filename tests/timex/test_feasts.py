import datetime

import pytest

from befell.timex.feasts import FEASTS, feast_days


@pytest.mark.parametrize("name", FEASTS)
def test_the_library_lists_every_feast(name):
    assert datetime.date.fromordinal(feast_days(name, 2019)[0]).year == 2019


def test_the_days_that_end_last_years_feast_are_not_its_start():
    assert datetime.date.fromordinal(feast_days("hanukkah", 2017)[0]).isoformat() == "2017-12-13"


def test_a_year_beyond_the_tables_is_unknown():
    assert feast_days("tet", 1200) is None
