import befell


def test_cloze(shared):
    scores = befell.evaluate("cloze", shared / "data" / "scripts" / "cmcnc-dev.jsonl.gz")
    assert scores["accuracy"] >= 55 > scores["unigram"]
