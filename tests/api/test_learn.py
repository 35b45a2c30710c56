import itertools

import pytest

import befell
from befell.errors import InputError
from befell.records.templates import Slot, Template
from befell.templates.files import load_template

TEMPLATE = Template(
    "incident",
    (
        Slot("type", "set", values=("bombing", "kidnapping"), key=True, answers=("incident_type",)),
        Slot("Target", repeated=True, answers=("phys_tgt_id",)),
    ),
)
TEXTS = [{"id": "A-1", "text": "A hotel was bombed."}, {"id": "A-2", "text": "A hotel was sold."}]
KEY_FILES = {
    "keys.csv": "document,slot,answer\nA-1,type,bombing\nA-1,Target,hotel\nA-2,,\n",
    "saved.csv": "My keys\n\nDocument;Slot;Answer\nA-1;TYPE;Bombing\n\nA-1;target;a Hotel\n",
    "keys.jsonl": '{"id": "A-1", "templates": [{"incident_type": "bombing", '
    '"Target": [[["HOTEL", 2]]]}]}\n{"id": "A-2", "templates": []}\n',
    "muc.key": """
0.  MESSAGE: ID          A-1 (SITE)
1.  MESSAGE: TEMPLATE    1
4.  INCIDENT: TYPE       BOMBING
12. PHYS TGT: ID         "BRIDGE"
                         ? "INN" / "HOTEL"

0.  MESSAGE: ID          A-2
1.  MESSAGE: TEMPLATE    *
4.  INCIDENT: TYPE       *
""",
}


@pytest.mark.parametrize("name", KEY_FILES)
def test_every_shape_of_key_teaches_the_same(tmp_path, name):
    (tmp_path / name).write_text(KEY_FILES[name])
    [node] = befell.learn(TEMPLATE, tmp_path / name, tmp_path / "out.toml", texts=TEXTS)
    assert node["name"] == "target-subject-passive-verb-bombed"
    assert node["constants"] == {"type": "bombing"}


def test_what_fill_prints_is_a_key(tmp_path):
    keys = [
        TEXTS[0] | {"templates": [{"type": "bombing", "slots": {"Target": [{"text": "hotel"}]}}]}
    ]
    first = befell.learn(TEMPLATE, keys, tmp_path / "first.toml")
    printed = befell.fill(tmp_path / "first.toml", TEXTS)
    assert befell.learn(TEMPLATE, printed, tmp_path / "second.toml") == first != []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("document,slot,answer\nA-1,Targt,hotel", "line 2: .*Did you mean 'Target'"),
        ("document,slot,answer\nA-1,type,bombng", "line 2: .*Did you mean 'bombing'"),
        ("document,slot,answer\nB-1,Target,hotel", "Make the ids agree"),
        ("document,slot,answer\nA-1,Target,bridge", "copied from the text"),
        ("document,relevant\nA-1,maybe", "true or false"),
        ("document,relevant\nA-1,yes\nA-2,yes", "some not"),
        ("story,slot,answer\nA-1,Target,hotel", "no column called"),
    ],
)
def test_faulty_keys(tmp_path, keys, message):
    (tmp_path / "keys.csv").write_text(keys)
    with pytest.raises(InputError, match=message):
        befell.learn(TEMPLATE, tmp_path / "keys.csv", tmp_path / "out.toml", texts=TEXTS)
    assert not (tmp_path / "out.toml").exists()


def test_a_scorer_learns_what_context_decides(tmp_path):
    places = ["hotel", "bridge", "school", "bank", "factory", "church", "tower", "market"]
    keys = [
        {
            "text": f"The {place} was {verb} by {cause} on {day}.",
            "templates": [{"type": "bombing", "Target": [place]}] * (cause == "rebels"),
        }
        for place, verb, cause, day in itertools.product(
            places, ("hit", "damaged", "wrecked"), ("rebels", "storms"), ("Monday", "Friday")
        )
    ]
    befell.learn(TEMPLATE, keys, tmp_path / "out.toml")
    assert load_template(tmp_path / "out.toml").scorer
    texts = [f"The library was hit by {cause} on Sunday." for cause in ("rebels", "storms")]
    attack, weather = (row["templates"] for row in befell.fill(tmp_path / "out.toml", texts))
    assert [fill["text"] for fill in attack[0]["slots"]["Target"]] == ["library"]
    assert weather == []


def test_a_scorer_parts_events_that_have_no_categories(tmp_path):
    (tmp_path / "raid.toml").write_text('name = "raid"\n[slots]\nTarget = {}\nWeapon = {}\n')
    story = "Rebels hit the {} with {}. In another town, they hit the {} with {}."
    places = itertools.permutations(["hotel", "bridge", "school", "bank"], 2)
    keys = [
        {
            "text": story.format(first, one, second, other),
            "templates": [{"Target": first, "Weapon": one}, {"Target": second, "Weapon": other}],
        }
        for (first, second), (one, other) in itertools.product(
            places, itertools.permutations(["rockets", "grenades", "bombs"], 2)
        )
    ]
    befell.learn(tmp_path / "raid.toml", keys, tmp_path / "out.toml")
    [row] = befell.fill(tmp_path / "out.toml", story.format("church", "bombs", "bank", "rockets"))
    events = [[fill["text"] for [fill] in event["slots"].values()] for event in row["templates"]]
    assert events == [["church", "bombs"], ["bank", "rockets"]]
