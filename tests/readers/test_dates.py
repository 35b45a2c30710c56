import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import befell
from befell.errors import InputError
from befell.readers.dates import find_date, heading_date, readings

DATES = st.dates(datetime.date(1975, 1, 1), datetime.date(2049, 12, 31))
SPELLINGS = [
    "%Y-%m-%d",
    "%Y/%m/%d 23:59",
    "%Y-%m-%dT23:30:00-08:00",
    "%Y%m%d",
    "%Y%m%d101500",
    "%d %B %Y",
    "%d-%b-%y",
    "%d%b%Y",
    "%B %d, %Y %A 9:20 AM GMT",
    "%a, %d %b %Y 10:00:00 +0000",
    "%a %b %d 10:00:00 +0000 %Y",
    "10.30 %b. %d, %Y",
    "%Y %b %d",
    "%d.%m.%Y",
]


def dates_of(*written, **options):
    rows = befell.read([{"text": "It rained.", "date": date} for date in written], **options)
    return [row["date"] for row in rows]


@given(DATES)
def test_every_spelling_gives_the_date_back(date):
    assert {find_date(date.strftime(spelling)) for spelling in SPELLINGS} == {date}


@given(DATES)
def test_serials_and_timestamps(date):
    seconds = (date - datetime.date(1970, 1, 1)).days * 86400 + 3600
    serial = (date - datetime.date(1899, 12, 30)).days + 0.75
    assert set(dates_of(serial, seconds, seconds * 1000, seconds * 10**9)) == {date.isoformat()}


@given(st.text())
def test_any_text_can_be_tried(text):
    found = readings(text)
    assert not (found.ambiguous and found.order)


@pytest.mark.parametrize(
    "written",
    ["Freitag 1. März 2019", "1er mars 2019", "1 de marzo de 2019", "the 1st of March, 2019",
     "March 1-14, 2019", "2019年3月1日"],
)  # fmt: skip
def test_other_languages_and_forms(written):
    assert find_date(written) == datetime.date(2019, 3, 1)


@pytest.mark.parametrize("written", ["March 2019", "2019", "2019-02-30", "31/31/2019", "soon"])
def test_what_is_no_full_date_is_kept_as_written(written, caplog):
    [row] = befell.read({"text": "It rained.", "date": written})
    assert (row["date"], row["date_as_written"]) == (None, written)
    assert written in caplog.text


def test_a_later_row_settles_the_order():
    assert dates_of("01/02/24", "", "13/02/24") == ["2024-02-01", None, "2024-02-13"]
    assert dates_of("01/02/24", "02/13/24", "3/4/24") == ["2024-01-02", "2024-02-13", "2024-03-04"]


def test_an_unsettled_order_is_asked_for():
    with pytest.raises(InputError, match=r"row 2.*01/02/2024.*--date-order"):
        dates_of("05/05/2024", "01/02/2024")
    assert dates_of("01/02/2024", date_order="mdy") == ["2024-01-02"]


def test_mixed_orders_are_refused():
    with pytest.raises(InputError, match="mixes"):
        dates_of("13/02/2024", "02/13/2024")


def test_the_default_date_fills_only_gaps():
    assert dates_of(None, "2020-01-01", date="3 May 2021") == ["2021-05-03", "2020-01-01"]


def test_only_a_line_of_its_own_dates_a_document():
    assert heading_date(["Mill sold", "Published: 3 May 2021"], None) == datetime.date(2021, 5, 3)
    assert heading_date(["He died on 3 May 2021.", "40000"], None) is None
