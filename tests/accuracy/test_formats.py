import json

import befell
from befell.readers.inputs import read_inputs
from befell.readers.screening import screen


def summary(row, expected):
    found = {**row, "first_words": " ".join(row["text"].split()[:8])}
    return {name: found[name] for name in expected}


def test_every_sample_gives_its_articles(shared):
    folder = shared / "data/formats"
    wrong = []
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        rows = befell.read(folder / name)
        if len(rows) != expected["articles"]:
            wrong.append((name, len(rows), expected["articles"]))
        for row, end in zip(rows[:1] + rows[-1:], ("first", "last"), strict=False):
            if summary(row, expected[end]) != expected[end]:
                wrong.append((name, summary(row, expected[end]), expected[end]))
    assert wrong == []


def test_two_formats_of_one_export_agree(shared):
    rtf, text = (befell.read(shared / f"data/formats/factiva.{kind}") for kind in ("rtf", "txt"))
    assert rtf == text


def test_english_news_passes_the_screen(shared):
    documents = list(read_inputs([shared / f"data/news/{n}.jsonl.xz" for n in ("bbc", "wikinews")]))
    assert [rejection for rejection in map(screen, documents) if rejection] == []


def test_german_news_does_not(shared):
    documents = read_inputs(shared / "data/formats/factiva.html")
    assert {screen(document).reason for document in documents} == {"not English"}
