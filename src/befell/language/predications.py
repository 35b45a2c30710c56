"""Normalise clauses, so that they can be counted and matched without their parse."""

from befell.language.clauses.phrases import members, prepositional
from befell.language.clauses.words import WHEN
from befell.language.wordnet import verb_of
from befell.records.clauses import Argument, Clause, Participant, Predication
from befell.records.entities import Entities
from befell.records.parses import Parse

PASSIVE_ROLES = {"subject": "object", "by": "subject"}
TIMES = frozenset({"DATE", "TIME"})


def normalise_clauses(parse: Parse, clauses: list[Clause], entities: Entities) -> list[Predication]:
    """A predication for each clause, in the same order."""
    starts, ends, lemmas = parse.starts, parse.ends, parse.lemmas
    return [
        Predication(
            parse.sentence_of[clause.head],
            starts[clause.head],
            ends[clause.head],
            _verb(parse, clause),
            lemmas[clause.head].lower(),
            clause.form,
            clause.negated,
            _participants(parse, clause, entities),
            clause.hypothetical,
        )
        for clause in clauses
    ]


def _verb(parse: Parse, clause: Clause) -> str:
    head = clause.head
    if clause.form == "copula":
        return "be"
    if clause.form == "noun":
        return verb_of(parse.lemmas[head]) or parse.lemmas[head]
    lemma, last = parse.lemmas[head].lower(), clause.predicate[-1]
    return f"{lemma} {parse.lowers[last]}" if parse.deps[last] == "prt" else lemma


def _participants(parse: Parse, clause: Clause, entities: Entities) -> tuple[Participant, ...]:
    arguments = clause.arguments
    if clause.form == "copula":
        arguments += _under_complement(parse, arguments)
    found = []
    for role, _, _, _, heads in arguments:
        for head in heads:
            temporal = parse.labels[head] in TIMES and (role in WHEN or role == "time")
            if role == "time" and not temporal:
                continue
            semantic = role
            if clause.form == "passive" and not temporal:
                semantic = _passive_role(role, arguments)
            found.append(_participant(parse, entities, semantic, head, temporal))
    if clause.form == "passive":
        found.sort(key=lambda participant: participant.role != "subject")
    return tuple(found)


def _passive_role(role: str, arguments: tuple[Argument, ...]) -> str:
    if role == "subject" and any(argument.role == "object" for argument in arguments):
        return "recipient"  # "she was given a medal"
    return PASSIVE_ROLES.get(role, role)


def _under_complement(parse: Parse, arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
    """What completes a copula's noun: Baghdad in "a suburb of Baghdad" or "Baghdad's suburb"."""
    found = []
    for role, head, _, _, heads in arguments:
        if role == "complement" and head in heads:
            for child in parse.children[head]:
                if parse.deps[child] == "prep":
                    found += prepositional(parse, child)
                elif parse.deps[child] == "poss":
                    found.append(Argument("of", child, child, child + 1, members(parse, child)))
    return tuple(found)


def _participant(
    parse: Parse, entities: Entities, role: str, head: int, temporal: bool
) -> Participant:
    starts, ends = parse.starts, parse.ends
    mention = entities.at.get(head)
    if mention is None:
        word = parse.lemmas[head].lower()
        return Participant(role, word, (), False, -1, starts[head], ends[head], temporal)
    first, stop, _, _, _, kind, word, types, cluster = mention[:9]
    if kind == "pronoun":
        best = entities.best[cluster]
        kind, word, types = best.kind, best.word, best.types or types
        if kind == "pronoun":
            word = ""
    named = kind == "name"
    return Participant(role, word, types, named, cluster, starts[first], ends[stop - 1], temporal)
