import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.language.layout import find_passages

STORY = "Rebels attacked a convoy near the river, and Mr. Ruiz said that U.S. Army engineers were among the wounded."  # noqa: E501


def prose(text):
    return [" ".join(text[a:b].split()) for a, b, is_prose in find_passages(text) if is_prose]


@pytest.mark.parametrize(
    "dateline",
    [
        "(CNN) -- ",
        "(CNN)",
        "Phnom Penh, Cambodia (CNN) -- ",
        "SEOUL (Reuters) - ",
        "LONDON, March 3 (Reuters) - ",
        "NAIROBI, Kenya (AP) _ ",
        "BIRMINGHAM, Ala. – ",
        "MIDLAND CITY, Alabama—",
        "SAN SALVADOR, 3 JAN 90 (ACAN-EFE) -- [TEXT] ",
    ],
)
def test_a_dateline_is_split_from_its_story(dateline):
    assert prose(dateline + STORY) == [STORY]


@pytest.mark.parametrize(
    "opening",
    ["Sony (U.K.) Ltd said so.", "NATO-led troops left.", "NASA — the space agency — said so."],
)
def test_an_ordinary_opening_is_no_dateline(opening):
    assert prose(opening) == [opening]


@pytest.mark.parametrize(
    "furniture",
    [
        "By Ana Ruiz and Tom Lee",
        "Ana Ruiz in Lima contributed to this report.",
        "Read more: Rebels bomb bridge.",
        "(Reporting by Ana Ruiz; Editing by Tom Lee)",
        "Copyright 2020 Some Paper. All rights reserved.",
        "Rebels seize airport",
    ],
)
def test_furniture_is_not_prose(furniture):
    assert prose("\n\n".join([STORY, STORY, furniture, STORY])) == [STORY] * 3


def test_a_credit_on_the_last_line_of_a_paragraph_is_split_off():
    assert prose(f"{STORY} Ana Ruiz contributed to this report.") == [STORY]


def test_headlines_alone_are_prose():
    lines = ["Rebels seize airport", "Bank buys rival", "Mayor quits", "Storm kills two"]
    assert prose("\n\n".join(lines)) == lines


@given(st.integers(40, 110), st.sampled_from(["\n", "\r\n"]))
def test_hard_wrapping_changes_nothing(width, newline):
    paragraph = f"{STORY} {STORY}"
    wrapped = textwrap.fill(paragraph, width, break_on_hyphens=False)
    assert prose(f"{wrapped}\n\n{wrapped}".replace("\n", newline)) == [paragraph] * 2
