import pytest

from befell.records.templates import Key, Slot, Template
from befell.templates.learning import learn_template

TEMPLATE = Template(
    "incident",
    (
        Slot("type", "set", values=("bombing", "attack"), key=True),
        *(Slot(name, repeated=True) for name in ("Target", "Victim", "Perpetrator", "Instrument")),
    ),
)


def learned(analyse, text, slot, answer):
    key = Key(True, [{"type": [("bombing",)], slot: [(answer,)]}])
    return learn_template(TEMPLATE, [(analyse(text), key)])


def test_public_buildings_were_bombed(analyse, filled):
    text = "In the capital, public buildings were bombed and a car-bomb was detonated."
    template = learned(analyse, text, "Target", "public buildings")
    [node] = template.concepts
    assert node.name == "target-subject-passive-verb-bombed"
    assert node.clause == "* bomb {Target:<building>}"
    assert (node.enabled_by, node.constants) == ("passive", {"type": "bombing"})
    assert filled(template, "A hotel was bombed.") == [{"type": ["bombing"], "Target": ["A hotel"]}]


@pytest.mark.parametrize(
    ("text", "answer", "shape"),
    [
        ("The mayor was murdered.", "mayor", "subject-passive-verb-murdered"),
        ("The rebels bombed a hotel.", "rebels", "subject-active-verb-bombed"),
        ("The rebels attempted to kill a judge.", "rebels", "subject-verb-infinitive-kill"),
        ("The mayor was the victim.", "mayor", "subject-auxiliary-noun-victim"),
        ("They buried the murdered mayor.", "mayor", "passive-verb-dobj-murdered"),
        ("The rebels bombed a hotel.", "hotel", "active-verb-dobj-bombed"),
        ("They had a plan to kill the mayor.", "mayor", "infinitive-dobj-kill"),
        ("They threatened to attack the hotel.", "hotel", "verb-infinitive-dobj-attack"),
        ("They fled after killing the mayor.", "mayor", "gerund-dobj-killing"),
        ("The only fatality was a nurse.", "nurse", "noun-auxiliary-dobj-fatality"),
        ("The bomb against the hotel failed.", "hotel", "noun-prep-bomb-against"),
        ("They killed with a rifle.", "rifle", "active-verb-prep-killed-with"),
    ],
)
def test_the_twelve_linguistic_patterns(analyse, filled, text, answer, shape):
    template = learned(analyse, text, "Victim", answer)
    assert f"victim-{shape}" in [node.name for node in template.concepts]
    [event] = filled(template, text)
    assert event["Victim"][0].endswith(answer)


def test_a_node_that_mostly_errs_is_pruned(analyse):
    text = "The mayor was shot. Reporters visited the mayor."
    documents = [(analyse(text), Key(True, [{"Victim": [("mayor",)]}]))]
    documents += [
        (analyse(f"We visited the {who}."), Key(False, [])) for who in ("king", "nurse", "cook")
    ]
    names = [node.name for node in learn_template(TEMPLATE, documents).concepts]
    assert names == ["victim-subject-passive-verb-shot"]


def test_autoslog_ts_needs_only_relevance(analyse, filled):
    people = ("mayor", "nurse", "judge", "farmer", "teacher")
    documents = [
        (analyse(f"The {who} was {verb}. Reporters visited the {who}."), Key(relevant, None))
        for who in people
        for verb, relevant in (("kidnapped", True), ("praised", False))
    ]
    template = learn_template(Template("t", (Slot("Victim", types=("person",)),)), documents)
    assert [node.clause for node in template.concepts] == ["* kidnap {Victim:<person>}"]
    assert filled(template, "A banker was kidnapped.") == [{"Victim": ["A banker"]}]
