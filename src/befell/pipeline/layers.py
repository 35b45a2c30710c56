"""The layers that `extract` prints."""

from collections.abc import Callable

from befell.pipeline.analysis import Analysis
from befell.pipeline.stages import clauses, entities, events, times
from befell.records.documents import Json

LAYERS: dict[str, Callable[[Analysis], list[Json]]] = {
    "clauses": clauses.annotations,
    "triples": clauses.triple_annotations,
    "entities": entities.annotations,
    "events": events.annotations,
    "times": times.annotations,
}
