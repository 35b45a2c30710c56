"""Find a document's clauses."""

from operator import itemgetter

from befell.language.clauses.control import Found
from befell.language.clauses.nouns import apposition, event_noun, title
from befell.language.clauses.verbs import verb_clause
from befell.language.clauses.words import WEAK_PARTICIPLES
from befell.language.wordnet import verb_of
from befell.records.clauses import Clause
from befell.records.parses import Parse

VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
NOT_PREDICATES = frozenset({"aux", "auxpass", "prep", "compound", "nmod", "amod", "case"})


def find_clauses(parse: Parse) -> list[Clause]:
    """The clauses of a document's prose, in the order of their heads."""
    deps, lemmas = parse.deps, parse.lemmas
    verbs: list[int] = []
    others: list[Clause | None] = []
    for token, tag in enumerate(parse.tags):
        if tag in VERBS:
            if deps[token] not in NOT_PREDICATES or _is_participle(parse, token):
                verbs.append(token)
        elif tag in ("NN", "NNS") and deps[token] not in NOT_PREDICATES:
            if verb := verb_of(lemmas[token]):
                others.append(event_noun(parse, token, verb))
    others += [apposition(parse, token) for token, dep in enumerate(deps) if dep == "appos"]
    others += [title(parse, name) for name in parse.names if parse.labels[name.start] == "PERSON"]

    # A verb's subtree is wider than that of any verb below it, which may need its clause.
    lefts, rights = parse.lefts, parse.rights
    found: Found = {}
    for token in sorted(verbs, key=lambda token: lefts[token] - rights[token]):
        found[token] = verb_clause(parse, token, found)

    prose, sentence_of = parse.prose, parse.sentence_of
    clauses = [each for each in (*found.values(), *others) if each and prose[sentence_of[each[0]]]]
    clauses.sort(key=itemgetter(0))
    return clauses


def _is_participle(parse: Parse, token: int) -> bool:
    """Whether a verb before a noun tells what befell it: "the kidnapped priest"."""
    return (
        parse.tags[token] == "VBN"
        and parse.deps[token] == "amod"
        and parse.heads[token] > token
        and not parse.children[token]
        and not parse.labels[token]
        and parse.lemmas[token] not in WEAK_PARTICIPLES
    )
