import json
import random
import shutil

import pytest

import befell
from befell.errors import InputError, StoreError
from befell.pipeline import analysis, shard_task
from befell.pipeline.plan import SCHEMAS
from befell.pipeline.settings import Settings
from befell.pipeline.stages import incident_batches
from befell.pipeline.stages.parse import analyses
from befell.store.manifest import MANIFEST
from befell.store.snapshot import Snapshot
from befell.store.writer import open_writer


@pytest.fixture
def store(few_store, tmp_path):
    return shutil.copytree(few_store, tmp_path / "store")


def stages_run(ran):
    return {stage for task in ran if isinstance(task, shard_task.ShardTask) for stage in task.due}


def test_order_and_batching_change_nothing(few, clean, tables, inline, tmp_path):
    shuffled = random.Random(0).sample(few, len(few))
    befell.run(shuffled[:15], tmp_path / "store")
    inline.clear()
    summary = befell.run(shuffled[10:], tmp_path / "store")
    assert (summary["added"], summary["known"]) == (len(few) - 15, 5)
    parsed = [task for task in inline if isinstance(task, shard_task.ShardTask)]
    assert sum(task.shard.files["texts"].rows for task in parsed) == len(few) - 15
    assert tables(tmp_path / "store") == clean
    assert clean["events"]


def test_the_same_articles_again_change_nothing(few_file, store, inline):
    before = (store / MANIFEST).read_bytes()
    assert befell.run(few_file, store)["added"] == 0
    assert (store / MANIFEST).read_bytes() == before
    assert not inline


def test_a_kept_parse_is_the_parse(inline, stories, tmp_path):
    texts = ["LIMA (AP) -- " + stories[0]["text"], stories[1]["text"].upper()]
    befell.run(texts, tmp_path / "store")
    (shard,) = Snapshot(tmp_path / "store").shards
    kept = [each for _, each in analyses(shard, Settings())]
    assert len(kept) == 2
    for each in kept:
        assert each.parse == analysis.Analysis(each.document, Settings()).parse


def test_small_batches_of_incidents_lose_no_mention(few, few_store, inline, monkeypatch, tmp_path):
    monkeypatch.setattr(incident_batches, "BATCH", 6)
    befell.run(few, tmp_path / "store", workers=1)
    assert sum(isinstance(task, incident_batches.Batch) for task in inline) > 2
    query = "SELECT document, start, event, instance FROM incident_mentions ORDER BY ALL"
    assert befell.sql(query, tmp_path / "store") == befell.sql(query, few_store)


def test_a_changed_setting_redoes_only_what_depends_on_it(store, clean, tables, inline):
    before = befell.info(store)["stages"]
    befell.run((), store, method="paper")
    after = befell.info(store)["stages"]
    assert {name for name in before if before[name] != after[name]} >= {"schemas", "instances"}
    assert all(before[name] == after[name] for name in ("parse", "events", "relgrams"))
    assert not stages_run(inline)
    assert befell.info(store)["settings"]["method"] == "paper"
    befell.run((), store, method="two-level")
    assert tables(store) == clean


def test_a_stale_stage_reruns_from_the_kept_parse(store, clean, tables, inline):
    manifest = json.loads((store / MANIFEST).read_text())
    for outputs in manifest["published"]["shards"].values():
        outputs["events"]["fingerprint"] = "of older code"
    (store / MANIFEST).write_text(json.dumps(manifest))
    befell.run((), store)
    assert stages_run(inline) == {"events"}
    assert tables(store) == clean


def test_copies_clashes_and_rejections_are_all_accounted_for(stories, inline, tmp_path):
    first, second, third = (story["text"] for story in stories[:3])
    rows = [
        {"id": "b", "text": first, "Desk": "metro", "words": 70, "key": "k"},
        {"id": "a", "text": first, "Desk": "=1+1", "words": 70},
        {"id": "twice", "text": second, "words": 2.5},
        {"id": "twice", "text": third, "key": "mine"},
        {"id": "reprint", "text": f"LIMA (AP) -- {third}"},
        {"id": "blank", "text": "  "},
    ]
    summary = befell.run(rows, tmp_path / "store")
    assert summary["documents"] == 4
    assert summary["near_copies"] == 1
    assert summary["clashing_ids"] == ["twice"]
    assert summary["rejected"] == {"duplicate": 1, "empty": 1}
    query = "SELECT desk, words FROM documents WHERE id = 'a'"
    assert befell.sql(query, tmp_path / "store") == [{"Desk": "=1+1", "words": 70.0}]
    assert befell.sql("SELECT max(original_key) k FROM documents", tmp_path / "store") == [
        {"k": "mine"}
    ]


