from itertools import product

import pytest

from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.records.documents import Document
from befell.relgrams.extractions import extract, views


def tuples(text):
    return [
        (first, rel, second)
        for predication in Analysis(Document("a", text), Settings()).predications
        for arg1, rel, arg2 in extract(predication)
        for first, second in product(views(arg1, text), views(arg2, text))
    ]


def test_the_papers_normalised_tuples():
    assert tuples("He cited a new study that was released by UCLA in 2008.") == [
        *product(["he", "<person>"], ["cite"], ["study", "<activity>"]),
        *product(["study", "<activity>"], ["be release by"], ["UCLA", "<organization>"]),
        *product(["study", "<activity>"], ["be release in"], ["2008", "<time_unit>"]),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dora is a suburb of Baghdad.", ("Dora", "be suburb of", "<location>")),
        ("A judge sentenced the killer to death.", ("killer", "be sentence to", "death")),
        ("Rebels claimed credit for the raid.", ("rebel", "claim credit for", "raid")),
        ("Acme named Ann Lee president.", ("<person>", "be name", "president")),
        ("The pilot was given a medal.", ("pilot", "be give", "medal")),
    ],
)
def test_relations(text, expected):
    assert expected in tuples(text)


def test_a_negated_clause_is_never_its_positive():
    relations = {rel for _, rel, _ in tuples("The jury did not convict the clerk of fraud.")}
    assert relations == {"not convict", "not be convict of"}
