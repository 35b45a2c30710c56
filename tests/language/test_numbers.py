import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.language.numbers import read_number


@pytest.mark.parametrize(
    ("written", "number"),
    [
        ("7", 7),
        ("at least twenty - one", 21),
        ("two dozen", 24),
        ("1.5 million", 1_500_000),
        ("two thousand three hundred and five", 2305),
        ("20 to 30", None),
        ("five or six", None),
        ("between 2,000 and 3,000", None),
        ("two to three hundred", None),
        ("several hundred", None),
        ("dozens", None),
        ("2.5", None),
        ("9" * 30, None),
    ],
)
def test_counts(written, number):
    assert read_number(written.split()) == number


@given(st.integers(0, 10**11))
def test_digits_are_read_with_or_without_commas(number):
    assert read_number([f"{number:,}"]) == read_number(["about", str(number)]) == number
