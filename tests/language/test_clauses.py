from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from befell.language.assembly import Annotations, assemble
from befell.language.clauses import find_clauses
from befell.language.predications import normalise_clauses
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.pipeline.stages import clauses as stage
from befell.records.documents import Document
from befell.records.entities import Entities


def analyse(text):
    return Analysis(Document("a", text), Settings())


def predication(text, verb):
    return next(each for each in analyse(text).predications if each.verb == verb)


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("Police arrested the driver.", "arrest", "subject=police object=driver"),
        ("The driver was arrested by police.", "arrest", "subject=police object=driver"),
        ("The mayor stepped down.", "step down", "subject=mayor"),
        ("Rebels burned cars and buses.", "burn", "subject=rebel object=car object=bus"),
        ("Gunmen shot and killed a guard.", "shoot", "subject=gunman object=guard"),
        ("Rebels claimed responsibility for the attack.", "attack", "subject=rebel"),
        ("The thief was caught and jailed.", "jail", "object=thief"),
        ("The man who robbed the bank fled.", "rob", "subject=man object=bank"),
        ("The car that police found was red.", "find", "subject=police object=car"),
        ("A bomb exploded, killing a guard.", "kill", "subject=bomb object=guard"),
        ("The firm plans to buy a rival.", "buy", "subject=firm object=rival"),
        ("The judge ordered the firm to pay a fine.", "pay", "subject=firm object=fine"),
        ("Police accused the clerk of stealing money.", "steal", "subject=clerk object=money"),
        (
            "Acme named Ann Lee president.",
            "name",
            "subject=Acme object=Ann Lee complement=president",
        ),
        ("Ann Lee was elected mayor.", "elect", "object=Ann Lee complement=mayor"),
        ("Dora is a suburb of Baghdad.", "be", "subject=Dora complement=suburb of=Baghdad"),
        (
            "Ann Lee, the owner of the shop, spoke.",
            "be",
            "subject=Ann Lee complement=owner of=shop",
        ),
        ("He condemned the bombing of the embassy.", "bomb", "object=embassy"),
        ("The mayor's resignation was a surprise.", "resign", "subject=mayor"),
        ("Rebels launched an attack on the base.", "attack", "subject=rebel on=base"),
        ("A group of soldiers seized dozens of rifles.", "seize", "subject=soldier object=rifle"),
        ("The firm bought a stake in the bank.", "buy", "subject=firm object=stake in=bank"),
    ],
)
def test_participants(text, verb, expected):
    found = predication(text, verb)
    assert " ".join(f"{each.role}={each.word}" for each in found.participants) == expected
    assert not found.negated


@pytest.mark.parametrize(
    "text",
    [
        "The guard did not kill the man.",
        "The guard never killed the man.",
        "No one was killed.",
        "The blast killed no civilians.",
        "The guard failed to kill the man.",
        "The guard refused to kill the man.",
        "The guard denied killing the man.",
        "The guard denied that he killed the man.",
        "The guard did not hurt or kill the man.",
        "Police prevented the guard from killing the man.",
        "They took the town without killing anyone.",
    ],
)
def test_negated(text):
    assert predication(text, "kill").negated


@pytest.mark.parametrize(
    "text",
    [
        "The storm not only killed cattle but also flooded farms.",
        "The storm did not flood farms but killed cattle.",
        "The storm killed no fewer than nine people.",
    ],
)
def test_not_negated(text):
    assert not predication(text, "kill").negated


@pytest.mark.parametrize(
    ("text", "hypothetical"),
    [
        ("The firm sold the plant.", False),
        ("The firm managed to sell the plant.", False),
        ("The firm may sell the plant.", True),
        ("The firm hopes to sell the plant.", True),
        ("If the firm sells the plant, jobs will go.", True),
    ],
)
def test_hypothetical(text, hypothetical):
    assert predication(text, "sell").hypothetical == hypothetical


def test_time_adjuncts_are_marked():
    found = predication("On Monday the court sentenced the man to ten years.", "sentence")
    assert [each.role for each in found.participants if each.temporal] == ["on"]


def test_attribution():
    analysis = analyse("Police said the driver fled.")
    speakers = {analysis.parse.words[each.head]: each.speaker for each in analysis.clauses}
    assert speakers == {"said": -1, "fled": 0}


def test_the_papers_triples():
    analysis = analyse("He cited a new study that was released by UCLA in 2008.")
    found = [
        tuple(triple[part]["text"] for part in ("arg1", "relation", "arg2"))
        for triple in stage.triple_annotations(analysis)
    ]
    assert found == [
        ("He", "cited", "a new study"),
        ("a new study", "was released by", "UCLA"),
        ("a new study", "was released in", "2008"),
    ]


WORDS = "be name no not of to who which - , ( such attack accuse have deny Lee if down"
TAGS = "VB VBN VBG VBD NN NNP IN TO MD WDT DT CD , JJ"
DEPS = """nsubj nsubjpass dobj dative attr acomp oprd npadvmod ccomp xcomp advcl advmod aux auxpass
    neg prt prep agent pobj pcomp conj appos relcl acl amod poss compound parataxis expl"""


@st.composite
def parses(draw):
    """A projective tree with arbitrary labels, such as a confused parser might give."""
    random = Random(draw(st.integers()))
    size = random.randint(1, 30)
    heads, pending = [0] * size, [(0, size, None)]
    for first, stop, above in pending:
        head = random.randrange(first, stop)
        heads[head] = head if above is None else above
        for start, end in ((first, head), (head + 1, stop)):
            while start < end:
                cut = random.randint(start + 1, end)
                pending.append((start, cut, head))
                start = cut
    words, tags = random.choices(WORDS.split(), k=size), random.choices(TAGS.split(), k=size)
    deps = random.choices(DEPS.split(), k=size)
    deps[next(token for token in range(size) if heads[token] == token)] = "ROOT"
    pos = [{"V": "VERB", "N": "NOUN"}.get(tag[0], "X") for tag in tags]
    names = [
        (token, token + 1, random.choice(["PERSON", "DATE"]))
        for token in range(size)
        if random.random() < 0.2
    ]
    starts = [len(" ".join([*words[:token], ""])) for token in range(size)]
    ends = [start + len(word) for start, word in zip(starts, words, strict=True)]
    annotations = Annotations(words, tags, pos, deps, heads, names)
    return assemble(" ".join(words), starts, ends, words, annotations, [])


@settings(max_examples=1000)
@given(parses())
def test_any_parse_gives_well_formed_clauses(parse):
    clauses = find_clauses(parse)
    assert [each.head for each in clauses] == sorted(each.head for each in clauses)
    for clause in clauses:
        assert 0 <= clause.confidence <= 1
        for argument in clause.arguments:
            assert 0 <= argument.first <= argument.head < argument.stop <= len(parse.words)
    assert len(normalise_clauses(parse, clauses, Entities([], {}, []))) == len(clauses)
    analysis = Analysis(Document("a", parse.text), Settings(), parse)
    for triple in stage.triple_annotations(analysis):
        assert triple["arg1"]["text"] and triple["arg2"]["text"]
    for statement in stage.annotations(analysis):
        assert statement["subject"]["text"] and statement["predicate"]["text"]
