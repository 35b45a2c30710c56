import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.language.coreference.names import name_key
from befell.language.entities import find_entities
from befell.language.parsing import load_parser
from befell.language.wordnet import SEMANTIC_TYPES


def mentions_of(text):
    """The mentions by their head words; of several, the last."""
    parse, _ = load_parser().parse(text)
    return {parse.words[mention.head]: mention for mention in find_entities(parse).mentions}


def test_the_papers_sentence():
    found = mentions_of("He cited a new study that was released by UCLA in 2008.")
    assert {word: found[word].types for word in ("He", "study", "UCLA", "2008")} == {
        "He": ("person",),
        "study": ("activity",),
        "UCLA": ("organization",),
        "2008": ("time_unit",),
    }


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("The World Health Organization met. The WHO sent doctors.", "Organization", "WHO"),
        ("Norvik Steel Corp said it will close a mill.", "Corp", "it"),
        ("Norvik Steel Corp lost money. The company will close a mill.", "Corp", "company"),
        ("Anna Berg, the mayor, opened the bridge.", "Berg", "mayor"),
        ("Troops entered the city of Mosul.", "city", "Mosul"),
        ("Mary Holt met John Reed in Oslo. He later resigned.", "Reed", "He"),
        ("John Reed met Mary Holt in Oslo. She later resigned.", "Holt", "She"),
        ("The rebels took the town, and then they fled.", "rebels", "they"),
        ('"I will not resign," Peter Lund said.', "I", "Lund"),
        ("Police arrested two men in Lyon and charged them with murder.", "men", "them"),
        ("Police held a driver who had fled.", "driver", "who"),
    ],
)
def test_mentions_that_corefer(text, one, other):
    found = mentions_of(text)
    assert found[one].cluster == found[other].cluster


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("Peter Lund attacked him.", "Lund", "him"),
        ("The storm ended. It is likely that schools will reopen.", "storm", "It"),
        ("Japan Airlines cut its fares. Few tourists went to Japan.", "Airlines", "Japan"),
        ("He was born in Paris, Texas.", "Paris", "Texas"),
        ("They visited the capital of Peru.", "capital", "Peru"),
        ("Peter Lund is not a lawyer.", "Lund", "lawyer"),
    ],
)
def test_mentions_that_do_not(text, one, other):
    found = mentions_of(text)
    assert found[one].cluster != found[other].cluster


def test_a_surname_takes_the_full_names_type_and_name():
    parse, _ = load_parser().parse("Senator Alan Houston spoke first. Houston urged calm.")
    entities = find_entities(parse)
    short = entities.at[parse.words.index("urged") - 1]
    assert short.types[0] == "person"
    assert entities.best[short.cluster].word == "Alan Houston"


def test_a_count_has_the_type_of_what_it_counts():
    assert mentions_of("The blast killed dozens of soldiers.")["dozens"].types[0] == "person"


def test_spellings_of_a_name_share_a_key():
    assert name_key("The Norvik Steel Co., Ltd.") == name_key("NORVIK STEEL")
    assert name_key("U.S.") == name_key("United States")


WORDS = "Ann Lund Mr. the Acme Corp he it they I who , . \" ( ) of said killed two soldiers 's and"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=30))
def test_any_text_gives_consistent_entities(words):
    parse, _ = load_parser().parse(" ".join(words))
    entities = find_entities(parse)
    assert [m.head for m in entities.mentions] == sorted(entities.at)
    assert [m.cluster for m in entities.best] == list(range(len(entities.best)))
    for m in entities.mentions:
        assert 0 <= m.first <= m.core_first <= m.head < m.core_stop <= m.stop <= len(parse.words)
        assert set(m.types) <= set(SEMANTIC_TYPES)
