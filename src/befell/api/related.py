"""The Rel-grams language model."""

import logging
from collections.abc import Iterator

from befell.api.results import Collected
from befell.errors import InputError
from befell.records.documents import Json
from befell.relgrams.ranking import find_related
from befell.store.library import open_library
from befell.store.snapshot import Snapshot, StorePath

logger = logging.getLogger(__name__)


@Collected
def related(
    arg1: str, relation: str, arg2: str, store: StorePath | None = None, *, top: int = 20
) -> Iterator[Json]:
    """The tuples likeliest to follow the given one: in a store, or else in the bundled library.

    An argument is a word, a type such as `<person>`, or `*`. A row has `arg1`, `relation`, `arg2`
    and `probability`, then its `count` within ten tuples and the equality counts `e11` to `e22`.
    """
    if top < 1:
        raise InputError(f"Can't list the top {top} tuples: ask for one or more.")
    with open_library() if store is None else Snapshot(store).connect() as db:
        found = find_related(db, arg1, relation, arg2)
    if found is None:
        logger.warning("Nothing is known to follow the relation %r.", relation)
        return
    if not found.exact:
        pattern = ", ".join(found.pattern)
        logger.warning("Too little is known of that tuple; these follow (%s).", pattern)
    for each in found.followers[:top]:
        yield {
            "arg1": each.arg1,
            "relation": each.rel,
            "arg2": each.arg2,
            "probability": each.probability,
            "count": each.together,
        } | {"e11": each.e11, "e12": each.e12, "e21": each.e21, "e22": each.e22}
