"""Where shard functions run: local processes, or a Dask cluster."""

import contextlib
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from typing import Any, TypeVar

import loky

from befell.errors import InputError
from befell.extras import require

T = TypeVar("T")
R = TypeVar("R")
ENVIRONMENT = {
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
    # loky replaces a worker that has grown by this much, and the lexicon alone passes its default.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1.5e9",
}


class WorkerDiedError(Exception):
    """A worker ended in the middle of a task. The workers can be used again."""


class Workers:
    """Local processes, started when first needed, and no more of them than there are tasks.

    Even a single one is a process of its own, so that no document can take the caller's down.
    """

    deaths: tuple[type[BaseException], ...] = (loky.BrokenProcessPool,)

    def __init__(self, count: int) -> None:
        self.count = count
        self._executor: Any = None
        self._started = 0

    def map(self, function: Callable[[T], R], tasks: Sequence[T]) -> Iterator[tuple[T, R]]:
        """Each task with its result, as they finish."""
        if not tasks:
            return
        futures = {}
        try:
            executor = self._start(min(self.count, len(tasks)))
            futures = {executor.submit(function, task): task for task in tasks}
            for future in as_completed(futures):
                yield futures.pop(future), future.result()
        except self.deaths as error:
            self.close(kill=True)
            raise WorkerDiedError(str(error).partition("\n")[0]) from error

    def close(self, *, kill: bool) -> None:
        """Stop the workers, at once if `kill`."""
        if self._executor:
            self._executor.shutdown(kill_workers=kill)
        self._executor, self._started = None, 0

    def _start(self, count: int) -> Executor:
        if count > self._started:
            self.close(kill=False)
            self._executor = loky.ProcessPoolExecutor(
                count, initializer=_follow, initargs=(os.getpid(),), env=ENVIRONMENT
            )
            self._started = count
        executor: Executor = self._executor
        return executor


class Cluster(Workers):
    """The workers of a Dask scheduler, which must see the store at the same path."""

    def __init__(self, count: int, address: str) -> None:
        super().__init__(count)
        self._distributed = require("distributed")
        self._address = address
        # A batch of articles to link is larger than Dask expects a task to be.
        require("dask").config.set({"distributed.admin.large-graph-warning-threshold": "1GB"})
        self.deaths = (self._distributed.KilledWorker,)
        self._start(count)  # a wrong address should fail before any work

    def close(self, *, kill: bool) -> None:  # noqa: ARG002
        """Withdraw the tasks. The cluster goes on."""
        if self._executor:
            self._executor.close()
        self._executor = None

    def _start(self, count: int) -> Executor:  # noqa: ARG002
        try:
            self._executor = self._executor or self._distributed.Client(self._address, timeout=10)
        except (OSError, ValueError) as error:
            raise InputError(f"Can't reach a Dask scheduler at {self._address}: {error}") from error
        executor: Executor = self._executor.get_executor(pure=False)
        return executor


@contextlib.contextmanager
def start_workers(count: int | None, scheduler: str | None) -> Iterator[Workers]:
    """One local worker a core unless told otherwise, or a scheduler's."""
    if count is not None and count < 1:
        raise InputError(f"The number of workers must be 1 or more, not {count}.")
    count = count or loky.cpu_count()
    workers = Cluster(count, scheduler) if scheduler else Workers(count)
    try:
        yield workers
    except BaseException:
        workers.close(kill=True)
        raise
    workers.close(kill=False)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end if it does."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
