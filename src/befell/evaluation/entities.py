"""Score entity coreference from raw text, against `entities` labelled with their `cluster`.

Mentions are matched by head word. One that only one side has counts there as a singleton, and
those that neither side chains are left out. So are relative pronouns, which corpora don't label.
"""

from collections import Counter
from collections.abc import Hashable, Iterator

from befell.evaluation.clusters import score_clusters
from befell.language.coreference.words import RELATIVES
from befell.language.spans import head_token
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.records.documents import Document, Json


def evaluate(gold: list[Document], settings: Settings) -> Json:
    """MUC, B³, CEAF-e and their mean."""
    return score_clusters(
        ((number, true), (number, found))
        for number, document in enumerate(gold)
        for true, found in paired_clusters(Analysis(document, settings))
    )


def paired_clusters(analysis: Analysis) -> Iterator[tuple[Hashable, Hashable]]:
    """The true and the found cluster of each head word that either side chains."""
    parse = analysis.parse
    # Of mentions with one head, such as "Ann" and "Ann and Bob", the shortest is kept.
    labels = sorted(analysis.document.fields["entities"], key=lambda e: e["start"] - e["end"])
    true = {head_token(parse, e["start"], e["end"]): e["cluster"] for e in labels}
    found = {m.head: m.cluster for m in analysis.entities.mentions if m.word not in RELATIVES}
    true_sizes, found_sizes = Counter(true.values()), Counter(found.values())
    for head in sorted(true.keys() | found.keys()):
        if true_sizes[true.get(head)] > 1 or found_sizes[found.get(head, -1)] > 1:
            yield true.get(head, ("alone", head)), found.get(head, ("alone", head))
