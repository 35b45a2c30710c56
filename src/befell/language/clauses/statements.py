"""Word clauses for a reader, as Open IE systems do: a subject, a predicate and its arguments."""

from collections.abc import Iterator
from itertools import pairwise

from befell.language.clauses.phrases import PAUSES, trim
from befell.language.clauses.words import COLLECTIVE, CONNECTIVES
from befell.records.clauses import Argument, Clause, Statement
from befell.records.parses import Parse

BARE_ROLES = frozenset(
    {"subject", "object", "recipient", "complement", "time", "extent", "clause", "adverbial"}
)


def word_clause(parse: Parse, clause: Clause) -> Iterator[Statement]:
    """A clause's statement, or one for each conjunct of its first coordinated argument.

    An event noun states nothing, nor does a verb with no subject, nor "tried" in "tried to win",
    which is part of the next verb's predicate.
    """
    if clause.form == "noun" or not clause.arguments or clause.arguments[0].role != "subject":
        return
    subject, *others = clause.arguments
    if any(_continues_predicate(parse, argument, clause) for argument in others):
        return
    predicate = list(clause.predicate)
    kept = []
    for argument in others:
        if _is_inside_predicate(parse, argument, clause):
            predicate.append(argument.head)
        elif not _stands_apart(parse, argument, clause):
            kept.append(argument)
    # What precedes the verb is usually a setting, and reads best last.
    kept.sort(key=lambda each: each.head < clause.head and each.role not in ("object", "clause"))
    phrases = [range(each.first, each.stop) for each in kept]
    if kept and predicate and kept[0].role not in BARE_ROLES and kept[0].first > clause.head:
        inner = min(max(kept[0].first, parse.lefts[kept[0].head]), kept[0].head)
        predicate += range(kept[0].first, inner)
        phrases[0] = range(inner, kept[0].stop)
    named = _quoted(parse, range(subject.first, subject.stop))
    wording = named, tuple(sorted(predicate)), lacks_be(parse, clause)
    phrases = [_quoted(parse, each) for each in phrases]
    for index, argument in enumerate(kept):
        if len(parts := _conjuncts(parse, argument, phrases[index].start)) > 1:
            for part in parts:
                yield Statement(
                    *wording, (*phrases[:index], _quoted(parse, part), *phrases[index + 1 :])
                )
            return
    yield Statement(*wording, tuple(phrases))


def lacks_be(parse: Parse, clause: Clause) -> bool:
    """Whether a clause needs a "be" to be read alone: "Smith, the mayor", "a study released"."""
    predicate = clause.predicate
    if not predicate:
        return True
    tag = parse.tags[predicate[0]]
    return predicate[0] == clause.head and (clause.form == "passive" or tag == "VBG")


def _continues_predicate(parse: Parse, argument: Argument, clause: Clause) -> bool:
    return (
        parse.deps[argument.head] == "xcomp"
        and argument.first == clause.head + 1
        and parse.tags[argument.head][0] == "V"
        and clause.form != "copula"
        and parse.deps[argument.first] in ("aux", "xcomp")
    )


def _is_inside_predicate(parse: Parse, argument: Argument, clause: Clause) -> bool:
    """Whether this is an adverb such as the one in "was largely rebuilt"."""
    head = argument.head
    return (
        argument.role == "adverbial"
        and argument.stop - argument.first == 1
        and parse.tags[head] == "RB"
        and parse.lowers[head] not in CONNECTIVES
        and clause.arguments[0].head < head <= clause.head + 1
    )


def _stands_apart(parse: Parse, argument: Argument, clause: Clause) -> bool:
    """Whether an argument only links two statements, or is a statement of its own."""
    role, head, first, stop, _ = argument
    if role == "clause":  # the parser hangs one side of a semicolon from the other
        return head < clause.head and parse.lowers[stop] == ";"
    if role != "adverbial":
        return False
    if parse.deps[head] == "advcl":
        return head > clause.head and parse.lowers[first - 1] in PAUSES
    return parse.lowers[head] in CONNECTIVES or parse.tags[head] == "WRB"


def _quoted(parse: Parse, phrase: range) -> range:
    """A phrase with the closing quotation mark that the parser hung elsewhere."""
    tags, stop = parse.tags, phrase.stop
    inside = tags[phrase.start : stop]
    if "``" in inside and "''" not in inside:
        following = tags[stop : stop + 2]
        if "''" in following and following[0] in ("''", ",", "."):
            stop += following.index("''") + 1
    return range(phrase.start, stop)


def _conjuncts(parse: Parse, argument: Argument, first: int) -> list[range]:
    """The phrases that an argument coordinates, the first of them starting at `first`."""
    if len(argument.members) < 2 or argument.role in COLLECTIVE:
        return []
    heads = [argument.head]
    for head in heads:  # grows as it goes
        heads += [each for each in parse.children[head] if parse.deps[each] == "conj"]
    heads = sorted(head for head in heads if head < argument.stop)
    edges = [first, *(parse.lefts[head] for head in heads[1:]), argument.stop]
    return [
        range(min(start, head), trim(parse, head, stop - 1))
        for head, (start, stop) in zip(heads, pairwise(edges), strict=True)
    ]
