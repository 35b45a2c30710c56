import json

import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app
from befell.errors import InputError
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.pipeline.stages.clauses import read_predications
from befell.records.documents import Document
from befell.store.snapshot import Snapshot

TRIAL = "{0} was convicted of murder. {0} was sentenced to death. {0} thanked a {1}."
STORIES = [
    TRIAL.format("Tom Reed", "lawyer"),
    TRIAL.format("Ann Cole", "nurse"),
    "Sam Hill was not convicted of arson. Sam Hill left the courtroom.",
    "Bob Ray was convicted of murder. Bob Ray was sentenced to death. Bob Ray wept in a cell.",
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("related")
    rows = [{"id": str(number), "text": text} for number, text in enumerate(STORIES)]
    rows.append({"id": "copy", "text": STORIES[0], "title": "A reprint"})
    (folder / "news.jsonl").write_text("\n".join(map(json.dumps, rows)))
    befell.run([folder / "news.jsonl"], folder / "store", workers=1)
    return folder / "store"


def wording(rows):
    return [(row["arg1"], row["relation"], row["arg2"]) for row in rows]


def test_followers_are_ranked(store):
    rows = befell.related("<person>", "be convict of", "murder", store)
    assert wording(rows)[0] == ("<person>", "be sentence to", "death")
    assert (rows[0]["count"], rows[0]["e11"], rows[0]["e12"]) == (3, 3, 0)
    probabilities = [row["probability"] for row in rows]
    assert probabilities == sorted(probabilities, reverse=True)


def test_stored_predications_and_triples_are_the_analysis(store):
    analysis = Analysis(Document("a", STORIES[2]), Settings())
    (shard,) = Snapshot(store).shards
    assert analysis.predications in read_predications(shard.table("predications")).values()
    query = (
        "SELECT arg1, relation, arg2, negated FROM triples WHERE document = '2' ORDER BY sentence"
    )
    assert [tuple(row.values()) for row in befell.sql(query, store)] == [
        ("Sam Hill", "was not convicted of", "arson", True),
        ("Sam Hill", "left", "the courtroom", False),
    ]


def test_the_views_give_figure_1(store):
    query = """
        SELECT dist, b.count FROM bigram_counts b
        JOIN tuples t ON t.id = t1 JOIN tuples u ON u.id = t2
        WHERE (t.arg1, t.arg2, u.arg1, u.arg2) = ('<person>', 'murder', '<person>', 'lawyer')
        ORDER BY dist
    """
    assert befell.sql(query, store) == [{"dist": k, "count": 1} for k in range(2, 11)]


@pytest.mark.parametrize(
    "typed",
    [
        ("<PERSON>", "Convicted Of", "Murders"),
        ("<per>", "was convicted of", "a murder"),
        ("<person>", "has been  convicted of", "murder"),
    ],
)
def test_case_and_inflection_do_not_matter(store, typed):
    assert befell.related(*typed, store) == befell.related(
        "<person>", "be convict of", "murder", store
    )


@pytest.mark.parametrize(
    "typed",
    [("plumber", "be convict of", "murder"), ("*", "convict", "*"), ("x", "convicted of", "y")],
)
def test_backs_off(store, typed, caplog):
    assert "be sentence to" in [row["relation"] for row in befell.related(*typed, store)]
    assert "Too little is known" in caplog.text


def test_negation_is_kept_apart(store):
    denied = befell.related("<person>", "wasn't convicted of", "murder", store)
    assert {row["relation"] for row in denied} == {"leave"}
    affirmed = befell.related("<person>", "be convict of", "arson", store)
    assert affirmed and "leave" not in {row["relation"] for row in affirmed}


def test_an_unknown_relation_gives_no_rows(store):
    assert befell.related("a", "frobnicate'; --", "b", store) == []


@pytest.mark.parametrize(
    ("typed", "message"),
    [(("<villain>", "kill", "man"), "semantic type"), (("man", " ", "man"), "isn't a relation")],
)
def test_bad_queries(store, typed, message):
    with pytest.raises(InputError, match=message):
        befell.related(*typed, store)


def test_the_library_reads_like_table_3():
    arguments = ["related", "<person>", "be convict of", "murder", "--json", "--top", "15"]
    rows = [json.loads(line) for line in CliRunner().invoke(app, arguments).stdout.splitlines()]
    assert len(rows) == 15
    assert {("<person>", "be sentence to", word) for word in ("death", "life")} <= set(
        wording(rows)
    )
