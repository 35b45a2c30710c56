"""Mentions of entities, and the chains that they form."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

MentionKind = Literal["name", "noun", "pronoun", "number"]


class Mention(NamedTuple):
    """A noun phrase. Positions are tokens of the parse."""

    first: int  # the phrase with its determiners and premodifiers
    stop: int
    head: int  # its syntactic head
    core_first: int  # the whole name without titles, or else the head word
    core_stop: int
    kind: MentionKind
    word: str  # the normalised head: a name as written, a noun's lemma, a pronoun in lower case
    types: tuple[str, ...]  # among the paper's 29 semantic types, the likeliest first
    cluster: int  # its chain, numbered from 0 in each document


@dataclass(frozen=True, slots=True)
class Entities:
    """A document's mentions, in text order."""

    mentions: list[Mention]
    at: dict[int, Mention]  # by head token
    best: list[Mention]  # by cluster: the mention that names it best
