import shutil

import pytest

import befell
from befell.errors import InputError


def test_a_store_of_other_articles_is_left_alone(tmp_path):
    befell.run([{"id": "demo-001", "text": "Police arrested the mayor on Monday."}], tmp_path)
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(InputError, match="your own articles"):
        befell.demo(tmp_path)
    assert len(befell.sql("FROM documents", tmp_path)) == 1
    assert (tmp_path / "report.html").read_text() == "mine"


def test_the_demo_can_be_run_again(demo_store, tmp_path):
    assert befell.demo(shutil.copytree(demo_store, tmp_path / "again"))["added"] == 0
