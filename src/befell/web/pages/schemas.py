"""Schemas: a search, and one with its evidence and instances."""

from collections import defaultdict

from befell.induction.rendering import schema_json
from befell.records.documents import Json
from befell.records.schemas import Citation, Schema
from befell.relgrams.inflections import stems
from befell.web.edition import Edition
from befell.web.evidence import WORD, Quote, quotes
from befell.web.highlights import Highlight
from befell.web.queries import NotFoundError, Query, pager

PAGE_CARDS = 24
PAGE_INSTANCES = 15
INSTANCES = "FROM stored.instances JOIN originals USING (key) WHERE schema = $id"


def schemas(edition: Edition, query: Query) -> Json:
    """The schemas that have every word asked for, the best first."""
    wanted = [stems(word) for word in WORD.findall(query.get("q", "").lower())]
    found = [each for each in edition.schemas if _has_words(each, wanted)]
    shown = pager(query, len(found), PAGE_CARDS)
    return {"schemas": cards(edition, found[shown.offset :][:PAGE_CARDS]), "pager": shown}


def schema(edition: Edition, query: Query) -> Json:
    """A schema with a sentence for each relation, and where it occurs."""
    found = next((each for each in edition.schemas if each.id == query["id"]), None)
    if found is None:
        raise NotFoundError("There is no such schema. A later run may have reshaped it.")
    (counted,) = edition.rows(f"SELECT count(*) AS n {INSTANCES}", id=found.id)
    shown = pager(query, counted["n"], PAGE_INSTANCES)
    instances = edition.rows(
        f"{INSTANCES} ORDER BY confidence DESC, date DESC, key {shown.limit}", id=found.id
    )
    cited = [each.example for each in found.relations if each.example]
    cited += [Citation(row["key"], row["verbs"][0]) for row in instances]
    quoted = _quote(edition, [(found, citation) for citation in cited])
    drawn = _drawn(found)
    for row, relation in zip(drawn["tuples"], found.relations, strict=True):
        row["quote"] = relation.example and quoted[found.id, relation.example]
    for row in instances:
        row["quote"] = quoted[found.id, Citation(row["key"], row["verbs"][0])]
    return {"schema": drawn, "instances": instances, "pager": shown}


def cards(edition: Edition, chosen: list[Schema]) -> list[Json]:
    """Schemas as `befell schemas` prints them, each with a `quote` if it cites any sentence."""
    first = {
        each.id: (each, relation.example)
        for each in chosen
        for relation in reversed(each.relations)
        if relation.example
    }
    quoted = {name: quote for (name, _), quote in _quote(edition, list(first.values())).items()}
    return [_drawn(each) | {"quote": quoted.get(each.id)} for each in chosen]


def as_template(found: Schema, fillers: list[Json], confidence: float) -> Json:
    """An instance in the shape that `fill` prints, with the actors' roles for its slots."""
    roles = {actor.id: actor.role for actor in found.actors}
    slots = defaultdict(list)
    for filler in fillers:
        slots[roles[filler["actor"]]].append(filler)
    return {"type": found.name, "schema": found.id, "confidence": confidence, "slots": slots}


def _drawn(found: Schema) -> Json:
    """A schema's JSON with no examples, as the pages quote their own."""
    relations = tuple(each._replace(example=None) for each in found.relations)
    return schema_json(found._replace(relations=relations), {})


def _has_words(found: Schema, wanted: list[list[str]]) -> bool:
    parts = [found.name, *found.keywords]
    for each in found.relations:
        parts += [each.frame.wording, *each.synonyms]
    for actor in found.actors:
        parts += [actor.role, *actor.types, *actor.instances]
    text = " " + " ".join(parts).lower()
    return all(any(f" {form}" in text for form in forms) for forms in wanted)


def _quote(
    edition: Edition, cited: list[tuple[Schema, Citation]]
) -> dict[tuple[str, Citation], Quote]:
    """Each cited sentence, with its verb, and the schema's actors in their own colours."""
    rows = edition.rows(
        "SELECT key, schema, fillers FROM stored.instances "
        "WHERE key IN (SELECT unnest($keys::BIGINT[]))",
        keys=[citation.key for _, citation in cited],
    )
    fillers = {(row["key"], row["schema"]): row["fillers"] for row in rows}
    places = []
    for found, (key, start) in cited:
        actors = {each.id: (number, each.role) for number, each in enumerate(found.actors)}
        highlights = [Highlight(start, start, "trigger", found.name)]
        for filler in fillers.get((key, found.id), ()):
            number, role = actors[filler["actor"]]
            highlights.append(Highlight(filler["start"], filler["end"], f"actor hue{number}", role))
        places.append((key, start, highlights))
    names = [(found.id, citation) for found, citation in cited]
    return dict(zip(names, quotes(edition, places), strict=True))