def test_input_with_nothing_usable_gives_a_store_that_says_why(inline, tmp_path):
    assert befell.run([{"id": "x", "text": ""}], tmp_path / "store")["rejected"] == {"empty": 1}
    assert befell.sql("FROM events", tmp_path / "store") == []


def test_a_refused_command_adds_nothing(store, clean, tables, stories, inline, tmp_path):
    good, bad = tmp_path / "good.jsonl", tmp_path / "bad.csv"
    good.write_text("".join(json.dumps(story) + "\n" for story in stories[100:140]))
    bad.write_text("a,b\n1,2\n")
    with pytest.raises(InputError):
        befell.run([good, bad], store)
    with pytest.raises(InputError):
        befell.run(tmp_path / "missing.csv", tmp_path / "new")
    with pytest.raises(befell.BefellError):
        befell.run((), store, model=bad)
    assert not (tmp_path / "new").exists()
    befell.run((), store)
    assert tables(store) == clean


def test_removal_leaves_what_a_run_without_them_would(
    few, stories, clean, tables, inline, tmp_path
):
    extra = [story for story in stories if story not in few][:3]
    befell.run(extra + few, tmp_path / "store")
    with pytest.raises(InputError, match="'nobody'"):
        befell.remove([extra[0]["id"], "nobody"], tmp_path / "store")
    assert befell.remove([story["id"] for story in extra], tmp_path / "store")["removed"] == 3
    assert tables(tmp_path / "store") == clean
    kept = {file.path for _, file in Snapshot(tmp_path / "store").version.files()}
    assert len(list((tmp_path / "store" / "data").glob("*/*"))) == len(kept)


def test_a_document_that_raises_is_set_aside(few, inline, monkeypatch, tmp_path):
    find_clauses = analysis.find_clauses

    def fragile(parse):
        return 1 / 0 if parse.text == few[2]["text"] else find_clauses(parse)

    monkeypatch.setattr(analysis, "find_clauses", fragile)
    assert befell.run(few[:5], tmp_path / "store")["documents"] == 4
    (row,) = befell.sql("FROM rejected", tmp_path / "store")
    assert (row["document"], row["reason"]) == (few[2]["id"], "failed")
    assert "ZeroDivisionError" in row["detail"]


@pytest.mark.parametrize("table", ["parses", "events", "catalogue", "texts", "arrivals"])
def test_damage_is_named_and_rebuilt(table, few_file, store, clean, tables, inline):
    path = next((store / "data" / table).iterdir())
    path.write_bytes(path.read_bytes()[:-20])
    assert befell.info(store)["damaged"] == [f"data/{table}/{path.name}"]
    with pytest.raises(StoreError, match=path.name):
        befell.sql("FROM documents", store)
    befell.run(few_file, store)
    assert tables(store) == clean


def test_articles_lost_to_damage_are_listed(few, store, inline):
    next((store / "data" / "texts").iterdir()).unlink()
    assert befell.run((), store)["rejected"] == {"damaged": len(few)}


def test_a_second_writer_is_refused_while_readers_go_on(few, store):
    with open_writer(store, SCHEMAS):
        with pytest.raises(StoreError, match="Another befell is writing"):
            befell.run(few, store)
        assert befell.sql("SELECT count(*) n FROM documents", store) == [{"n": len(few)}]


def test_a_reader_keeps_its_version_while_a_run_adds(few, stories, store, inline):
    with Snapshot(store).connect() as db:
        befell.run([story for story in stories if story not in few][:2], store)
        assert db.sql("SELECT count(text) FROM documents").fetchall() == [(len(few),)]


def test_a_folder_that_is_no_store_is_left_alone(few, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(StoreError, match="isn't a befell store"):
        befell.run(few, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_newer_format_is_refused(few, store):
    (store / MANIFEST).write_text('{"format": 2}')
    for call in (lambda: befell.run(few, store), lambda: befell.sql("FROM events", store)):
        with pytest.raises(StoreError, match="format 2, newer"):
            call()


def test_a_store_inside_the_input_folder_is_not_input(few, inline, tmp_path):
    folder = tmp_path / "it's [news]"
    folder.mkdir()
    (folder / "a.txt").write_text(few[0]["text"])
    for _ in range(2):
        summary = befell.run(folder, folder / "store")
        assert (summary["documents"], summary["rejected"]) == (1, {})


def test_a_worker_with_other_code_is_refused(store):
    snapshot = Snapshot(store)
    settings, due = snapshot.version.settings, {"events": "of other code"}
    task = shard_task.ShardTask(snapshot.shards[0], settings, due, store / "trace", remote=True)
    with pytest.raises(StoreError, match="another version"):
        shard_task.run_task(task)
