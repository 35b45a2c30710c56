import re

import pytest

from befell.errors import InputError
from befell.linking.actors import Actors, Usage
from befell.linking.places import Locator
from befell.readers.aliases import read_aliases


def first_place(text):
    spans = [match.span() for match in re.finditer(r"[A-Z][\w.]+(?: [A-Z]\w+)?", text)]
    place = Locator(text, spans).resolve(text[slice(*spans[0])])
    return place and (place.name, place.region, place.country)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Paris", ("Paris", None, "France")),
        ("Paris, Texas", ("Paris", "Texas", "United States")),
        ("Newtown, Conn.", None),
        ("London, U.S. officials said", ("London", None, "United Kingdom")),
        ("Springfield", None),
        ("Georgia", None),
        ("Georgia and Tbilisi", ("Georgia", None, "Georgia")),
        ("Georgia and Atlanta", ("Georgia", "Georgia", "United States")),
        ("BOMBAY", ("Mumbai", None, "India")),
        ("U.S.", ("United States", None, "United States")),
        ("Zarqut and Iraq", None),
    ],
)
def test_places_are_resolved_by_their_neighbours_or_not_at_all(text, place):
    assert first_place(text) == place


USAGES = [
    Usage("Barack Obama", True, 9, []),
    Usage("Obama", True, 3, []),
    Usage("Bill Clinton", True, 5, []),
    Usage("Hillary Clinton", True, 6, []),
    Usage("Clinton", True, 2, []),
    Usage("Harrison Ford", True, 2, []),
    Usage("Ford", False, 7, []),
    Usage("World Health Organization", False, 4, [3]),
    Usage("WHO", False, 2, []),
    Usage("Irish Bakers Mutual", False, 1, []),
    Usage("IBM", False, 9, []),
    Usage("Norvik Steel Corp", False, 5, []),
    Usage("NORVIK STEEL", False, 1, []),
]


@pytest.mark.parametrize(
    ("name", "best"),
    [
        ("Obama", "Barack Obama"),
        ("Clinton", "Clinton"),
        ("Ford", "Ford"),
        ("WHO", "World Health Organization"),
        ("IBM", "IBM"),
        ("NORVIK STEEL", "Norvik Steel Corp"),
    ],
)
def test_an_actor_has_one_name(name, best):
    assert Actors(USAGES, {}).rename(name, True) == (best, True)


def test_the_users_aliases_come_first():
    actors = Actors(USAGES, {"obama": "The President", "the rebels": "Free Army"})
    assert actors.rename("Barack Obama", True) == ("The President", True)
    assert actors.rename("The rebels", False) == ("Free Army", True)


@pytest.mark.parametrize(
    "content",
    [
        b"Islamic State, ISIS, Daesh\n",
        b"# groups\r\n\r\nIslamic State;ISIS;Daesh;\r\n;;;\r\n",
        "Islamic State\tISIS\tDaesh".encode("utf-16"),
        b'\xef\xbb\xbfMy actors,\nAlias,Name\nISIS,Islamic State\nDaesh,"Islamic State"\n',
    ],
)
def test_alias_files_as_people_save_them(tmp_path, content):
    (path := tmp_path / "aliases.csv").write_bytes(content)
    assert read_aliases(path) == dict.fromkeys(["Islamic State", "ISIS", "Daesh"], "Islamic State")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Ann Lund, Lund\nPer Lund, Lund\n", "line 2"),
        (b"Ann Lund\nPer Lund\n", "No line"),
        (b'{"ISIS": "Islamic State"}', "plain text"),
    ],
)
def test_bad_alias_files_are_refused(tmp_path, content, message):
    (path := tmp_path / "aliases.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_aliases(path)
