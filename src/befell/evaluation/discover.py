"""Score ExDisco by the documents that it finds relevant, beside its seeds alone."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from befell.api.discover import discover
from befell.api.run import run
from befell.errors import InputError
from befell.evaluation.rates import rates, ratio
from befell.pipeline.settings import Settings
from befell.records.documents import Document, Json
from befell.store.snapshot import StorePath
from befell.templates.keys import is_relevant


def evaluate(
    gold: list[Document],
    settings: Settings,
    *,
    seeds: Sequence[str] = (),
    store: StorePath | None = None,
    topic: str | None = None,
) -> Json:
    """The scores on the gold documents of a run over `store`, or else over the gold texts.

    A document is relevant by its `relevant` or `templates`; or, given a `topic`, if that is among
    its `topics`. Those with no label are not scored.
    """
    labels = {d.id: label for d in gold if (label := _label(d, topic)) is not None}
    if not labels:
        raise InputError("No document has `relevant` or `templates`. For `topics`, name the topic.")
    if not seeds:
        raise InputError('Give at least one seed, such as "<person> resign|quit".')
    if store is not None:
        return score(discover(store, seeds)["documents"], labels)
    with tempfile.TemporaryDirectory() as folder:
        run(gold, Path(folder, "store"), parser=settings.parser)
        return score(discover(Path(folder, "store"), seeds)["documents"], labels)


def _label(document: Document, topic: str | None) -> bool | None:
    if topic:
        return topic in topics if (topics := document.fields.get("topics")) else None
    if (templates := document.fields.get("templates")) is not None:
        return bool(templates)
    mark = document.fields.get("relevant")
    return None if mark is None else is_relevant(mark)


def score(documents: Sequence[Json], labels: Mapping[str, bool]) -> Json:
    """The scores of `discover`'s documents. A labelled one that it lacks counts as not found."""

    def of(field: str) -> Json:
        chosen = [labels[d["id"]] for d in documents if d[field] and d["id"] in labels]
        return rates(ratio(sum(chosen), len(chosen)), ratio(sum(chosen), sum(labels.values())))

    return {"documents": len(labels), "discovered": of("relevant"), "seeds_alone": of("seeded")}
