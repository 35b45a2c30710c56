"""CPU time of each feature through each interface, beside the peers, in one run.

Usage: speed.py NEWS.jsonl.xz [--articles N] [--only run,cold,warm,store,explorer]

textacy and dateparser are timed if they are installed. HeidelTime needs an environment of its own:
see heideltime.py. Children's time is counted, so this needs a Unix.
"""

import argparse
import contextlib
import importlib
import itertools
import json
import lzma
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import befell
from befell.language.parser.download import find_model
from befell.language.parser.weights import cache_folder

SENTENCE = "A bomb exploded yesterday in a marketplace in Lahore."
EXPLORER = Path(__file__).with_name("explorer.py")
LAYERS = ("entities", "clauses", "triples", "times", "events")
# Stock spaCy at its best: one thread, batched, and fed paragraphs, which is quicker than articles.
STOCK = """
import json, sys, spacy
nlp = spacy.load(sys.argv[1])
texts = (json.loads(line)["text"] for path in sys.argv[2:] for line in open(path))
for doc in nlp.pipe(part for text in texts for part in text.split("\\n\\n")):
    pass
"""


def spent(*arguments: object, text: str = "") -> tuple[float, float]:
    """The CPU seconds of a Python process and its children, and the largest one's peak GB."""
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    )
    with process.stdin as stdin:
        stdin.write(text.encode())
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {arguments}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def cold(*arguments: object, text: str = "") -> float:
    """The least CPU time of three starts."""
    return min(spent(*arguments, text=text)[0] for _ in range(3))


def warm(function: Callable[[object], object], inputs: list) -> float:
    """The median CPU time of a call, each on a new input, after one to warm up."""
    times = []
    for each in inputs:
        began = time.process_time()
        function(each)
        times.append(time.process_time() - began)
    return median(times[1:])


def show(what: str, seconds: float, peer: float | None = None) -> None:
    """Print one row."""
    share = f"{seconds / peer:8.1%} of the peer's" if peer else ""
    print(f"{what:56} {1000 * seconds:10,.0f} ms {share}", flush=True)


def time_run(corpus: Path, store: Path, model: Path) -> None:
    """The headline: the whole run against a stock parse, start-up included."""
    stock, _ = spent("-c", STOCK, model, corpus)
    ours, peak = spent("-m", "befell", "run", corpus, "--store", store)
    show("stock spaCy: parse the corpus", stock)
    show(f"befell run (largest process {peak:.2f} GB)", ours, stock)


def time_cold(article: str, model: Path) -> None:
    """Commands from a cold start."""
    stock = cold("-c", STOCK, model)
    show("stock spaCy: load", stock)
    show("befell --help", cold("-m", "befell", "--help"))
    for name, text in (("sentence", SENTENCE), ("article", article)):
        for command in (["extract"], ["extract", "--layers", "times"], ["fill", "terrorism"]):
            seconds = cold("-m", "befell", *command, "-", text=text)
            show(f"befell {' '.join(command)}: one {name}", seconds, stock)


def time_warm(articles: list[str], model: Path) -> None:
    """Python calls on an article and on a sentence."""
    nlp = importlib.import_module("spacy").load(model)
    peers = {"": ("stock spaCy", nlp)}
    with contextlib.suppress(ImportError):
        triples = importlib.import_module("textacy.extract").subject_verb_object_triples
        peers["triples"] = ("textacy", lambda text: list(triples(nlp(text))))
    with contextlib.suppress(ImportError):
        search = importlib.import_module("dateparser.search").search_dates
        peers["times"] = ("dateparser", lambda text: search(text, languages=["en"]))
    for number, layer in enumerate(("", *LAYERS)):
        fresh = articles[number :: 1 + len(LAYERS)][:15]
        for size, texts in (("article", fresh), ("sentence", [t.split("\n")[0] for t in fresh])):
            name, peer = peers.get(layer, peers[""])
            ours = warm(lambda text, layer=layer: befell.extract(text, layers=layer or None), texts)
            show(f"extract({layer or 'all'}): one {size}, beside {name}", ours, warm(peer, texts))


def time_store(store: Path) -> None:
    """Commands that read a store, from a cold start."""
    for command in (
        ["schemas"],
        ["related", "<person>", "be convict of", "murder"],
        ["events"],
        ["incidents"],
        ["sql", "SELECT type, count(*) FROM events GROUP BY 1"],
        ["discover", "--seed", "<person> resign|quit"],
    ):
        show(f"befell {command[0]}", cold("-m", "befell", *command, "--store", store))


def main() -> None:
    """Time what was asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("--articles", type=int, default=2000)
    parser.add_argument("--only", default="run,cold,warm,store,explorer")
    options = parser.parse_args()
    with lzma.open(options.news, "rt", encoding="utf-8") as file:
        lines = list(itertools.islice(file, options.articles))
    articles = [json.loads(line)["text"] for line in lines]
    print(f"{len(lines):,} articles, {sum(len(text.split()) for text in articles):,} words")
    with tempfile.TemporaryDirectory() as scratch:
        corpus, store = Path(scratch, "corpus.jsonl"), Path(scratch, "store")
        corpus.write_text("".join(lines), encoding="utf-8")
        befell.extract(SENTENCE)  # the model's download and Numba's compilation happen once
        model = find_model(cache_folder())
        parts = {
            "run": lambda: time_run(corpus, store, model),
            "cold": lambda: time_cold(articles[0], model),
            "warm": lambda: time_warm(articles, model),
            "store": lambda: time_store(store),
            "explorer": lambda: subprocess.run([sys.executable, EXPLORER, store], check=True),
        }
        for name in options.only.split(","):
            if name in ("store", "explorer") and not store.exists():
                befell.run(corpus, store)
            parts[name]()


if __name__ == "__main__":
    main()
