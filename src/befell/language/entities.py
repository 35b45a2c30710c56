"""Entity mentions, their coreference, and their semantic types (Rel-grams, section 3.1)."""

from befell.language.coreference.chains import Chain, Draft
from befell.language.coreference.names import link_names
from befell.language.coreference.nouns import link_constructions, link_heads
from befell.language.coreference.pronouns import link_pronouns
from befell.language.coreference.words import PARTITIVES
from befell.language.mentions import find_mentions
from befell.records.entities import Entities, Mention
from befell.records.parses import Parse

KIND_RANKS = {"name": 3, "noun": 2, "number": 1, "pronoun": 0}


def find_entities(parse: Parse) -> Entities:
    """A document's mentions, in the order of their heads, typed and chained."""
    drafts = find_mentions(parse)
    at = {draft.head: draft for draft in drafts}
    _type_partitives(parse, at)
    link_names(parse, drafts)
    link_constructions(parse, at)
    link_heads(parse, drafts)
    link_pronouns(parse, drafts, at)

    clusters: dict[Chain, int] = {}
    best: list[int] = []
    mentions = {}
    for draft in drafts:
        chain = draft.chain
        if chain not in clusters:
            clusters[chain] = len(best)
            best.append(_settle(chain).head if len(chain.members) > 1 else draft.head)
        mentions[draft.head] = Mention(
            draft.first,
            draft.stop,
            draft.head,
            draft.core_first,
            draft.core_stop,
            draft.kind,
            draft.word,
            draft.types,
            clusters[chain],
        )
    return Entities(list(mentions.values()), mentions, [mentions[head] for head in best])


def _type_partitives(parse: Parse, at: dict[int, Draft]) -> None:
    """Give "dozens of soldiers" and "two of the men" the types of what they count."""
    heads = parse.heads
    for head, counted in at.items():
        if counted.plural and parse.lowers[heads[head]] == "of":
            part = at.get(heads[heads[head]])
            if part and (part.kind in ("number", "pronoun") or part.word in PARTITIVES):
                part.types = tuple(dict.fromkeys(counted.types + part.types))
                part.plural = part.word not in ("one", "each", "neither", "either")
                part.chain.sort = counted.chain.sort


def _settle(chain: Chain) -> Draft:
    """Give a chain's names and pronouns its types, and return the mention that names it best."""
    members = sorted(chain.members, key=lambda member: member.head)
    sort = "person" if chain.gender else chain.sort
    agreeing = [name for m in members if m.types[:1] == (sort,) for name in m.types]
    types = tuple(dict.fromkeys([sort, *agreeing])) if sort else ()
    for member in members:
        if member.kind in ("name", "pronoun") or not member.types:
            member.types = types or member.types
    return max(members, key=lambda m: (KIND_RANKS[m.kind], m.core_stop - m.core_first))
