import befell


def test_muc4_without_labels(shared):
    events = shared / "data/events"
    scores = befell.evaluate(
        "induced", events / "muc4-dev.jsonl.gz", train=events / "muc4-train.jsonl.gz"
    )
    assert scores["f1"] >= 35
