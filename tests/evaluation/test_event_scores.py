from befell.ace.labels import ArgumentLabel, EventLabel, Labels
from befell.evaluation.event_scores import score_events


def event(kind, start, *roles, cluster=None):
    arguments = [ArgumentLabel(role, (at, at + 3), (at, at + 3)) for role, at in roles]
    return EventLabel(kind, (start, start + 4), arguments, {}, cluster)


def test_triggers_and_arguments_are_paired_one_to_one():
    gold = [event("Die", 0, ("Victim", 10)), event("Die", 20, ("Victim", 30))]
    found = [event("Die", 1, ("Victim", 10), ("Victim", 9)), event("Die", 2), event("Sue", 20)]
    scores = score_events([Labels(gold, None)], [found])
    for name in "trigger", "argument":
        assert scores[name] == {"precision": 50, "recall": 50, "f1": 50, "gold": 2, "predicted": 2}


def test_only_annotated_ranges_are_scored():
    scores = score_events(
        [Labels([event("Die", 0)], [(0, 9)])], [[event("Die", 0), event("Die", 20)]]
    )
    assert scores["trigger"]["f1"] == 100


def test_clusters_are_scored_by_pairs():
    gold = [event("Die", 10 * i, cluster=name) for i, name in enumerate("aab")]
    found = [each._replace(cluster="z") for each in gold]
    pairs = score_events([Labels(gold, None)], [found])["cluster_pairs"]
    assert (pairs["precision"], pairs["recall"]) == (33.33, 100)
