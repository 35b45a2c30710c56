import json
from pathlib import Path

import pytest
from hypothesis import settings

import befell
from befell.bundled import DATA

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora, gold data and scorers that may lie beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def stories():
    """The demo corpus, as rows."""
    lines = (DATA / "demo.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture(scope="session")
def demo_store(tmp_path_factory):
    """A store of the demo corpus. Copy it before changing it."""
    store = tmp_path_factory.mktemp("demo") / "store"
    befell.run(DATA / "demo.jsonl", store)
    return store


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="the long form of the fault tests")
