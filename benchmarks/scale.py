"""Time and memory of each step of a run, over the command and its workers together.

Usage: scale.py STORE INPUT... [--workers N] [--articles N]

The document stages share one pass, and so one row. Needs psutil, which the `dask` extra brings.
"""

import argparse
import contextlib
import itertools
import logging
import threading
import time
from pathlib import Path

import psutil

import befell
from befell.pipeline import update
from befell.readers.inputs import read_inputs
from befell.store.snapshot import Snapshot

SAMPLE_SECONDS = 0.5


class Meter(logging.Handler):
    """Prints a row whenever the run announces its next step."""

    def __init__(self) -> None:
        super().__init__()
        self.step, self.began, self.spent = "reading", time.perf_counter(), 0.0
        self.peak = self.largest = 0
        threading.Thread(target=self._watch, daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        """Close the last step's row."""
        if record.levelno == logging.DEBUG:
            self.start(str(record.args[0]))

    def start(self, step: str) -> None:
        """Print the row of the step that has ended."""
        now, spent = time.perf_counter(), self._sample()
        print(
            f"{self.step:10} {spent - self.spent:8.1f} CPU-s {now - self.began:8.1f} s "
            f"{self.peak / 2**30:6.2f} GB in all {self.largest / 2**30:6.2f} GB in one process",
            flush=True,
        )
        self.step, self.began, self.spent, self.peak, self.largest = step, now, spent, 0, 0

    def _sample(self) -> float:
        """Note the memory in use, and give the CPU seconds so far."""
        sizes, spent = [], 0.0
        for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                sizes.append(process.memory_info().rss)
                spent += sum(process.cpu_times()[:4])  # with those of its ended children
        self.peak, self.largest = max(self.peak, sum(sizes)), max(self.largest, *sizes)
        return spent

    def _watch(self) -> None:
        while True:
            self._sample()
            time.sleep(SAMPLE_SECONDS)


def main() -> None:
    """Run, and report."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("store", type=Path)
    parser.add_argument("inputs", type=Path, nargs="*")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--articles", type=int, help="take only the first so many")
    options = parser.parse_args()
    meter, began = Meter(), time.perf_counter()
    update.logger.addHandler(meter)
    update.logger.setLevel(logging.DEBUG)
    inputs = options.inputs
    if options.articles:
        inputs = itertools.islice(read_inputs(inputs), options.articles)
    befell.run(inputs, options.store, workers=options.workers)
    meter.start("")
    print(f"{'all':10} {meter.spent:8.1f} CPU-s {time.perf_counter() - began:8.1f} s")
    size = sum(file.size for _, file in Snapshot(options.store).version.files())
    (row,) = befell.sql("SELECT count(*) n, sum(strlen(text)) bytes FROM documents", options.store)
    print(f"{row['n']:,} articles; the store is {size / int(row['bytes']):.2f} times their text.")


if __name__ == "__main__":
    main()
