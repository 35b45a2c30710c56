"""What a verb leaves unsaid and takes from the words above it: its subject, or a gap's filler."""

from befell.language.clauses.phrases import VERBAL, antecedent, phrase
from befell.language.clauses.words import (
    ACCUSATIONS,
    BLAMING,
    CIRCUMSTANCES,
    CIRCUMSTANTIAL,
    PROMISING,
    RELATIVES,
    SENDING,
)
from befell.records.clauses import Argument, Clause
from befell.records.parses import Parse

Found = dict[int, Clause]  # by head


def governor(parse: Parse, verb: int, found: Found) -> Clause | None:
    """The clause that a word hangs from, through a preposition, an adjective or "charges of"."""
    heads, deps = parse.heads, parse.deps
    above = heads[verb]
    if deps[verb] in ("pcomp", "pobj"):
        above = heads[above]
        if deps[above] in ("pobj", "dobj") and parse.lemmas[above] in ACCUSATIONS:
            above = heads[above] if deps[above] == "dobj" else heads[heads[above]]
        elif deps[above] == "dobj" and parse.lemmas[heads[above]] in BLAMING:
            above = heads[above]
    if above not in found and deps[above] in ("acomp", "oprd"):
        above = heads[above]
    return found.get(above)


def implicit_subject(
    parse: Parse, verb: int, above: Clause | None, found: Found, *, infinitive: bool
) -> Argument | None:
    """The subject of a verb that has none of its own."""
    dep, head = parse.deps[verb], parse.heads[verb]
    if dep in ("acl", "relcl", "amod") and parse.pos[head] not in VERBAL:
        if infinitive and parse.lemmas[head] not in ("first", "last", "person", "one"):
            return _planner(parse, head, found)
        return antecedent(parse, "subject", head, verb)
    if above is None or (dep != "conj" and parse.tags[verb] in ("VBZ", "VBP", "VBD")):
        return None
    lemma = parse.lemmas[above.head]
    if lemma == "be" and dep != "conj" and _is_impersonal(parse, verb, above):
        return None
    if _is_object_controlled(parse, verb, lemma):
        for argument in above.arguments:
            if argument.role == "object":
                return Argument("subject", *argument[1:])
    return subject_of(above)


def _is_object_controlled(parse: Parse, verb: int, governing: str) -> bool:
    """Whether the doer is the object above: "told him to go", "named her chief, succeeding Lee"."""
    dep = parse.deps[verb]
    if dep == "pcomp":
        return governing in BLAMING and parse.lowers[parse.heads[verb]] not in CIRCUMSTANTIAL
    if dep == "advcl":
        return governing in SENDING
    return dep == "xcomp" and governing not in PROMISING


def _is_impersonal(parse: Parse, verb: int, above: Clause) -> bool:
    """Whether a copula's subject is no doer: "it is hard to say", "the aim is to win"."""
    subject = subject_of(above)
    if subject is None or parse.lowers[subject.head] in ("it", "there"):
        return True
    return (
        parse.deps[verb] == "xcomp" and parse.heads[verb] == above.head and verb <= above.head + 2
    )


def subject_of(clause: Clause | None) -> Argument | None:
    """A clause's grammatical subject."""
    if clause and clause.arguments and clause.arguments[0].role == "subject":
        return clause.arguments[0]
    return None


def _planner(parse: Parse, noun: int, found: Found) -> Argument | None:
    """Who is to act in "Smith's plan to sell" or "Smith announced a plan to sell"."""
    for child in parse.children[noun]:
        if parse.deps[child] == "poss":
            return phrase(parse, "subject", child)._replace(stop=child + 1)
    if parse.deps[noun] == "pobj" and parse.lowers[parse.heads[noun]] == "in":
        return subject_of(found.get(parse.heads[parse.heads[noun]]))  # "in an effort to"
    if parse.deps[noun] in ("dobj", "attr"):
        return subject_of(found.get(parse.heads[noun]))
    return None


def fill_gap(parse: Parse, verb: int, arguments: list[Argument], *, takes_object: bool) -> None:
    """Put the noun that a relative clause describes in its pronoun's place, or in the gap.

    The verb is the relative clause's own, or one just below it: "which he hopes to sell".
    """
    lowers, tags = parse.lowers, parse.tags
    relative = verb if parse.deps[verb] == "relcl" else parse.heads[verb]
    noun = parse.heads[relative]
    for index, argument in enumerate(arguments):
        role, head = argument.role, argument.head
        if head > verb:
            continue
        if lowers[head] in RELATIVES or (argument.members and tags[argument.members[0]][0] == "W"):
            arguments[index] = antecedent(parse, role, noun, relative)
            return
        if lowers[head] in ("where", "when"):
            arguments[index] = antecedent(parse, "in", noun, relative)
            return
    if relative != verb or tags[parse.lefts[verb]][0] == "W" or parse.lemmas[noun] in CIRCUMSTANCES:
        return
    stranded = [
        child
        for child in parse.children[verb]
        if parse.deps[child] == "prep" and not parse.children[child]
    ]
    if stranded:
        arguments.append(antecedent(parse, lowers[stranded[0]], noun, verb))
    elif takes_object and all(argument.role not in ("object", "clause") for argument in arguments):
        arguments.append(antecedent(parse, "object", noun, verb))
