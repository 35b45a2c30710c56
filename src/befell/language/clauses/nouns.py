"""Clauses without a verb: event nouns, appositions and titles."""

from befell.language.clauses.control import Found, governor, subject_of
from befell.language.clauses.phrases import antecedent, is_nobody, phrase, prepositional
from befell.language.clauses.words import (
    AFFECTING,
    BLAMING,
    COMPANY_SUFFIXES,
    IMAGINING,
    INTRANSITIVE,
    MEASURES,
    OCCURRING,
    PERFORMING,
    PLACES,
    TIMES,
    TITLES,
    UNDERGOING,
    UNREAL,
)
from befell.records.clauses import Argument, Clause
from befell.records.parses import Parse

BRACKETS = frozenset("([")
NOMINAL = frozenset({"NOUN", "PROPN"})


def event_noun(parse: Parse, noun: int, verb: str, found: Found) -> Clause:
    """The clause of a noun that names the event of `verb`: "the bombing of the embassy"."""
    deps = parse.deps
    arguments = []
    hypothetical = False
    for child in _dependents(parse, noun):
        dep = deps[child]
        if dep == "prep":
            arguments += prepositional(parse, child)
        elif dep == "poss":
            owner = phrase(parse, "object" if verb in AFFECTING else "subject", child)
            if parse.labels[child] in TIMES:
                owner = owner._replace(role="time")
            arguments.append(owner._replace(stop=child + 1))
        elif dep == "compound":
            arguments.append(phrase(parse, "modifier", child))
        elif parse.lowers[child] in UNREAL:
            hypothetical = True
    if arguments:
        arguments = _cast(arguments, verb)
    negated, speaker = is_nobody(parse, noun), -1
    if above := governor(parse, noun, found):
        lemma, speaker = parse.lemmas[above.head], above.speaker
        if lent := _lent(parse, noun, verb, above):
            taken = {argument.role for argument in arguments}
            arguments += [argument for argument in lent if argument.role not in taken]
            negated = negated or above.negated
            hypothetical = hypothetical or above.hypothetical
        if deps[noun] in ("dobj", "nsubjpass"):
            negated = negated or lemma == "deny"
            hypothetical = hypothetical or lemma in IMAGINING
    arguments.sort(key=lambda argument: argument.role != "subject")
    return Clause(noun, (noun,), "noun", tuple(arguments), negated, speaker, 0.0, hypothetical)


def _dependents(parse: Parse, noun: int) -> list[int]:
    """A noun's own dependents, or those that it shares in "the kidnap and murder of Smith"."""
    own, deps = parse.children[noun], parse.deps
    if deps[noun] == "conj" and not own and parse.heads[noun] == noun - 2:
        return [child for child in parse.children[noun - 2] if deps[child] in ("prep", "poss")]
    if own and own[-1] == noun + 2 and deps[noun + 2] == "conj":
        return own + [child for child in parse.children[noun + 2] if deps[child] == "prep"]
    return own


def _lent(parse: Parse, noun: int, verb: str, above: Clause) -> list[Argument]:
    """The arguments that a support verb has on its noun's behalf: "rebels launched an attack"."""
    dep, lemma, subject = parse.deps[noun], parse.lemmas[above.head], subject_of(above)
    settings = [each for each in above.arguments if each.role in ("time", "in", "on", "at", "near")]
    if dep == "nsubj":
        return settings if lemma in OCCURRING else []
    if dep == "nsubjpass" and lemma in PERFORMING:
        doers = [each._replace(role="subject") for each in above.arguments if each.role == "by"]
        return doers + settings
    if dep == "dobj" and subject and lemma in PERFORMING:
        return [subject, *settings]
    if dep == "dobj" and subject and lemma in UNDERGOING and verb in AFFECTING:
        return [subject._replace(role="object")]
    if dep == "pobj" and verb not in INTRANSITIVE:
        return _blamed(above, lemma, parse.lowers[parse.heads[noun]])
    return []


def _blamed(above: Clause, lemma: str, preposition: str) -> list[Argument]:
    """The doer in "charged him with murder" or "claimed responsibility for the attack"."""
    charges = ("of", "for", "with") if lemma in BLAMING else ("for",) if lemma == "claim" else ()
    if preposition not in charges:
        return []
    role = "subject" if above.form == "passive" or lemma == "claim" else "object"
    return [each._replace(role="subject") for each in above.arguments if each.role == role]


def _cast(arguments: list[Argument], verb: str) -> list[Argument]:
    """Read "of" and "by" as the verb's object and subject."""
    roles = {"by": "subject", "of": "subject" if verb in INTRANSITIVE else "object"}
    if any(argument.role == "of" for argument in arguments):
        roles["object"] = "subject"  # "Iraq's release of the hostages"
    return [
        Argument(roles[argument.role], *argument[1:]) if argument.role in roles else argument
        for argument in arguments
    ]


def apposition(parse: Parse, noun: int) -> Clause | None:
    """The clause of "Smith, the chairman", with the name as its subject whichever comes first."""
    anchor, pos, tags = parse.heads[noun], parse.pos, parse.tags
    if pos[noun] not in NOMINAL or pos[anchor] not in NOMINAL or anchor > noun:
        return None
    labels = parse.labels
    if labels[noun] in MEASURES or labels[anchor] in MEASURES:
        return None  # "Monday, May 3"
    if not parse.words[noun][0].isalpha() or parse.text.startswith("-", parse.ends[noun]):
        return None  # the pieces of "ex-wife"
    if tags[noun] == "NNP" and (
        parse.lowers[noun] in COMPANY_SUFFIXES
        or not BRACKETS.isdisjoint(parse.lowers[parse.lefts[noun] - 1 : parse.lefts[noun] + 1])
        or (labels[noun] in PLACES and tags[anchor] == "NNP")
    ):
        return None  # "Acme, Inc", "the European Union (EU)", "Austin, Texas"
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
