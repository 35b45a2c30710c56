"""Every schema is an extractor: a template whose slots are its actors."""

from collections.abc import Iterator, Sequence

from befell.induction.tables import load_library
from befell.language.wordnet import SEMANTIC_TYPES
from befell.records.schemas import Actor, Relation, Schema
from befell.records.templates import Pattern, Slot, Template
from befell.templates.syntax import write_clause, write_words

LEAST_CONFIDENCE = 0.33  # of an instance
LEAST_VERBS = 2  # where there is no context to tell the sense of one
AGENTS = ("person", "organization", "group")


def slot_name(actor: Actor) -> str:
    """An actor's role, in letters that mean nothing in a pattern."""
    letters = "".join(each if each.isalnum() else "_" for each in actor.role)
    return f"{letters}_{actor.id}"


def schema_template(schema: Schema) -> Template:
    """The template that finds a schema's instances."""
    actors = {actor.id: actor for actor in schema.actors}
    # A parser may take a stray symbol for a verb, and no pattern can hold that.
    whole = [_pattern(each, actors) for each in schema.relations if write_words([each.frame.verb])]
    return Template(
        schema.name,
        slots=tuple(map(_slot, schema.actors)),
        patterns=(*whole, *_part_patterns(schema)),
        description=f"Induced schema {schema.id}: {', '.join(schema.keywords)}.",
        min_verbs=0 if schema.context else LEAST_VERBS,
        min_confidence=LEAST_CONFIDENCE,
        context=schema.context,
        context_share=schema.context_share,
    )


def library_templates() -> list[Template]:
    """The extractors of all the bundled schemas."""
    return list(map(schema_template, load_library()))


def _slot(actor: Actor) -> Slot:
    types = () if actor.words else actor.types
    # What people do, so do the bodies that they form.
    if set(types) & set(AGENTS):
        types = tuple(dict.fromkeys((*types, *AGENTS)))
    return Slot(slot_name(actor), types=types, repeated=True)


def _pattern(relation: Relation, actors: dict[str, Actor]) -> Pattern:
    frame = relation.frame
    terms = {frame.first: _term(actors[relation.arg1], relation.needs[0])}
    if noun := write_words([frame.noun]):
        terms["object"] = noun
    terms[frame.second] = _term(actors[relation.arg2], relation.needs[1])
    clause = write_clause((frame.verb, *relation.synonyms), terms)
    return Pattern(clause, confidence=relation.confidence)


def _part_patterns(schema: Schema) -> Iterator[Pattern]:
    for actor in schema.actors:
        for verb, role, confidence, needs in actor.parts:
            if write_words([verb]):
                clause = write_clause([verb], {role: _term(actor, needs)})
                yield Pattern(clause, confidence=confidence)


def _term(actor: Actor, views: Sequence[str]) -> str:
    types = [each for each in views if each.strip("<>") in SEMANTIC_TYPES and each[0] == "<"]
    choices = "|".join(filter(None, [*types, write_words(views)]))
    return f"{{{slot_name(actor)}{':' * bool(choices)}{choices}}}"
