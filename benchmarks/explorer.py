"""The CPU time that each of the explorer's views takes on a store, which it leaves unchanged.

python benchmarks/explorer.py STORE
"""

import argparse
import resource
import time
from collections.abc import Iterator

from befell.web.app import PAGES
from befell.web.edition import Edition
from befell.web.queries import Query
from befell.web.rendering import render


def requests(edition: Edition) -> Iterator[tuple[str, Query]]:
    """Every view, and of those that show one thing, the largest."""

    def largest(query: str) -> Query:
        return {name: str(value) for name, value in edition.rows(f"{query} LIMIT 1")[0].items()}

    yield from ((path, {}) for path in PAGES if "{" not in path and path != "/relgram")
    yield "/schemas", {"q": "kill"}
    yield "/schemas/{id}", largest("SELECT id FROM schemas ORDER BY documents DESC")
    yield "/relgrams", {"rel": "kill", "arg2": "<person>"}
    yield "/relgram", largest("SELECT arg1, rel, arg2 FROM tuples ORDER BY count DESC")
    yield (
        "/relgram",
        largest("SELECT arg1, rel, arg2 FROM tuples WHERE rel != 'be' ORDER BY count DESC"),
    )
    yield "/events", {"type": "Conflict", "participant": "police", "rate": "1"}
    yield "/events", {"status": "any", "page": "1000000"}
    yield "/incidents", {"place": "United States", "page": "1000000"}
    yield "/incidents/{id}", largest("SELECT id FROM counted_incidents ORDER BY mentions DESC")
    yield "/articles", {"q": "the"}
    yield "/articles/{key}", largest("SELECT key FROM documents ORDER BY length(text) DESC")


def main() -> None:
    """Print the time of each view's first request, then of its second."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    store = parser.parse_args().store
    started = time.process_time()
    edition = Edition(store)
    print(f"Loaded in {time.process_time() - started:.1f} CPU-s")
    for path, query in requests(edition):
        page = PAGES[path]
        for _ in range(2):
            started = time.process_time()
            context = page(edition, query) | {"query": query, "path": path, "name": store}
            render(page.__name__, context, served=True)
            print(f"{1000 * (time.process_time() - started):5.0f} ms", end=" ")
        print(path, query or "")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
