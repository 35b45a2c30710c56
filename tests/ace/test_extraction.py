import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import befell
from befell.records.events import Event

LAHORE = "A bomb exploded yesterday in a marketplace in Lahore. The attack killed 7 and injured 20."
FRANCE = (
    "Three murders occurred in France today, including the senseless slaying of Bob Cole and the "
    "assassination of Joe Westbrook. Bob was on his way home when he was attacked."
)


def events_in(text):
    document = befell.Document("a", text, datetime.date(2007, 7, 2))
    (row,) = befell.extract(document, layers="events")
    return {event["text"]: event for event in row["events"]}


def filled(event, role, field="name"):
    return [argument[field] for argument in event["arguments"] if argument["role"] == role]


def test_the_lectures_bomb_in_lahore():
    events = events_in(LAHORE)
    assert {word: event["type"] for word, event in events.items()} == {
        "exploded": "Conflict.Attack",
        "attack": "Conflict.Attack",
        "killed": "Life.Die",
        "injured": "Life.Injure",
    }
    for event in events.values():
        attributes = [event[name] for name in ("tense", "polarity", "genericity", "modality")]
        assert attributes == ["past", "positive", "specific", "asserted"]
        assert filled(event, "Time", "value") == ["2007-07-01"]
        assert "Lahore" in filled(event, "Place")
    assert events["exploded"]["cluster"] == events["attack"]["cluster"]
    assert len({event["cluster"] for event in events.values()}) == 3
    assert filled(events["exploded"], "Instrument") == ["A bomb"]
    assert filled(events["exploded"], "Instrument", "inferred") == [False]
    assert filled(events["attack"], "Instrument", "inferred") == [True]
    assert {7, 20} <= set(filled(events["attack"], "Target", "count"))
    assert filled(events["killed"], "Victim", "count") == [7]
    assert filled(events["injured"], "Victim", "count") == [20]


def test_the_lectures_three_murders_in_france():
    events = events_in(FRANCE)
    for word in "murders", "slaying", "assassination", "attacked":
        assert events[word]["type"] == ("Conflict.Attack" if word == "attacked" else "Life.Die")
        assert filled(events[word], "Place") == ["France"]
        assert filled(events[word], "Time", "value") == ["2007-07-02"]
    assert events["slaying"]["cluster"] != events["assassination"]["cluster"]
    assert filled(events["slaying"], "Victim") == ["Bob Cole"]
    assert filled(events["assassination"], "Victim") == ["Joe Westbrook"]
    assert filled(events["attacked"], "Target", "text") == ["he"]
    assert filled(events["attacked"], "Target") == ["Bob Cole"]
    assert filled(events["attacked"], "Place", "inferred") == [True]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Police arrested the mayor on Friday.", "happened"),
        ("Police have not arrested the mayor.", "denied"),
        ("Nobody was arrested.", "denied"),
        ("The mayor will be arrested next week.", "planned"),
        ("The mayor may have been arrested.", "possible"),
        ("Protesters are often arrested for small offences.", "generic"),
    ],
)
def test_status(text, status):
    assert events_in(text)["arrested"]["status"] == status


def test_only_a_plain_fact_has_happened():
    plain = Event("Life.Die", 0, 1.0)
    assert plain.status == "happened"
    doubts = {
        "polarity": "negative",
        "modality": "other",
        "genericity": "generic",
        "tense": "future",
    }
    assert "happened" not in {plain._replace(**{name: v}).status for name, v in doubts.items()}


def test_the_speaker_is_named():
    events = events_in("Rebels attacked the base, Ada Obi said. Two guards were killed.")
    assert (events["attacked"]["speaker"], events["killed"]["speaker"]) == ("Ada Obi", None)


@pytest.mark.parametrize(
    "text", ["The film was released in May.", "Senators attacked the proposal as too costly."]
)
def test_other_senses_are_no_events(text):
    assert events_in(text) == {}


def test_attacks_on_different_days_stay_apart():
    events = events_in("Rebels bombed the bridge on Friday. Rebels shelled the bridge on Sunday.")
    assert events["bombed"]["cluster"] != events["shelled"]["cluster"]


def test_a_document_does_not_depend_on_its_neighbours():
    together = befell.extract([LAHORE, FRANCE, LAHORE], layers="events")
    assert together[0] == together[2] == befell.extract([LAHORE], layers="events")[0]


WORDS = [*f'{LAHORE} {FRANCE} not arrested paid $ 5 million , " said'.split(), "\n\n", "😀"]


@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join))
def test_offsets_hold_for_any_text(text):
    (row,) = befell.extract(befell.Document("a", text), layers="events")
    for event in row["events"]:
        assert text[slice(*event["trigger"])] == event["text"]
        assert 0 < event["confidence"] <= 1
        for argument in event["arguments"]:
            assert text[argument["start"] : argument["end"]] == argument["text"]
            assert argument["start"] <= argument["head"][0] < argument["head"][1] <= argument["end"]


def test_an_allegation_lends_nothing_to_a_fact():
    events = events_in(
        "Rebels may have bombed the bridge. The bombing of the bridge took place on Friday."
    )
    assert filled(events["bombed"], "Attacker") == ["Rebels"]
    assert (events["bombing"]["status"], filled(events["bombing"], "Attacker")) == ("happened", [])


def test_nobody_is_named_as_their_own_defendant():
    events = events_in("The judge scolded the driver and fined him $200.")
    assert filled(events["fined"], "Entity") in (["him"], ["the driver"])


def test_a_town_that_the_recogniser_mistakes_is_still_a_place():
    events = events_in("Police arrested four men in Durban on Monday.")
    assert filled(events["arrested"], "Place") == ["Durban"]


@pytest.mark.parametrize(
    ("text", "word", "status"),
    [
        ("Students have called off their protest.", "protest", "denied"),
        ("The ministry denied the killing.", "killing", "denied"),
        ("A bombing was foiled on Sunday.", "bombing", "denied"),
        ("The meeting has been cancelled.", "meeting", "denied"),
        ("The game was cancelled after the attack.", "attack", "happened"),
        ("The rebels denied responsibility for the attack.", "attack", "happened"),
    ],
)
def test_the_status_of_a_noun(text, word, status):
    assert events_in(text)[word]["status"] == status
