"""Mentions while they are being linked."""

from dataclasses import dataclass, field

from befell.records.entities import MentionKind


@dataclass(slots=True, eq=False)
class Chain:
    """Mentions of one entity, and what they show of it."""

    members: list["Draft"]
    sort: str  # its likeliest semantic type, or ""
    gender: str  # "male", "female" or ""


@dataclass(slots=True, eq=False)
class Draft:
    """A `Mention` to be, with what the sieves ask of it."""

    first: int
    stop: int
    head: int
    core_first: int
    core_stop: int
    kind: MentionKind
    word: str
    types: tuple[str, ...]
    plural: bool
    titles: tuple[str, ...] = ()  # common nouns that describe a name: "president", "company"
    chain: Chain = field(init=False)

    def start_chain(self, gender: str) -> "Draft":
        """Put it in a chain of its own."""
        self.chain = Chain([self], self.types[0] if self.types else "", gender)
        return self


def link(antecedent: Draft, mention: Draft) -> None:
    """Merge two chains. Where they disagree, the antecedent's is believed."""
    kept, lost = antecedent.chain, mention.chain
    if kept is lost:
        return
    sort, gender = kept.sort or lost.sort, kept.gender or lost.gender
    if len(kept.members) < len(lost.members):
        kept, lost = lost, kept
    kept.sort, kept.gender = sort, gender
    kept.members += lost.members
    for member in lost.members:
        member.chain = kept


def genders_agree(one: Chain, other: Chain) -> bool:
    """Whether nothing shows one to be male and the other female."""
    return one.gender == other.gender or not one.gender or not other.gender
