"""The clause of one verb."""

from befell.language.clauses.control import Found, fill_gap, governor, implicit_subject, subject_of
from befell.language.clauses.naming import mend_naming
from befell.language.clauses.phrases import VERBAL, phrase, prepositional, stretch, trim
from befell.language.clauses.stance import is_hypothetical, is_negated, speaker_of
from befell.language.clauses.words import INTRANSITIVE, MEASURES, NAMING, PARTICLES, TIMES
from befell.records.clauses import Argument, Clause, Form
from befell.records.parses import Parse

ROLES = {
    "dobj": "object",
    "dative": "recipient",
    "attr": "complement",
    "acomp": "complement",
    "oprd": "complement",
    "npadvmod": "extent",
}
STRETCHES = {
    "ccomp": "clause",
    "xcomp": "clause",
    "advcl": "adverbial",
    "advmod": "adverbial",
}
SHARED = frozenset({"dobj", "prep", "agent", "npadvmod"})
HELPERS = frozenset({"aux", "auxpass", "neg", "prt"})
# Where a bare past participle is passive: "the man arrested on Monday".
REDUCED = frozenset({"acl", "relcl", "advcl", "amod", "ccomp", "xcomp", "oprd", "pcomp", "acomp"})


def verb_clause(parse: Parse, verb: int, found: Found) -> Clause:
    """A verb's clause. `found` must hold the clauses of the verbs above it."""
    helpers, subject, arguments = _dependents(parse, verb)
    dep, tags = parse.deps[verb], parse.tags
    above = governor(parse, verb, found)
    shared = above if dep == "conj" and subject is None else None
    form = _form(parse, verb, helpers, shared)
    if subject is None:
        infinitive = bool(helpers) and tags[helpers[0]] == "TO"
        subject = implicit_subject(parse, verb, above, found, infinitive=infinitive)
    if subject:
        arguments.insert(0, subject)
    if dep == "relcl" or parse.deps[parse.heads[verb]] == "relcl":
        gapped = form == "active" and subject is not None and subject.head != parse.heads[verb]
        fill_gap(parse, verb, arguments, takes_object=gapped and tags[verb] != "VB")
    if parse.lemmas[verb] in NAMING:
        arguments = mend_naming(parse, arguments, form)
    negated = is_negated(parse, verb, helpers, arguments, above)
    hypothetical = is_hypothetical(parse, verb, helpers, above)
    predicate = [*helpers, verb]
    if shared and tags[verb] == tags[shared.head] and not (helpers and helpers[0] < verb):
        # "will not buy or sell": the first verb's auxiliaries serve both.
        before = [token for token in shared.predicate if token < shared.head]
        predicate += before
        negated = negated or (shared.negated and not _contrasts(parse, shared.head))
        hypothetical = hypothetical or shared.hypothetical
    elif dep == "xcomp" and above and subject is subject_of(above):
        predicate += _chain(parse, verb, above)
    predicate.sort()
    speaker = speaker_of(parse, verb, arguments, above)
    return Clause(
        verb, tuple(predicate), form, tuple(arguments), negated, speaker, 0.0, hypothetical
    )


def _dependents(parse: Parse, verb: int) -> tuple[list[int], Argument | None, list[Argument]]:
    """A verb's auxiliaries and particles, its own subject, and its other arguments."""
    deps = parse.deps
    helpers: list[int] = []
    arguments: list[Argument] = []
    subject = None
    for child in _with_shared(parse, verb):
        dep = deps[child]
        if dep == "punct":
            continue
        if dep in HELPERS or (child == verb + 1 and _is_particle(parse, child)):
            helpers.append(child)
        elif dep in ("prep", "agent") or (dep == "dative" and parse.tags[child] == "IN"):
            arguments += prepositional(parse, child)
        elif dep in ("nsubj", "nsubjpass"):
            if subject and parse.tags[subject.head][0] == "W":  # "the car that police found"
                arguments.append(subject._replace(role="object"))
            subject = phrase(parse, "subject", child)
        elif dep in ("csubj", "csubjpass", "expl"):
            subject = stretch(parse, "subject", child)
        elif dep in ROLES:
            role = _role(parse, child)
            arguments.append((stretch if role == "adverbial" else phrase)(parse, role, child))
        elif dep == "ccomp" and parse.pos[child] not in VERBAL:
            arguments += _small_clause(parse, child)
        elif dep in STRETCHES:
            arguments.append(stretch(parse, STRETCHES[dep], child))
    return helpers, subject, arguments


def _with_shared(parse: Parse, verb: int) -> list[int]:
    """A verb's dependents, with those that it shares in "shot and killed a guard"."""
    own, deps, second = parse.children[verb], parse.deps, verb + 2
    if second in own and deps[second] == "conj" and parse.lemmas[verb] not in INTRANSITIVE:
        return own + [each for each in parse.children[second] if deps[each] in SHARED]
    return own


def _is_particle(parse: Parse, token: int) -> bool:
    """Whether an adverb is really a particle, as in "stepped down"."""
    return (
        parse.deps[token] == "advmod"
        and parse.lowers[token] in PARTICLES
        and not parse.children[token]
    )


def _role(parse: Parse, noun: int) -> str:
    """The role of a noun without a preposition. As an object, only a name ("Monday") is a time."""
    dep, label = parse.deps[noun], parse.labels[noun]
    if label in TIMES and (dep == "npadvmod" or (dep == "dobj" and parse.tags[noun] == "NNP")):
        return "time"
    if dep == "npadvmod" and label not in MEASURES and parse.tags[parse.lefts[noun]] != "CD":
        return "adverbial"
    return ROLES[dep]


def _small_clause(parse: Parse, head: int) -> list[Argument]:
    """The object and its complement in "made Smith president" and "found him guilty"."""
    for child in parse.children[head]:
        if parse.deps[child] == "nsubj" and child < head:
            first, stop = parse.rights[child] + 1, trim(parse, head, parse.rights[head])
            complement = Argument("complement", head, min(first, head), stop, (head,))
            return [phrase(parse, "object", child), complement]
    return [stretch(parse, "clause", head)]


def _form(parse: Parse, verb: int, helpers: list[int], shared: Clause | None) -> Form:
    if parse.lemmas[verb] == "be":
        return "copula"
    tag, deps = parse.tags[verb], parse.deps
    if tag not in ("VBN", "VBD"):
        return "active"
    auxiliaries = [deps[token] for token in helpers if deps[token][0] == "a"]
    if auxiliaries:
        return "passive" if "auxpass" in auxiliaries else "active"
    below = [deps[child] for child in parse.children[verb]]
    if "agent" in below or "nsubjpass" in below:
        return "passive"
    if "dobj" in below:
        return "active"
    if shared:
        return "passive" if shared.form == "passive" and tag == "VBN" else "active"
    reduced = deps[verb] == "acl" or (tag == "VBN" and deps[verb] in REDUCED)
    return "passive" if reduced else "active"


def _contrasts(parse: Parse, verb: int) -> bool:
    return any(parse.lowers[child] in ("but", "and") for child in parse.children[verb])


def _chain(parse: Parse, verb: int, above: Clause) -> list[int]:
    """The words that lead up to an infinitive: "tried" or "was unable" before "to leave"."""
    head = parse.heads[verb]
    if head > verb or len(above.predicate) > 8:
        return []
    if head != above.head:
        return [*above.predicate, head]
    return [] if any(each.role == "object" for each in above.arguments) else [*above.predicate]
