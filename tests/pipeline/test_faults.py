"""Whatever interrupts a run, the store opens and the same command ends in a clean run's tables."""

import contextlib
import errno
import itertools
import os
import random
import signal
import socket
import subprocess
import sys
import time

import distributed
import pytest

import befell
from befell.errors import StoreError
from befell.store.manifest import MANIFEST

# Loaded by every process of a run, workers included. A marked text ends or stalls its process.
SABOTAGE = """
import os, time
from befell.pipeline import analysis, intake, shard_task
intake.SMALLEST_SHARD, shard_task.STALL_SECONDS = 5000, float(os.environ.get("STALL", 600))
find_times = analysis.find_times
def sabotaged(parse, date):
    if "Crashville" in parse.text:
        os._exit(3)
    if "Stallville" in parse.text:
        time.sleep(600)
    if (once := os.environ.get("DIE_ONCE")) and not os.path.exists(once):
        os.mkdir(once)
        os.kill(os.getpid(), 9)
    return find_times(parse, date)
analysis.find_times = sabotaged
"""


@pytest.fixture
def environment(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        f"import sys\nif 'resource_tracker' not in str(sys.orig_argv):\n    exec({SABOTAGE!r})"
    )
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}


def command(*arguments):
    return [sys.executable, "-m", "befell", *map(str, arguments)]


def test_a_full_disk_at_any_write(few_file, clean, tables, inline, request, monkeypatch, tmp_path):
    fail_at, writes = -1, itertools.count()

    def fsync(descriptor):
        if next(writes) == fail_at:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    befell.run(few_file, tmp_path / "counted")
    total = next(writes)
    thorough = request.config.getoption("--thorough")
    points = range(total) if thorough else [0, *random.Random(0).sample(range(total), 3), total - 1]
    for fail_at in points:
        writes, store = itertools.count(), tmp_path / str(fail_at)
        with pytest.raises(StoreError, match="No space left"):
            befell.run(few_file, store)
        if fail_at:
            assert befell.sql("SELECT count(*) n FROM events", store) == [{"n": 0}]
        befell.run(few_file, store)
        assert tables(store) == clean


def test_a_full_disk_while_counting(few_file, clean, tables, inline, monkeypatch, tmp_path):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr("befell.relgrams.counting.sort_in_buckets", fail)
        with pytest.raises(StoreError, match="No space left"):
            befell.run(few_file, tmp_path / "store")
    befell.run(few_file, tmp_path / "store")
    assert tables(tmp_path / "store") == clean


def test_kills_at_random_points(few_file, clean, tables, environment, request, tmp_path):
    """Each kill comes after a random number of saves and a random pause, on any machine."""
    chance = random.Random(1)
    wanted, kills = 50 if request.config.getoption("--thorough") else 3, 0
    for store in (tmp_path / str(number) for number in itertools.count()):
        arguments = command("run", few_file, "--store", store, "--workers", 2)
        while True:
            process = subprocess.Popen(arguments, env=environment, start_new_session=True)
            if kills < wanted:
                wait_for_saves(process, store / MANIFEST, chance.randint(1, 7))
                time.sleep(chance.random() ** 3 / 2)
                with contextlib.suppress(ProcessLookupError):
                    chance.choice([os.kill, os.killpg])(
                        process.pid, chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT])
                    )
            if process.wait(300) == 0:
                break
            assert kills < wanted
            kills += 1
            assert tables(store)["documents"] in ([], clean["documents"])
        assert tables(store) == clean
        if kills == wanted:
            break


def wait_for_saves(process, manifest, count):
    def content():
        return manifest.read_bytes() if manifest.exists() else b""

    seen = {content()}
    while process.poll() is None and len(seen) <= count:
        seen.add(content())
        time.sleep(0.002)


def test_documents_that_kill_or_stall_a_worker_are_set_aside(few, environment, request, tmp_path):
    towns = ["Crashville", "Stallville"][: 1 + request.config.getoption("--thorough")]
    (folder := tmp_path / "in").mkdir()
    for town in towns:
        (folder / f"{town}.txt").write_text(f"Police arrested two men in {town} on Monday.")
    (folder / "sound.txt").write_text(few[0]["text"])
    store = tmp_path / "store"
    arguments = command("run", folder, "--store", store, "--workers", 1)
    subprocess.run(arguments, env=environment | {"STALL": "40"}, check=True, timeout=400)
    assert befell.sql("SELECT id FROM documents", store) == [{"id": "sound.txt"}]
    rejected = befell.sql("SELECT document, reason FROM rejected ORDER BY 1", store)
    assert rejected == [{"document": f"{town}.txt", "reason": "failed"} for town in towns]


def test_a_cluster_that_loses_a_worker(few_file, clean, tables, environment, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, died = f"tcp://127.0.0.1:{port}", tmp_path / "died"
    dask = [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", address, *local, "--nthreads", "1", "--no-nanny"]
    processes = [
        subprocess.Popen([*dask, "scheduler", *local, "--port", str(port)], cwd=tmp_path),
        subprocess.Popen(worker, env=environment, cwd=tmp_path),
        subprocess.Popen(worker, env=environment | {"DIE_ONCE": str(died)}, cwd=tmp_path),
    ]
    try:
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        arguments = command("run", few_file, "--store", tmp_path / "store", "--scheduler", address)
        subprocess.run(arguments, env=environment, check=True, timeout=300)
        assert processes[2].wait(10) == -signal.SIGKILL
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert tables(tmp_path / "store") == clean
