"""Whether a clause is denied or only supposed, and who says it."""

from befell.language.clauses.control import subject_of
from befell.language.clauses.phrases import is_nobody
from befell.language.clauses.words import (
    ALLOWING,
    CONDITIONS,
    IMAGINING,
    IMPLYING,
    NEGATING,
    NOT_NEGATING,
    PREVENTING,
    REPORTING,
)
from befell.records.clauses import Argument, Clause
from befell.records.parses import Parse


def is_negated(
    parse: Parse, verb: int, helpers: list[int], arguments: list[Argument], above: Clause | None
) -> bool:
    """Whether the text says that this did not happen. `helpers` are auxiliaries and "not"."""
    deps, lowers = parse.deps, parse.lowers
    for token in helpers:
        if deps[token] == "neg" and lowers[min(token + 1, len(lowers) - 1)] not in NOT_NEGATING:
            return True
    for role, head, first, _, _ in arguments:
        if role in ("subject", "object", "complement"):
            if is_nobody(parse, head) or (role == "complement" and lowers[head - 1] == "not"):
                return True
        elif role == "adverbial" and lowers[first] == "no" and lowers[head] == "longer":
            return True
    return lowers[verb - 1] in ("neither", "nor") or _is_denied(parse, verb, above)


def _is_denied(parse: Parse, verb: int, above: Clause | None) -> bool:
    dep, head = parse.deps[verb], parse.heads[verb]
    if dep == "pcomp" and parse.lowers[head] in ("without", "instead"):
        return True
    if above is None:
        return False
    if dep == "xcomp":
        return above.negated != (parse.lemmas[head] in NEGATING)
    if dep == "ccomp" and parse.lemmas[head] in ALLOWING:
        return above.negated
    if dep == "ccomp":
        return parse.lemmas[head] == "deny" and not above.negated
    if dep == "pcomp" and parse.lowers[head] == "from":
        return parse.lemmas[above.head] in PREVENTING and not above.negated
    return False


def is_hypothetical(parse: Parse, verb: int, helpers: list[int], above: Clause | None) -> bool:
    """Whether the clause is modal, future, conditional, asked, wanted or planned."""
    tags, dep, head = parse.tags, parse.deps[verb], parse.heads[verb]
    for token in helpers:
        if tags[token] == "MD":
            return True
        if tags[token] == "TO" and not _is_implied(parse, verb):
            return True
    if parse.lowers[parse.lefts[verb]] in CONDITIONS:
        return True
    if dep == "ROOT":
        return parse.lowers[parse.rights[verb]] == "?"
    if above is None:
        return False
    if dep == "conj":
        return parse.lowers[parse.lefts[head]] in CONDITIONS
    if dep in ("xcomp", "ccomp") and parse.lemmas[head] in IMAGINING:
        return True
    return above.hypothetical and dep in ("xcomp", "pcomp")


def _is_implied(parse: Parse, verb: int) -> bool:
    head = parse.heads[verb]
    if parse.lowers[head] == "going":
        return False
    return parse.deps[verb] != "advcl" and parse.lemmas[head] in IMPLYING


def speaker_of(parse: Parse, verb: int, arguments: list[Argument], above: Clause | None) -> int:
    """The head of whoever the clause is attributed to, or -1."""
    for argument in arguments:
        if argument.role == "according to":
            return argument.head
    if above is None:
        return _interjected_speaker(parse, verb)
    if parse.deps[verb] == "ccomp" and parse.lemmas[above.head] in REPORTING:
        subject = subject_of(above)
        if subject and above.form == "active":
            return subject.head
    return above.speaker


def _interjected_speaker(parse: Parse, verb: int) -> int:
    """The speaker in "The bomb, police said, was small"."""
    deps, children = parse.deps, parse.children
    for child in children[verb]:
        if deps[child] == "parataxis" and parse.lemmas[child] in REPORTING:
            return next((token for token in children[child] if deps[token] == "nsubj"), -1)
    return -1
