import time

import pytest

from befell.errors import InputError
from befell.records.templates import Pattern, Slot, Template, Triple
from befell.templates.filling import Extractor


def one(pattern, **slot):
    return Template("t", (Slot("X", repeated=True, **slot),), (pattern,))


def regex(*parts):
    return Pattern(regex=Triple(*parts), slot="X")


def tokens(*parts):
    return Pattern(tokens=Triple(*parts), slot="X")


def test_the_lectures_list_price(filled):
    page = "A Fine Book\nList Price: $14.95\nOur Price: $9.50"
    assert filled(one(regex("List Price: ", ".+", "")), page) == [{"X": ["$14.95"]}]
    prices = one(regex("", r"\$\d+(\.\d{2})?\b", ""), fill="money")
    assert filled(prices, page) == [{"X": ["USD 14.95", "USD 9.5"]}]


def test_groups_in_the_pre_filler_and_wide_characters_leave_the_span_right(filled):
    assert filled(one(regex("(café|bar) ", r"\pL+", "!")), "😀 café Zoë!") == [{"X": ["Zoë"]}]


def test_a_runaway_expression_ends(filled):
    began = time.process_time()
    assert filled(one(regex("", "(a+)+", "b")), "a" * 200_000) == []
    assert time.process_time() - began < 1
    with pytest.raises(InputError, match="mistake"):
        Extractor([one(regex("", "((a{999}){999}){999}", ""))])


@pytest.mark.parametrize("verb", ["killed", "murdered", "assassinated", "strangled"])
def test_the_lectures_crime_victim(filled, verb):
    victim = one(tokens("[POS: V, Hypernym: KILL]", "[Phrase: NP]", ""))
    text = f"Rebels {verb} the old mayor. They thanked the baker."
    assert filled(victim, text) == [{"X": ["the old mayor"]}]


@pytest.mark.parametrize(
    ("parts", "wanted"),
    [
        (("in", "[Entity: GPE]", ""), "Buenos Aires"),
        (("", "[POS: ADJ]+ car", ""), "big red car"),
        (("", "[Phrase: VP]", "a"), "has bought"),
        (("car", "[Phrase: PP]", ""), "in Buenos Aires"),
        (("", "[Type: person]", "[]* buy"), "The teacher"),
    ],
)
def test_token_tests_and_repeats(filled, parts, wanted):
    text = "The teacher has bought a big red car in Buenos Aires."
    assert filled(one(tokens(*parts)), text) == [{"X": [wanted]}]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Rebels kidnapped the mayor.", ["the mayor"]),
        ("The mayor was kidnapped.", ["The mayor"]),
        ("Police confirmed the kidnapping of the mayor.", ["the mayor"]),
        ("Rebels kidnapped the mayor and a nurse.", ["the mayor", "a nurse"]),
        ("Maria Lopez left at noon. Rebels kidnapped her.", ["Maria Lopez"]),
        ("Rebels did not kidnap the mayor.", None),
    ],
)
def test_clauses_are_normalised(filled, text, wanted):
    assert filled(one(Pattern("* kidnap {X}")), text) == ([{"X": wanted}] if wanted else [])


def test_voice_and_type_constrain(filled):
    passive = one(Pattern("* fire {X}", enabled_by="passive"), types=("person",))
    assert filled(passive, "The clerk was fired.") == [{"X": ["The clerk"]}]
    assert filled(passive, "They fired the clerk.") == []
    assert filled(passive, "The rocket was fired.") == []


def test_noun_patterns_and_collocations(filled):
    text = "The resignation of Ann Lee surprised us. Tom Ray stepped down."
    assert filled(one(Pattern("resignation of {X}")), text) == [{"X": ["Ann Lee"]}]
    assert filled(one(Pattern("{X} step down")), text) == [{"X": ["Tom Ray"]}]


def test_a_time_is_not_a_place(filled):
    text = "They met in March in Paris."
    assert filled(one(Pattern("* meet in {X}")), text) == [{"X": ["Paris"]}]
    assert filled(one(Pattern("* meet in {X}"), fill="date"), text) == [{"X": ["1998-03"]}]
