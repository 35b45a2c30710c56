import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.readers.screening import screen
from befell.records.documents import Document

ENGLISH = [
    "Fire!",
    "Bin Laden aide dies",
    "Oscar de la Hoya beats Juan de los Santos en route to Las Vegas",
    "Rio de Janeiro, Los Angeles, La Paz, El Salvador",
    "Shr 12 cts vs 9 cts Net 1,204,000 vs 988,000 Revs 14,220,000 vs 12,107,000 " * 4,
    "The sign read 出口 and the crowd followed it.",
]


@pytest.mark.parametrize("text", ENGLISH)
def test_english_is_kept(text):
    assert screen(Document("a", text)) is None
    assert screen(Document("a", text.upper())) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("It sank. " * 120_000, "oversized"),
        ("Die Brücke wurde nach dem Unfall für zwei Tage gesperrt.", "not English"),
        ("La police a fermé le pont pour deux jours après un accident.", "not English"),
        ("La policía cerró el puente por dos días tras un accidente.", "not English"),
        ("Полиция закрыла мост на два дня.", "not English"),
        ("警方封闭了大桥。", "not English"),
        ("1.5 2.25 3.75 --- 140.00\n" * 20, "not prose"),
        ("ab\0\1\2cd\3" * 20, "not prose"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_set_aside(text, reason):
    rejection = screen(Document("a", text, file="f", place="line 2"))
    assert (rejection.reason, rejection.id, rejection.file, rejection.place) == (
        reason,
        "a",
        "f",
        "line 2",
    )


@given(st.lists(st.sampled_from(ENGLISH), min_size=1, max_size=30))
def test_english_stays_english_when_joined(parts):
    assert screen(Document("a", "\n".join(parts))) is None
