"""The stages of a run, in order, and the fingerprints that say when one must be redone."""

import functools
import hashlib
import json
from collections.abc import Mapping

import pyarrow as pa

from befell.pipeline.intake import SOURCES
from befell.pipeline.source import source_digest
from befell.pipeline.stage import CorpusStage, DocumentStage, Stage
from befell.pipeline.stages import (
    catalogue,
    clauses,
    entities,
    events,
    incidents,
    instances,
    parse,
    relgrams,
    schemas,
    sketches,
    times,
)
from befell.records.documents import Json

FAILURES = pa.schema({"key": pa.int64(), "detail": pa.string()})
STAGES: tuple[Stage, ...] = (
    parse.STAGE,
    sketches.STAGE,
    entities.STAGE,
    clauses.STAGE,
    times.STAGE,
    events.STAGE,
    catalogue.STAGE,
    relgrams.STAGE,
    schemas.STAGE,
    instances.STAGE,
    incidents.STAGE,
)
DOCUMENT_STAGES = [stage for stage in STAGES if isinstance(stage, DocumentStage)]
CORPUS_STAGES = [stage for stage in STAGES if isinstance(stage, CorpusStage)]
SCHEMAS: Mapping[str, pa.Schema] = (
    SOURCES
    | {"failures": FAILURES}
    | {
        name: schema.insert(0, pa.field("key", pa.int64())) if stage in DOCUMENT_STAGES else schema
        for stage in STAGES
        for name, schema in stage.tables.items()
    }
)


def fingerprints(settings: Json) -> dict[str, str]:
    """For each stage, a digest of its code and settings and those of the stages that it needs."""
    stages = {stage.name: stage for stage in STAGES}

    @functools.cache
    def fingerprint(name: str) -> str:
        stage = stages[name]
        chosen = [settings[setting] for setting in stage.settings]
        source = source_digest(stage.code)
        return digest(stage.revision, source, chosen, *map(fingerprint, stage.needs))

    return {name: fingerprint(name) for name in stages}


def digest(*parts: object) -> str:
    """A short hash of JSON values."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()
