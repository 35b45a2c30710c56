"""Normalise clauses, so that they can be counted and matched without their parse."""

from befell.language.clauses.phrases import members, phrase, prepositional
from befell.language.clauses.words import ACCUSING, TIMES, WHEN
from befell.language.wordnet import verb_of
from befell.records.clauses import Argument, Clause, Participant, Predication
from befell.records.entities import Entities
from befell.records.parses import Parse

PASSIVE_ROLES = {"subject": "object", "by": "subject"}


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
    is_phrasal = last > head and parse.deps[last] in ("prt", "advmod")
    return f"{lemma} {parse.lowers[last]}" if is_phrasal else lemma


def _participants(parse: Parse, clause: Clause, entities: Entities) -> tuple[Participant, ...]:
    arguments = clause.arguments
    if not arguments:
        return ()
    labels, form = parse.labels, clause.form
    found = []
    for role, _, _, _, heads in (*arguments, *_nested(parse, clause)):
        if role == "according to":
            continue
        semantic = role
        if role == "including" or (form == "passive" and role in PASSIVE_ROLES):
            semantic = _semantic_role(role, clause)
        for head in heads:
            temporal = labels[head] in TIMES and role in WHEN
            found.append(
                _participant(parse, entities, role if temporal else semantic, head, temporal)
            )
    if form == "passive":
        found.sort(key=lambda participant: participant.role != "subject")
    return tuple(found)


def _semantic_role(role: str, clause: Clause) -> str:
    has_object = any(argument.role == "object" for argument in clause.arguments)
    if role == "including":  # "five died, including a child"
        return "object" if has_object or clause.form == "passive" else "subject"
    if role == "subject" and has_object:  # "she was given a medal"
        return "recipient"
    return PASSIVE_ROLES[role]


def _nested(parse: Parse, clause: Clause) -> list[Argument]:
    """The arguments that the parser hangs below a clause's object or complement.

    These are Baghdad in "is a suburb of Baghdad", Acme in "bought a stake in Acme", and the banks
    in "allowed banks to lend".
    """
    deps, found = parse.deps, []
    copula = clause.form == "copula"
    for role, head, _, _, heads in clause.arguments:
        if role == "clause":
            found += _raised(parse, head)
        elif role == ("complement" if copula else "object") and clause.form != "noun":
            whole = copula and head in heads
            for child in parse.children[head]:
                if deps[child] == "prep" and (whole or _is_verbs(parse, child, clause.head)):
                    found += prepositional(parse, child)
                elif deps[child] == "poss" and whole:
                    found.append(Argument("of", child, child, child + 1, members(parse, child)))
    return found


def _is_verbs(parse: Parse, preposition: int, verb: int) -> bool:
    """Whether a preposition under a verb's object may as well be the verb's own."""
    word = parse.lowers[preposition]
    if word == "of":
        return parse.lemmas[verb] in ACCUSING
    return preposition > verb and word != "including" and parse.lowers[preposition - 1] != "such"


def _raised(parse: Parse, verb: int) -> list[Argument]:
    below = parse.children[verb]
    if len(below) > 1 and parse.tags[below[1]] == "TO" and parse.deps[below[0]].startswith("nsubj"):
        return [phrase(parse, "object", below[0])]
    return []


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
