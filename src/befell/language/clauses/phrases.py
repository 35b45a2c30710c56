"""Turn a token into an argument: how far its phrase reaches, and what it is about."""

from befell.language.clauses.words import COMPARATIVES, NOBODY, PARTITIVES
from befell.records.clauses import Argument
from befell.records.parses import Parse

VERBAL = frozenset({"VERB", "AUX"})
WORDLESS = VERBAL | {"PUNCT"}  # never the head of an entity
ASIDES = frozenset({"appos", "relcl", "acl", "advcl", "parataxis"})
PAUSES = frozenset({",", "--", "-", "—", "–", "(", ";", ":"})
EDGES = frozenset({",", ".", ":", "-LRB-", "HYPH", "CC"})  # tags that never end a phrase


def phrase(parse: Parse, role: str, head: int) -> Argument:
    """The phrase under `head`, without the asides that a comma sets off after it."""
    first, last = parse.lefts[head], parse.rights[head]
    if last == head:
        return Argument(role, head, first, head + 1, (head,))
    deps, lefts = parse.deps, parse.lefts
    for child in parse.children[head]:
        if child > head and deps[child] in ASIDES and parse.lowers[lefts[child] - 1] in PAUSES:
            last = lefts[child] - 1
            break
    return Argument(role, head, first, trim(parse, head, last), members(parse, head))


def stretch(parse: Parse, role: str, head: int) -> Argument:
    """Everything under `head`, as an argument that names no entity."""
    first, tags = parse.lefts[head], parse.tags
    while first < head and tags[first] in (",", ":"):
        first += 1
    return Argument(role, head, first, trim(parse, head, parse.rights[head]))


def antecedent(parse: Parse, role: str, noun: int, modifier: int) -> Argument:
    """A noun's phrase, as an argument of the clause under `modifier` that describes it."""
    if parse.deps[noun] == "appos" and parse.labels[parse.heads[noun]]:
        noun = parse.heads[noun]  # "Smith, a lawyer who ..."
    whole = phrase(parse, role, noun)
    if modifier < noun:
        return Argument(role, noun, parse.rights[modifier] + 1, noun + 1, (noun,))
    stop = trim(parse, noun, min(whole.stop, parse.lefts[modifier]) - 1)
    inside = tuple([member for member in whole.members if member < stop])
    return Argument(role, noun, whole.first, stop, inside or (noun,))


def trim(parse: Parse, head: int, last: int) -> int:
    """The stop of a phrase that reaches at most to `last`, without punctuation at its end."""
    tags = parse.tags
    while last > head and tags[last] in EDGES:
        last -= 1
    return max(last, head) + 1


def members(parse: Parse, head: int) -> tuple[int, ...]:
    """The head of each conjunct or example, with Y in the place of "a group of Y"."""
    deps, children, lowers = parse.deps, parse.children, parse.lowers
    found, queue = [], [head]
    for token in queue:  # grows as it goes
        whole = True
        for child in children[token]:
            dep = deps[child]
            if dep == "conj":
                queue.append(child)
            elif dep == "prep":
                part = whole and lowers[child] == "of" and _is_part(parse, token)
                if part or lowers[child] == "including" or lowers[child - 1] == "such":
                    inner = [below for below in children[child] if deps[below] == "pobj"]
                    queue += inner
                    whole = whole and not (part and inner)
        if whole and parse.pos[token] not in WORDLESS:
            found.append(token)
    return tuple(found)


def _is_part(parse: Parse, token: int) -> bool:
    tag = parse.tags[token]
    return tag == "CD" or (tag != "NNP" and parse.lemmas[token] in PARTITIVES)


def prepositional(parse: Parse, preposition: int) -> list[Argument]:
    """The arguments that a preposition brings: two in "to Rome and to Paris"."""
    deps, children, lowers = parse.deps, parse.children, parse.lowers
    found = []
    queue = [(preposition, lowers[preposition], parse.lefts[preposition])]
    for token, role, first in queue:  # grows as it goes
        filled = False
        for child in children[token]:
            dep = deps[child]
            if dep == "pobj":
                _, _, _, stop, inside = phrase(parse, role, child)
                found.append(Argument(role, child, min(first, child), stop, inside))
                filled = True
            elif dep == "pcomp" and parse.tags[child] != "IN":
                stop = trim(parse, child, parse.rights[child])
                found.append(Argument(role, child, min(first, child), stop))
            elif dep in ("prep", "pcomp", "conj") and parse.tags[child] in ("IN", "TO"):
                if not children[child]:  # "because of", whose object hangs from "because"
                    role = f"{role} {lowers[child]}"
                elif filled or dep == "conj":
                    queue.append((child, lowers[child], parse.lefts[child]))
                else:  # "out of", "according to"
                    queue.append((child, f"{role} {lowers[child]}", first))
    return found


def is_nobody(parse: Parse, head: int) -> bool:
    """Whether a phrase denies that there is any such thing: "no one", "none of them"."""
    lowers = parse.lowers
    if lowers[head] in NOBODY:
        return True
    first = parse.lefts[head]
    return (
        first < head
        and lowers[first] in ("no", "neither")
        and parse.tags[first] in ("DT", "CC")
        and lowers[first + 1] not in COMPARATIVES
    )
