import pytest

import befell
from befell.errors import InputError


@pytest.mark.parametrize("inputs", ["artciles", ["artciles", "clipings"]])
def test_a_mistyped_folder_is_no_article(tmp_path, inputs):
    with pytest.raises(InputError, match="artciles"):
        befell.run(inputs, tmp_path / "store")
    assert not (tmp_path / "store").exists()


def test_remove_names_the_ids_that_keep_a_text(tmp_path, caplog):
    text = "Police arrested the mayor on Monday."
    befell.run([{"id": name, "text": text} for name in ("one", "two")], tmp_path, workers=1)
    assert befell.remove("one", tmp_path, workers=1)["documents"] == 1
    assert "also given as two" in caplog.text
    caplog.clear()
    assert befell.remove("two", tmp_path, workers=1)["documents"] == 0
    assert "also given" not in caplog.text
