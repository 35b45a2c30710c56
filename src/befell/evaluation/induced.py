"""Score schemas that were induced without labels against MUC-4's keys.

An actor takes the slot whose answers its head words match most often in the training keys, if that
is at least 3 times and a quarter of its fillers. Any number of actors may share a slot, which is
more lenient than the published mappings. Individuals and organisations are pooled as perpetrators.
"""

import dataclasses
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from befell.api.run import run
from befell.errors import InputError
from befell.evaluation.templates import SLOTS, head_word, key_entities, score
from befell.pipeline.settings import Settings
from befell.records.documents import Document, Json
from befell.store.snapshot import Snapshot

LEAST_HITS = 3
LEAST_SHARE = 0.25

Actor = tuple[str, str]  # with its schema
Filler = tuple[str, str, str, str]  # document, schema, actor, text


def evaluate(gold: list[Document], settings: Settings, train: list[Document] | None = None) -> Json:
    """Induce on the texts of both sets, map actors to slots on `train`, and score on `gold`."""
    if not train:
        raise InputError("The task induced needs --train: keys by which to map actors to slots.")
    texts = [{"id": each.id, "text": each.text} for each in (*train, *gold)]
    with tempfile.TemporaryDirectory() as store:
        run(texts, store, parser=settings.parser, method=settings.method)
        with Snapshot(store).connect() as db:
            fillers = db.sql("SELECT document, schema, actor, text FROM instances").fetchall()
    return score_fillers(fillers, gold, train)


def score_fillers(fillers: Iterable[Filler], gold: list[Document], train: list[Document]) -> Json:
    """The head-word scores of the rows of the view `instances`."""
    heads: dict[str, set[tuple[Actor, str]]] = defaultdict(set)
    for name, schema, part, text in fillers:
        heads[name].add(((schema, part), head_word(text)))
    slots = _map_actors(heads, train)
    guessed = []
    for document in gold:
        filled = defaultdict(list)
        for actor, word in heads[document.id]:
            if actor in slots:
                filled[slots[actor].replace("PerpOrg", "PerpInd")].append({"text": word})
        guessed.append((_pool_perpetrators(document), [{"type": "", "slots": filled}]))
    scores: Json = score(guessed)["slot_only"]
    return scores | {"actors_mapped": len(slots)}


def _map_actors(
    heads: Mapping[str, set[tuple[Actor, str]]], train: list[Document]
) -> dict[Actor, str]:
    seen = Counter[Actor]()
    right: dict[Actor, Counter[str]] = defaultdict(Counter)
    for document in train:
        seen.update(actor for actor, _ in heads[document.id])
        for slot in SLOTS:
            entities = key_entities(document.fields["templates"], slot)
            answers = {head_word(mention) for mentions in entities for mention in mentions}
            for actor, word in heads[document.id]:
                right[actor][slot] += word in answers
    best = {actor: hits.most_common(1)[0] for actor, hits in right.items()}
    return {
        actor: slot
        for actor, (slot, hits) in best.items()
        if hits >= max(LEAST_HITS, LEAST_SHARE * seen[actor])
    }


def _pool_perpetrators(document: Document) -> Document:
    """The document with its keys' organisations listed among the individuals."""
    templates = []
    for template in document.fields["templates"]:
        key = template.get("key", {})
        pooled = key.get("perp_individual_id", []) + key.get("perp_organization_id", [])
        templates.append(template | {"key": key | {"perp_individual_id": pooled}})
    return dataclasses.replace(document, fields={"templates": templates})
