"""Schemas in the JSON shape that `befell schemas` prints."""

from collections.abc import Mapping, Sequence

from duckdb import DuckDBPyConnection

from befell.records.documents import Json
from befell.records.schemas import Citation, Schema

EXAMPLES = 3
SENTENCES = """
    WITH cited AS (SELECT unnest($keys) AS key, unnest($starts) AS verb)
    SELECT key, verb, id, substring(text, start + 1, "end" - start), start, "end"
    FROM cited JOIN stored.sentences USING (key)
    JOIN stored.texts USING (key) JOIN stored.catalogue USING (key)
    WHERE verb >= start AND verb < "end"
"""


def cited_sentences(db: DuckDBPyConnection, schemas: Sequence[Schema]) -> dict[Citation, Json]:
    """The `document`, `text`, `start` and `end` of each sentence that a store's schemas cite."""
    cited = {each.example for schema in schemas for each in schema.relations if each.example}
    if not cited:
        return {}
    columns = {"keys": [each.key for each in cited], "starts": [each.start for each in cited]}
    return {
        Citation(key, verb): dict(zip(("document", "text", "start", "end"), sentence, strict=True))
        for key, verb, *sentence in db.execute(SENTENCES, columns).fetchall()
    }


def schema_json(schema: Schema, sentences: Mapping[Citation, Json]) -> Json:
    """A schema with its examples: the sentences that state its most typical relations."""
    cited = [sentences[each.example] for each in schema.relations if each.example]
    examples = list({each["text"]: each for each in cited}.values())[:EXAMPLES]
    return {
        "id": schema.id,
        "name": schema.name,
        "score": schema.score,
        "documents": schema.documents,
        "source": schema.source,
        "keywords": list(schema.keywords),
        "tuples": [
            {"arg1": each.arg1, "relation": each.frame.wording, "arg2": each.arg2}
            | {"order": each.order, "documents": each.documents, "synonyms": list(each.synonyms)}
            for each in schema.relations
        ],
        "actors": {
            each.id: {"role": each.role, "types": list(each.types)}
            | {"instances": list(each.instances)}
            for each in schema.actors
        },
        "examples": examples,
    }
