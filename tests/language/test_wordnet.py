import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.language.wordnet import SEMANTIC_TYPES, hypernyms, noun_types, supersense, verb_of


def test_the_paper_has_29_types():
    assert len(set(SEMANTIC_TYPES)) == 29


@pytest.mark.parametrize(
    ("noun", "kind"),
    [
        ("study", "activity"),
        ("Gunman", "person"),
        ("bank", "organization"),
        ("village", "location"),
        ("bomb", "device"),
        ("cholera", "illness"),
        ("cocaine", "drug"),
    ],
)
def test_a_nouns_likeliest_type(noun, kind):
    assert noun_types(noun)[0] == kind


@pytest.mark.parametrize("verb", ["kill", "murder", "assassinate", "strangle", "suffocate"])
def test_ways_of_killing(verb):
    assert "kill" in hypernyms(verb, "VERB")


def test_hypernyms_go_up_only_and_know_particles():
    assert "murder" not in hypernyms("kill", "VERB")
    assert "resign" in hypernyms("step down", "VERB")


def test_supersenses():
    assert supersense("soldier", "NOUN") == "noun.person"
    assert supersense("say", "VERB") == "verb.communication"
    assert supersense("say", "ADJ") == ""


def test_only_event_nouns_have_verbs():
    nouns = ["bombing", "resignation", "death", "explosion", "building", "government", "police"]
    assert list(map(verb_of, nouns)) == ["bomb", "resign", "die", "explode", None, None, None]


@given(st.text(max_size=6), st.sampled_from(["NOUN", "VERB", "X"]))
def test_any_string_can_be_looked_up(word, pos):
    assert word.lower() in hypernyms(word, pos)
    assert set(noun_types(word)) <= set(SEMANTIC_TYPES)
