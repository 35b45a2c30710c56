import pytest

import befell
from befell.errors import InputError


@pytest.mark.parametrize(
    "ask",
    [
        lambda store: befell.sql("FROM events WHERE false", store),
        lambda store: befell.events(store, top=0),
    ],
)
def test_no_rows_still_have_their_columns(demo_store, ask):
    rows = ask(demo_store)
    assert rows == []
    for table in (rows.to_pandas(), rows.to_polars(), rows.to_arrow()):
        assert len(table["date"]) == 0


def test_a_column_of_mixed_types_becomes_text():
    rows = befell.read([{"text": "Rain fell.", "page": page} for page in (1, "A2", None)])
    assert rows.to_polars()["page"].to_list() == ["1", "A2", None]


def test_arguments_of_the_wrong_kind_are_refused(demo_store, tmp_path):
    with pytest.raises(InputError, match="to_pandas"):
        befell.export(befell.events(demo_store, top=1), demo_store, tmp_path / "rows.csv")
    with pytest.raises(InputError, match="is None"):
        befell.read(None)
