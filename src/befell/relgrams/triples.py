"""OLLIE-style triples: the binary projections of n-ary clauses (section 3.1)."""

from collections.abc import Iterator

from befell.language.clauses.phrases import trim
from befell.language.clauses.statements import BARE_ROLES, lacks_be
from befell.records.clauses import Argument, Clause, Triple
from befell.records.parses import Parse

DIRECT = frozenset({"object", "complement", "extent", "clause"})


def project_triples(parse: Parse, clauses: list[Clause]) -> Iterator[Triple]:
    """A triple for each argument that a clause has besides its subject.

    As in OLLIE, a preposition joins the relation, and so does a short object before it.
    """
    for clause in clauses:
        _, predicate, form, arguments, negated, _, confidence, _ = clause
        if form == "noun" or len(arguments) < 2 or arguments[0].role != "subject":
            continue
        arg1 = _core(parse, arguments[0], arguments[0].first)
        implicit = lacks_be(parse, clause)
        embedded: tuple[int, ...] = ()
        for argument in arguments[1:]:
            role = argument.role
            if role in DIRECT:
                arg2 = _core(parse, argument, argument.first)
                yield Triple(arg1, predicate, arg2, implicit, negated, confidence)
                if argument.members and not embedded:
                    embedded = tuple(range(arg2.start, argument.head + 1))
            elif role not in BARE_ROLES:
                first = min(max(argument.first, parse.lefts[argument.head]), argument.head)
                relation = (*predicate, *embedded, *_marker(argument, first))
                arg2 = _core(parse, argument, first)
                yield Triple(arg1, relation, arg2, implicit, negated, confidence)


def _core(parse: Parse, argument: Argument, first: int) -> range:
    """An argument's words up to its relative clause, which has triples of its own."""
    head, stop = argument.head, argument.stop
    if stop > head + 1 and argument.members:
        for child in parse.children[head]:
            if head < child < stop and parse.deps[child] in ("relcl", "acl"):
                return range(first, trim(parse, head, parse.lefts[child] - 1))
    return range(first, stop)


def _marker(argument: Argument, first: int) -> range:
    """The preposition before an argument's phrase, which a relative clause may lack."""
    if first == argument.first:
        return range(0)
    return range(max(argument.first, first - argument.role.count(" ") - 1), first)
