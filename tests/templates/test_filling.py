import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.records.templates import Fill, Match, Pattern, Slot, Template
from befell.templates.files import load_template
from befell.templates.filling import Extractor
from befell.templates.grouping import split_events
from befell.templates.values import money_value, number_value

ROCKET = (
    "A rocket carrying a television satellite exploded seconds after launch Wednesday, dealing a "
    "potential blow to Rupert Murdoch's ambitions to offer satellite programming in Latin America."
)
CASE = Template(
    "case",
    (Slot("Suspect", key=True, required=True), Slot("Crime")),
    (Pattern("* arrest {Suspect}"), Pattern("* charge {Suspect} with {Crime}")),
)
ARRESTS = "Police arrested Ann Lee. She was charged with fraud. Officers also arrested Tom Ray."


def test_the_lectures_launch(filled):
    launch, vehicle, payload = filled(load_template("launch"), ROCKET)
    assert launch == {
        "Vehicle_info": ["vehicle_info-1"],
        "Payload_info": ["payload_info-1"],
        "Launch_date": ["1998-08-26"],
        "Mission_type": ["civilian"],
        "Mission_function": ["deploy"],
        "Mission_status": ["failed"],
    }
    assert vehicle == {"Vehicle": ["A rocket"], "Vehicle_type": ["rocket"]}
    assert payload == {"Payload": ["a television satellite"]}


def test_parts_are_left_out_when_nothing_points_to_them(filled):
    assert filled(load_template("launch"), "The museum shows a rocket.") == []


def test_succession(filled):
    text = "Acme Corp named Jane Smith as president. Tom Brown resigned as chairman."
    joining, leaving = filled(load_template("succession"), text)
    assert (joining["Person"], joining["Status"]) == (["Jane Smith"], ["in"])
    assert (joining["Post"], joining["Organization"]) == (["president"], ["Acme Corp"])
    assert (leaving["Person"], leaving["Status"]) == (["Tom Brown"], ["out"])


def test_terrorism(analyse):
    extractor = Extractor([load_template("terrorism")])
    text = (
        "Urban guerrillas blew up a bridge in Lima yesterday, police reported. The rebels used a "
        "dynamite charge in the attack, which also damaged two houses."
    )
    [event] = extractor.fill(analyse(text))
    assert event.type == "bombing"
    assert "bridge" in [fill.text for fill in event.slots["Target"]]
    assert event.slots["date"][0].value == "1998-08-26"
    for other in ("The bank raised its rates, and shares fell.", "Oh!", ""):
        assert extractor.fill(analyse(other)) == []


def test_key_slots_part_events_and_coreference_joins_them(filled):
    assert filled(CASE, ARRESTS) == [
        {"Suspect": ["Ann Lee"], "Crime": ["fraud"]},
        {"Suspect": ["Tom Ray"]},
    ]


def test_predications_alone_give_the_same(analyse):
    extractor, analysis = Extractor([CASE]), analyse(ARRESTS)
    assert extractor.fill_clauses(analysis.predications, ARRESTS) == extractor.fill(analysis)


@pytest.mark.parametrize("least", [{"min_patterns": 2}, {"min_verbs": 2}])
def test_least_support(analyse, least):
    [event] = Extractor([dataclasses.replace(CASE, **least)]).fill(analyse(ARRESTS))
    assert event.confidence == pytest.approx(0.99)
    assert event.slots["Crime"][0].pattern == "* charge {Suspect} with {Crime}"


def test_weak_patterns_fill_only_beside_a_witness(filled):
    patterns = (
        Pattern("* arrest {Suspect}", confidence=0.5),
        Pattern("* rob {Victim}", confidence=0.19),
        Pattern("* beat {Victim}", confidence=0.19),
        Pattern("* threaten {Victim}", confidence=0.19),
    )
    template = Template("t", (Slot("Suspect"), Slot("Victim")), patterns, min_confidence=0.4)
    crimes = "A thief robbed a cook, beat a waiter and threatened a guest."
    assert filled(template, crimes) == []
    assert filled(template, f"{crimes} Police arrested a driver.") == [
        {"Suspect": ["a driver"], "Victim": ["a cook"]}
    ]


def test_a_context_tells_the_sense_of_a_verb(analyse):
    patterns = (Pattern("{Winner} beat *"), Pattern("{Winner} beat <person>"))
    context = ("score", "goal", "final")
    template = Template("t", (Slot("Winner"),), patterns, context=context, context_share=0.15)
    [sure], [doubtful], other = (
        Extractor([template]).fill(analyse(f"Ann Lee beat Tom Ray {rest}."))
        for rest in ("in the final, and scored a goal", "in the final", "in the election")
    )
    assert doubtful.confidence < sure.confidence == pytest.approx(0.9)
    assert other == []


def test_defaults_and_fallbacks(filled):
    slots = (
        Slot("Name", fallback="Role"),
        Slot("Role"),
        Slot("Stage", "set", values=("done", "planned"), default="done"),
    )
    assert filled(Template("t", slots, (Pattern("* arrest {Role}"),)), "They arrested a cook.") == [
        {"Name": ["a cook"], "Role": ["a cook"], "Stage": ["done"]}
    ]


@given(st.lists(st.sampled_from(["", "a", "b", "c"]), max_size=15), st.randoms())
def test_every_match_is_in_one_event_with_one_key(names, random):
    matches = [
        Match("p", "v", n, n + 1, 1, (Fill("Suspect", name, n, n + 1, None, "p", 1),) * bool(name))
        for n, name in enumerate(names)
    ]
    events = split_events(CASE, random.sample(matches, len(matches)))
    assert events == split_events(CASE, matches)
    assert sorted(match for event in events for match in event) == matches
    keys = [{fill.text for match in event for fill in match.fills} for event in events]
    assert sorted(map(sorted, filter(None, keys))) == [[n] for n in sorted(set(names) - {""})]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("about 1,200 people", "1200"),
        ("twenty-five men and six boys", "25"),
        ("two hundred and six", "206"),
        ("a dozen eggs", "12"),
        ("1.5 million", "1500000"),
        ("5m of rope", "5"),
        ("-3.5", "-3.5"),
        ("nobody", None),
        ("half a million", None),
        ("Several hundred people", None),
        ("a couple of dozen", None),
        ("three quarters of a million", None),
        ("two-and-a-half million", None),
        ("a first-half profit of 3 million", "3000000"),
    ],
)
def test_numbers(text, value):
    assert number_value(text) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("£5m", "GBP 5000000"),
        ("2.5 mln dlrs", "USD 2500000"),
        ("C$40", "CAD 40"),
        ("50 cents", "USD 0.5"),
        ("three billion euros", "EUR 3000000000"),
    ],
)
def test_money(text, value):
    assert money_value(text) == value


@given(st.integers(0, 10**15))
def test_figures_with_separators(number):
    assert number_value(f"some {number:,} voters") == str(number)
