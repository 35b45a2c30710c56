from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import befell
from befell.writers.timeml import to_timeml

TEXT = "Rebels <b>attacked</b> R&D labs on Monday. The next day they left."


def parsed(article):
    return etree.fromstring(to_timeml(article).encode())


def test_marks_keep_the_text_and_refer_to_ids_that_exist():
    (article,) = befell.extract(TEXT, layers="times", date="2022-05-05")
    monday = {"role": "Time", "head": [TEXT.index("Monday"), TEXT.index(".")]}
    attack = {
        "type": "Conflict.Attack",
        "trigger": [10, 18],
        "tense": "past",
        "arguments": [monday],
    }
    root = parsed(article | {"events": [attack, attack | {"type": "Life.Die"}]})
    assert "".join(root.itertext()) == TEXT
    assert [(t.get("tid"), t.get("value"), t.get("anchorTimeID")) for t in root.iter("TIMEX3")] == [
        ("t0", "2022-05-05", None),
        ("t1", "2022-05-02", "t0"),
        ("t2", "2022-05-03", "t1"),
    ]
    assert [event.text for event in root.iter("EVENT")] == ["attacked"]
    assert root.find("MAKEINSTANCE").get("tense") == "PAST"
    link = root.find("TLINK")
    assert (link.get("eventInstanceID"), link.get("relatedToTime")) == ("ei1", "t1")


@given(st.text())
def test_any_text_gives_xml_with_the_same_offsets(text):
    root = parsed({"id": text, "date": None, "text": text, "times": []})
    assert len("".join(root.itertext())) == len(text)
