"""Every binary tuple of a corpus, with passives folded onto the active."""

import enum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from befell.induction.clauses import Flags, Ints, Longs, Text, bounds, incidence, ranges
from befell.induction.stories import Stories, find_stories
from befell.induction.words import ANYONE, ANYTHING, EMPTY_VERBS, PREPOSITIONS
from befell.records.schemas import Frame


class Kind(enum.IntEnum):
    """The coarsest classes of argument. An actor is of one only."""

    THING = 0
    AGENT = 1
    PLACE = 2
    TIME = 3
    QUANTITY = 4


KINDS = {
    **dict.fromkeys(("person", "executive", "leader"), Kind.AGENT),
    **dict.fromkeys(("organization", "business", "group"), Kind.AGENT),
    "location": Kind.PLACE,
    "time_unit": Kind.TIME,
    **dict.fromkeys(("number", "amount"), Kind.QUANTITY),
}


class Facts(NamedTuple):
    """Tuples in the order of their clauses. A pair of columns is arg1's and then arg2's.

    An anchor is a frame with the view of one argument: its head or, for a name, its type.
    """

    edges: Longs  # where each document's facts start
    document: Ints
    story: Ints
    clause: Ints
    frame: Ints
    arguments: Ints  # rows of the participants; -1 for a passive's missing agent
    anchors: Ints  # 0 where the argument is missing or vague
    frames: list[Frame]
    anchor_stories: Ints  # the number with each anchor
    kinds: NDArray[np.int8]  # of the participants
    typed: Flags  # whether a participant is known by its type rather than its head
    attested: sparse.csr_array  # whether a word, the column, fills a side of a frame
    stories: Stories
    participant_edges: Longs

    def participants_of(self, documents: Longs) -> Longs:
        """The rows of these documents' participants."""
        return ranges(self.participant_edges[documents], self.participant_edges[documents + 1])


def find_facts(text: Text) -> Facts:
    """The tuples of all the clauses that have a verb of some substance."""
    participants, size = text.participants, len(text.strings)
    kinds = np.array([KINDS.get(each, Kind.THING) for each in text.strings], np.int8)
    kinds = kinds[participants.type]
    typed = participants.named | text.among(ANYONE | {""})[participants.word]
    typed |= text.among({"number"})[participants.type]
    first, second, noun = _arguments(text, typed | (kinds == Kind.AGENT))
    clause = participants.clause[second]
    frame, frames = _number_rows(
        text.clauses.verb[clause],
        np.where(first < 0, text.number("subject"), participants.role[first]),
        participants.role[second],
        noun,
    )
    arguments = np.stack([first, second], axis=1)
    views = np.where(typed, participants.type + size, participants.word)
    views[(views == size) | (~typed & text.among(ANYTHING)[participants.word])] = 0
    views[text.wordless()[participants.word] & (participants.word > 0)] = 0
    views = np.where(arguments < 0, 0, views[arguments])
    sides = np.stack([2 * frame, 2 * frame + 1], axis=1).astype(np.int64)
    present = views > 0
    distinct, numbers = np.unique(sides[present] * 2 * size + views[present], return_inverse=True)
    anchors = np.zeros(arguments.shape, np.int32)
    anchors[present] = numbers + 1
    document = text.clauses.document[clause]
    stories = find_stories(text)
    story = stories.firsts[document]
    holders = np.broadcast_to(story[:, None], anchors.shape)[present]
    occurs = incidence(anchors[present], holders, (len(distinct) + 1, len(text.keys)))
    words = participants.word[arguments[present]]
    return Facts(
        bounds(document, len(text.keys)),
        document,
        story,
        clause,
        frame,
        arguments,
        anchors,
        [Frame._make(map(text.strings.__getitem__, each)) for each in frames.tolist()],
        np.diff(occurs.indptr).astype(np.int32),
        kinds,
        typed,
        incidence(sides[present], words, (2 * len(frames), size)),
        stories,
        bounds(text.clauses.document[participants.clause], len(text.keys)),
    )


def _arguments(text: Text, someone: Flags) -> tuple[Ints, Ints, Ints]:
    """Each tuple's two participants, and any noun inside its relation.

    Where a verb has an object, a further argument tells what befell that object ("be sentence to")
    unless the object is a mere thing that somebody acted with ("claim responsibility for").
    """
    clauses, participants = text.clauses, text.participants
    clause = participants.clause

    def in_role(*roles: str) -> Flags:
        return text.among(roles)[participants.role]

    def first_of(flags: Flags) -> Ints:
        """For each participant, the first in its clause that is flagged, or -1."""
        rows = np.flatnonzero(flags)
        owners, firsts = np.unique(clause[rows], return_index=True)
        found = np.full(len(clauses.verb), -1, np.int32)
        found[owners] = rows[firsts]
        return found[clause]

    direct = in_role("object")
    subject, target = first_of(in_role("subject")), first_of(direct)
    oblique = in_role("complement", "extent", *PREPOSITIONS)
    befell = oblique & (target >= 0)
    embedded = befell & (subject >= 0) & ~someone[target] & ~in_role("complement")
    first = np.where(befell & ~embedded, target, subject)
    verbal = ~clauses.noun & ~text.among(EMPTY_VERBS)[clauses.verb]
    measured = embedded & text.among({"number", "amount"})[participants.type[target]]
    direct &= first_of(in_role("complement")) < 0  # "called the law" is half a statement
    cluster = np.where(in_role("complement", "as"), -1, participants.cluster)
    reflexive = (first >= 0) & (cluster >= 0) & (cluster == cluster[first])
    oblique &= (first >= 0) & ~measured
    second = np.flatnonzero(verbal[clause] & (direct | oblique) & ~reflexive)
    noun = np.where(embedded, participants.word[target], 0)
    return first[second], second.astype(np.int32), noun[second]


def _number_rows(*columns: Ints) -> tuple[Ints, Ints]:
    """Each row's number among the distinct rows, and those rows."""
    codes = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        ranks = np.cumsum(np.bincount(column) > 0)
        codes = codes * (ranks.max(initial=0) + 1) + ranks[column]
    _, firsts, numbers = np.unique(codes, return_index=True, return_inverse=True)
    return numbers.astype(np.int32), np.stack([column[firsts] for column in columns], axis=1)
