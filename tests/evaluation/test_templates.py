import pytest

from befell.errors import InputError
from befell.evaluation.templates import SLOTS, score
from befell.records.documents import Document


def gold(kind, target, **more):
    slots = {slot: [] for slot in SLOTS} | {"Target": [[[target, 0]]]}
    return {"incident_type": kind, "key": {"phys_tgt_id": [f'"{target}"']}} | slots | more


def guess(kind, target, **values):
    slots = {name: [{"text": "", "value": value}] for name, value in values.items()}
    return {"type": kind, "slots": {"Target": [{"text": target}]} | slots}


def scored(golds, guesses):
    return score([(Document("d", "", fields={"templates": golds}), guesses)])


def test_templates_are_paired_by_type_and_by_what_they_share():
    golds = [gold("attack", "THE BANK"), gold("attack", "BRIDGE")]
    assert (
        scored(golds, [guess("attack", "bridge"), guess("attack", "a bank")])["template"]["f1"]
        == 100
    )
    scores = scored(golds, [guess("arson", "bank"), guess("attack", "old bridge")])
    assert (scores["template"]["f1"], scores["slot_only"]["f1"]) == (25, 100)


def test_circumstances():
    key = gold(
        "attack", "BANK", date="- 22 NOV 89", location="PERU: LIMA (CITY)", stage="ATTEMPTED"
    )
    found = guess("attack", "bank", date="1989-11-20", location="Lima", stage="accomplished")
    slots = scored([key], [found])["circumstances"]["slots"]
    assert {name: each["f1"] for name, each in slots.items()} == {
        "date": 100,
        "location": 100,
        "stage": 0,
    }


def test_other_labels_are_refused():
    with pytest.raises(InputError, match="no MUC-4 key"):
        scored([{"type": "attack"}], [])
