"""Link noun phrases: by the syntax that equates them, and by their heads."""

from collections import defaultdict

from befell.language.coreference.chains import Draft, genders_agree, link
from befell.language.coreference.words import (
    COMPANY_NOUNS,
    DEFINITE,
    GENERIC_NOUNS,
    NOVEL,
    PLACE_NOUNS,
    RELATIVES,
    VAGUE_NOUNS,
)
from befell.language.wordnet import noun_types
from befell.records.parses import Parse

AGENTS = ("person", "organization")
NEAREST = 6  # how many earlier phrases with its head are tried for a noun
DEEPEST_RELATIVE = 5  # dependencies between a relative pronoun and its clause's verb


def link_constructions(parse: Parse, at: dict[int, Draft]) -> None:
    """Chain appositions, predicate nouns, relative pronouns and "the city of Mosul"."""
    deps, heads = parse.deps, parse.heads
    for head, mention in at.items():
        dep = deps[head]
        if mention.kind == "pronoun":
            emphasised = heads[head] if dep == "appos" and "sel" in mention.word else -1
            other = at.get(_relativised(parse, head) if mention.word in RELATIVES else emphasised)
        elif dep == "appos":
            other = at.get(heads[head])
            other = other if other and _apposed(parse, other, mention) else None
        elif dep == "attr":
            other = _copula_subject(parse, at, mention)
        elif dep == "pobj" and mention.kind == "name" and parse.lowers[heads[head]] == "of":
            other = at.get(heads[heads[head]])
            other = other if other and _is_place_named(parse, other, mention) else None
        else:
            continue
        if other is None:
            continue
        # The recogniser takes many people for places; "a spokesman" is surer.
        name, noun = (mention, other) if mention.kind == "name" else (other, mention)
        if noun.chain.sort == "person" and not name.titles:
            link(noun, name)
        else:
            link(name, noun)


def _relativised(parse: Parse, token: int) -> int:
    """The noun that a relative pronoun stands for, or -1."""
    pronoun = token
    for _ in range(DEEPEST_RELATIVE):
        token = parse.heads[token]
        if parse.deps[token] == "relcl":
            return parse.heads[token] if token > pronoun else -1
    return -1


def _apposed(parse: Parse, one: Draft, other: Draft) -> bool:
    """Whether an apposition renames its noun, being no age, list, date or "Paris, Texas"."""
    if "number" in (one.kind, other.kind) or one.plural != other.plural or other.head < one.head:
        return False
    listed = any(parse.deps[child] == "conj" for child in parse.children[other.head])
    unmarked = one.kind == other.kind == "noun" and one.stop == other.first
    if unmarked or (listed and one.kind != "name"):
        return False
    sorts = {one.chain.sort, other.chain.sort} - {""}
    if one.kind == other.kind == "name":
        bracketed = parse.words[other.first - 1] in ("(", "[")
        acronym = other.word.isupper() and one.core_stop - one.core_first > 1
        return bracketed and acronym and parse.prose[parse.sentence_of[one.head]]
    if sorts & {"time_unit", "amount"} or parse.words[other.first - 1] in (":", ";", "(", "["):
        return False
    name, noun = (one, other) if one.kind == "name" else (other, one)
    if name.kind == "name" and name.chain.sort != "person":
        return noun.chain.sort != "person" or len(name.chain.members) == 1 or bool(name.titles)
    return len(sorts) < 2 and (name.kind == "name" or bool(sorts))


def _copula_subject(parse: Parse, at: dict[int, Draft], noun: Draft) -> Draft | None:
    """Whom a plain "X is a Y" says to be a Y."""
    verb = parse.heads[noun.head]
    if noun.chain.sort not in AGENTS or noun.plural or parse.lemmas[verb] != "be":
        return None
    roles = {parse.deps[child]: child for child in parse.children[verb]}
    if "neg" in roles or "aux" in roles or parse.lowers[noun.first] == "no":
        return None
    subject = at.get(roles.get("nsubj", -1))
    if subject and subject.chain.sort == noun.chain.sort and "name" in (subject.kind, noun.kind):
        return subject if subject.kind != noun.kind else None
    return subject if subject and subject.word in ("he", "she") else None


def _is_place_named(parse: Parse, noun: Draft, name: Draft) -> bool:
    if noun.word not in PLACE_NOUNS or noun.plural or name.chain.sort == "organization":
        return False
    # "The capital of Peru" is not Peru, though "the Peruvian capital of Lima" is Lima.
    bare = noun.head - noun.first < 2
    return parse.lowers[noun.first] == "the" and not (bare and noun.word in ("capital", "suburb"))


def link_heads(parse: Parse, mentions: list[Draft]) -> None:
    """Chain each definite noun phrase to the last one with its head that it adds nothing to."""
    earlier: defaultdict[str, list[Draft]] = defaultdict(list)
    company = None
    for mention in mentions:
        if mention.kind == "name":
            for title in mention.titles:
                earlier[title].append(mention)
            if (not company or parse.deps[mention.head] == "nsubj") and _may_be_company(mention):
                company = mention
        elif mention.kind == "noun" and mention.word not in VAGUE_NOUNS:
            candidates = earlier[mention.word]
            if company and mention.word in COMPANY_NOUNS:
                candidates = [*candidates[-NEAREST:], company]
            if candidates and (antecedent := _antecedent(parse, mention, candidates)):
                link(antecedent, mention)
            earlier[mention.word].append(mention)


def _may_be_company(name: Draft) -> bool:
    """Whether a name is a company's, or an organisation's that doesn't say of what other kind."""
    if name.chain.sort != "organization":
        return False
    members = name.chain.members[:NEAREST]
    if any("business" in member.types for member in members):
        return True
    kinds = [noun_types(title) for member in members for title in member.titles]
    return not name.word.isupper() and all("business" in k or "group" not in k for k in kinds)


def _antecedent(parse: Parse, noun: Draft, candidates: list[Draft]) -> Draft | None:
    lowers = parse.lowers
    opening = lowers[noun.first]
    possessed = parse.tags[noun.first] == "PRP$"
    definite = opening in DEFINITE
    # "Police" and "officials" are the same people each time, with no article.
    bare = noun.plural and noun.chain.sort in AGENTS and parse.pos[noun.first] not in ("NUM", "DET")
    bare = bare and noun.word not in GENERIC_NOUNS
    if not (definite or possessed or bare) or noun.chain.sort in ("time_unit", "amount"):
        return None
    modifiers = set(lowers[noun.first + definite : noun.head])
    if not modifiers.isdisjoint(NOVEL):
        return None
    complement = _complement(parse, noun)
    for other in reversed(candidates[-NEAREST:]):
        if other.plural != noun.plural or other.stop > noun.first:
            continue
        words = set(lowers[other.first : other.head])
        if not (modifiers <= words if definite else modifiers == words - DEFINITE):
            continue
        if complement in ("", _complement(parse, other)) and genders_agree(noun.chain, other.chain):
            return other
    return None


def _complement(parse: Parse, noun: Draft) -> str:
    """The word that picks a noun out from behind: "Peru" in "the president of Peru"."""
    for child in parse.children[noun.head]:
        if child == noun.head + 1 and parse.deps[child] == "prep" and parse.children[child]:
            return parse.lemmas[parse.children[child][-1]]
        if parse.deps[child] in ("relcl", "acl") and parse.words[parse.lefts[child] - 1] != ",":
            return parse.lemmas[child]
    return ""
