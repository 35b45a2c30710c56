import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.errors import InputError
from befell.templates.syntax import RESERVED, parse_clause, write_clause, write_words


def terms(text, classes=None):
    parsed = parse_clause(text, classes).terms
    return {t.role: (sorted(t.words), sorted(t.types), t.slot) for t in parsed}


def test_a_seed_has_a_subject_verbs_and_an_object():
    assert parse_clause("<organization> appoint|name <person>").triggers == ("appoint", "name")
    assert terms("<Organization>  appoint | name <person>") == {
        "subject": ([], ["organization"], ""),
        "object": ([], ["person"], ""),
    }


def test_the_lectures_classes():
    classes = {"Appoint": ("appoint", "elect")}
    assert parse_clause("C-Company C-Appoint C-Person", classes) == parse_clause(
        "<organization> appoint|elect <person>"
    )


@pytest.mark.parametrize("verbs", ["resign|step down|quit", "resign|step_down|quit"])
def test_particles_belong_to_their_verb(verbs):
    assert parse_clause(f"<person> {verbs} from *").triggers == ("resign", "step down", "quit")


def test_nouns_slots_and_prepositions():
    assert parse_clause("resignation of {Who}").nominal
    assert terms("* name {Who:<person>|panel} {Post} in <location>") == {
        "object": (["panel"], ["person"], "Who"),
        "complement": ([], [], "Post"),
        "in": ([], ["location"], ""),
    }


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("kidnap", "needs a subject"),
        ("<persn> resign", "Did you mean 'person'"),
        ("<person resign", "is not a word"),
        ("* * *", "where its verb"),
        ("* kill * with", "Put a term"),
        ("* kill a b c", "no place for 'c'"),
        ("* C-Fire *", r"\[classes\]"),
    ],
)
def test_mistakes_come_with_a_remedy(text, remedy):
    with pytest.raises(InputError, match=remedy):
        parse_clause(text)


@given(st.text("ab <>{}|*:=_-C", max_size=20))
def test_any_text_is_parsed_or_refused(text):
    try:
        assert parse_clause(text).triggers
    except InputError as error:
        assert str(error)


WORDS = st.sampled_from([*sorted(RESERVED), "sell", "step down", "take on", "u.s."])
ROLES = st.sampled_from(["subject", "object", "complement", "over", "as", "out of", "recipient"])


@given(st.lists(WORDS, min_size=1, max_size=3, unique=True), st.dictionaries(ROLES, WORDS))
def test_what_is_written_reads_back(verbs, words):
    parsed = parse_clause(write_clause(verbs, {r: write_words([w]) for r, w in words.items()}))
    assert parsed.triggers == tuple(verbs)
    assert {term.role: min(term.words) for term in parsed.terms} == words
