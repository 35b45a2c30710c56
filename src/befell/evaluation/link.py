"""Score event coreference across documents, given the triggers of `events` with a `cluster`.

The whole file is one pool, singletons included, as is usual for ECB+ with gold mentions.
"""

from befell.api.link import link_documents
from befell.evaluation.clusters import score_clusters
from befell.pipeline.settings import Settings
from befell.records.documents import Document, Json


def evaluate(gold: list[Document], settings: Settings) -> Json:
    """MUC, B³, CEAF-e and their mean. An event with no true cluster is alone in one."""
    clusters = link_documents(gold, settings)
    pairs = [
        (event.get("cluster"), guess)
        for document, found in zip(gold, clusters, strict=True)
        for event, guess in zip(document.fields["events"], found, strict=True)
    ]
    return score_clusters(
        (number if true is None else str(true), guess) for number, (true, guess) in enumerate(pairs)
    )
