"""Mend the parser's readings of "named Ann Smith president", which it seldom gets right."""

from befell.language.clauses.phrases import phrase
from befell.records.clauses import Argument, Form
from befell.records.parses import Parse


def mend_naming(parse: Parse, arguments: list[Argument], form: Form) -> list[Argument]:
    """A naming verb's arguments, with the one named as object and the office as complement."""
    nouns = [each for each in arguments if each.role in ("recipient", "object", "complement")]
    if not nouns or len(nouns) > 2 or any(each.role == "as" for each in arguments):
        return arguments
    office = nouns[-1]._replace(role="complement")
    if len(nouns) == 2:
        mended = [nouns[0]._replace(role="object"), office]
    elif form == "passive":
        mended = [office]
    else:
        mended = _split_name(parse, office) or _split_apposition(parse, nouns[0]) or nouns
    at = arguments.index(nouns[0])
    return arguments[:at] + mended + [each for each in arguments[at:] if each not in nouns]


def _split_name(parse: Parse, office: Argument) -> list[Argument]:
    """Take "Ann Smith president", read as one phrase, apart."""
    labels, first = parse.labels, office.first
    if labels[first] != "PERSON" or labels[office.head] == "PERSON":
        return []
    stop = next(token for token in range(first, office.stop) if labels[token] != "PERSON")
    return [Argument("object", stop - 1, first, stop, (stop - 1,)), office._replace(first=stop)]


def _split_apposition(parse: Parse, holder: Argument) -> list[Argument]:
    """Take the office from "Ann Smith, 52, president", where it was read as an apposition."""
    for child in reversed(parse.children[holder.head]):
        bare = parse.tags[child] == "NN" and parse.tags[parse.lefts[child]] in ("NN", "JJ")
        if bare and parse.deps[child] == "appos":
            return [holder, phrase(parse, "complement", child)]
    return []
