"""Clauses without a verb: event nouns, appositions and titles."""

from befell.language.clauses.phrases import antecedent, is_nobody, phrase, prepositional
from befell.language.clauses.words import AFFECTING, IMAGINING, INTRANSITIVE, TITLES
from befell.records.clauses import Argument, Clause
from befell.records.parses import Parse

NOMINAL = frozenset({"NOUN", "PROPN"})
UNREAL = frozenset({"possible", "potential", "planned", "proposed", "future", "any", "attempted"})


def event_noun(parse: Parse, noun: int, verb: str) -> Clause:
    """The clause of a noun that names the event of `verb`: "the bombing of the embassy"."""
    deps = parse.deps
    arguments = []
    hypothetical = deps[noun] == "dobj" and parse.lemmas[parse.heads[noun]] in IMAGINING
    for child in parse.children[noun]:
        dep = deps[child]
        if dep == "prep":
            arguments += prepositional(parse, child)
        elif dep == "poss":
            owner = phrase(parse, "object" if verb in AFFECTING else "subject", child)
            if parse.labels[child] in ("DATE", "TIME"):
                owner = owner._replace(role="time")
            arguments.append(owner._replace(stop=child + 1))
        elif dep == "compound":
            arguments.append(phrase(parse, "modifier", child))
        elif parse.lowers[child] in UNREAL:
            hypothetical = True
    if arguments:
        arguments = _cast(arguments, verb)
    negated = is_nobody(parse, noun)
    return Clause(noun, (noun,), "noun", tuple(arguments), negated, -1, 0.0, hypothetical)


def _cast(arguments: list[Argument], verb: str) -> list[Argument]:
    """Read "of" and "by" as the verb's object and subject, and put the subject first."""
    roles = {"by": "subject", "of": "subject" if verb in INTRANSITIVE else "object"}
    if any(argument.role == "of" for argument in arguments):
        roles["object"] = "subject"  # "Iraq's release of the hostages"
    cast = [
        Argument(roles[argument.role], *argument[1:]) if argument.role in roles else argument
        for argument in arguments
    ]
    return sorted(cast, key=lambda argument: argument.role != "subject")


def apposition(parse: Parse, noun: int) -> Clause | None:
    """The clause of "Smith, the chairman", with the name as its subject whichever comes first."""
    anchor, pos, tags = parse.heads[noun], parse.pos, parse.tags
    if pos[noun] not in NOMINAL or pos[anchor] not in NOMINAL or anchor > noun:
        return None
    labels = parse.labels
    if labels[noun] in ("DATE", "TIME") or (labels[noun] == "GPE" == labels[anchor]):
        return None  # "Monday, May 3", "Austin, Texas"
    if tags[noun] == "NNP" and (
        tags[anchor] != "NNP" or labels[noun] == "PERSON" != labels[anchor]
    ):
        arguments = phrase(parse, "subject", noun), _before(parse, "complement", anchor, noun)
    else:
        arguments = _before(parse, "subject", anchor, noun), phrase(parse, "complement", noun)
    return Clause(arguments[1].head, (), "copula", arguments, False, -1, 0.0)


def _before(parse: Parse, role: str, anchor: int, noun: int) -> Argument:
    whole = antecedent(parse, role, anchor, noun)
    return whole if whole.head == anchor or role == "subject" else phrase(parse, role, anchor)


def title(parse: Parse, name: range) -> Clause | None:
    """The clause of "Chairman Ann Smith", given the tokens of a person's name."""
    noun, head = name.start - 1, name.stop - 1
    if noun < 0 or parse.heads[noun] not in name or parse.deps[noun] not in ("compound", "nmod"):
        return None
    if parse.tags[noun] != "NN" and parse.lowers[noun] not in TITLES:
        return None
    subject = Argument("subject", head, name.start, name.stop, (head,))
    first = min(parse.lefts[head], parse.lefts[noun])
    complement = Argument("complement", noun, first, name.start, (noun,))
    return Clause(noun, (), "copula", (subject, complement), False, -1, 0.0)
