import datetime
import functools

import pytest

from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.records.documents import Document
from befell.templates.filling import Extractor


@pytest.fixture(scope="session")
def analyse():
    @functools.cache
    def analysis(text):
        return Analysis(Document("story", text, datetime.date(1998, 8, 27)), Settings())

    return analysis


@pytest.fixture(scope="session")
def filled(analyse):
    """For each event that a template finds in a text, its slots' values or else their texts."""

    def fill(template, text):
        return [
            {name: [f.value or f.text for f in fills] for name, fills in event.slots.items()}
            for event in Extractor([template]).fill(analyse(text))
        ]

    return fill
