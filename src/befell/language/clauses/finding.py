"""Find a document's clauses."""

from operator import itemgetter

from befell.language.clauses.confidence import confidence
from befell.language.clauses.control import Found
from befell.language.clauses.nouns import apposition, event_noun, title
from befell.language.clauses.verbs import verb_clause
from befell.language.clauses.words import AUXILIARIES, WEAK_PARTICIPLES
from befell.language.wordnet import verb_of
from befell.records.clauses import Clause
from befell.records.parses import Parse

VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
NOUNS = frozenset({"NN", "NNS"})
NOT_PREDICATES = frozenset({"aux", "auxpass", "prep", "compound", "nmod", "amod", "case"})


def find_clauses(parse: Parse) -> list[Clause]:
    """The clauses of a document's prose, in the order of their heads."""
    deps, lemmas, labels = parse.deps, parse.lemmas, parse.labels
    verbs: list[int] = []
    nouns: list[int] = []
    for token, tag in enumerate(parse.tags):
        if tag in VERBS:
            if deps[token] not in NOT_PREDICATES or _is_participle(parse, token):
                verbs.append(token)
        elif tag in NOUNS and deps[token] not in NOT_PREDICATES and not labels[token]:
            nouns.append(token)

    # A verb's subtree is wider than that of any verb below it, which may need its clause.
    lefts, rights = parse.lefts, parse.rights
    found: Found = {}
    for token in sorted(verbs, key=lambda token: lefts[token] - rights[token]):
        found[token] = verb_clause(parse, token, found)

    candidates: list[Clause | None] = [
        clause for clause in found.values() if not _is_auxiliary(parse, clause.head)
    ]
    for token in nouns:
        if verb := verb_of(lemmas[token]):
            candidates.append(event_noun(parse, token, verb, found))
    candidates += [apposition(parse, token) for token, dep in enumerate(deps) if dep == "appos"]
    candidates += [title(parse, name) for name in parse.names if labels[name.start] == "PERSON"]
    prose, sentence_of = parse.prose, parse.sentence_of
    clauses = [
        Clause(*clause[:6], confidence(parse, clause), clause.hypothetical)
        for clause in candidates
        if clause and prose[sentence_of[clause.head]]
    ]
    clauses.sort(key=itemgetter(0))
    return clauses


def _is_auxiliary(parse: Parse, verb: int) -> bool:
    """Whether a verb only leads up to an infinitive: "had to leave", "is going to leave"."""
    return parse.lemmas[verb] in AUXILIARIES and any(
        parse.deps[child] == "xcomp" and parse.lefts[child] == verb + 1 < child
        for child in parse.children[verb]
    )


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
