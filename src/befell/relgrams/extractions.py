"""Normalised binary extractions, and the views of them that are counted (section 3.1)."""

from collections.abc import Iterator
from typing import NamedTuple

from befell.records.clauses import Participant, Predication

MOST_TYPES = 2  # of one argument: later ones are rare senses
MOST_SUBJECTS = 4  # of one clause, as each is joined with every other argument
DIRECT = frozenset({"object", "complement", "extent"})


class Extraction(NamedTuple):
    """Two participants and the stemmed relation between them."""

    arg1: Participant
    rel: str  # "kill", "be convict of", "claim responsibility for", "not be suburb of"
    arg2: Participant


def extract(predication: Predication) -> Iterator[Extraction]:
    """A predication's extractions, in the text's own voice. An event noun has none."""
    _, _, _, verb, _, form, negated, participants, _ = predication
    if len(participants) < 2 or form == "noun":
        return
    negation = "not " if negated else ""
    for arg1, rel, arg2 in (_passive if form == "passive" else _active)(verb, participants):
        yield Extraction(arg1, negation + rel, arg2)


def views(participant: Participant, text: str) -> list[str]:
    """The ways to write an argument: its head, or its pronoun, and then its semantic types."""
    word = participant.word or text[participant.start : participant.end].lower()
    return [word, *[f"<{name}>" for name in participant.types[:MOST_TYPES]]]


def _active(verb: str, participants: tuple[Participant, ...]) -> Iterator[Extraction]:
    subjects = [each for each in participants if each.role == "subject"][:MOST_SUBJECTS]
    direct = next((each for each in participants if each.role in DIRECT), None)
    for other in participants:
        role = other.role
        if role == "subject":
            continue
        firsts = subjects
        if direct is None or role == direct.role:
            rel = verb + _marker(role)
        elif direct.role == "object" and (role == "complement" or _is_someone(direct)):
            # "sentenced him to death" tells what befell him, as "was sentenced to death" does.
            firsts, rel = [direct], f"be {verb}{_marker(role)}"
        elif role in DIRECT or _is_someone(direct) or "number" in direct.types:
            continue
        else:
            rel = f"{verb} {direct.word}{_marker(role)}"
        for first in firsts:
            yield Extraction(first, rel, other)


def _passive(verb: str, participants: tuple[Participant, ...]) -> Iterator[Extraction]:
    surface = "recipient" if any(each.role == "recipient" for each in participants) else "object"
    firsts = [each for each in participants if each.role == surface][:MOST_SUBJECTS]
    for other in participants:
        if other.role != surface:
            for first in firsts:
                yield Extraction(first, f"be {verb}{_marker(other.role)}", other)


def _is_someone(participant: Participant) -> bool:
    """Whether this is an entity in its own right, and no part of a relation's wording."""
    return participant.named or not participant.word or participant.types[:1] == ("person",)


def _marker(role: str) -> str:
    """The preposition that a role adds to a relation."""
    if role in DIRECT:
        return ""
    return " " + {"subject": "by", "recipient": "to", "time": "on"}.get(role, role)
