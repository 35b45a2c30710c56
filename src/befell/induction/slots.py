"""A corpus's participants by their slots. A slot is one role of one verb."""

import numpy as np

from befell.induction.clauses import Ints, Longs, Text
from befell.induction.cues import ROLES
from befell.induction.facts import Facts, Kind
from befell.induction.words import EMPTY_VERBS


class Slots:
    """Which slot each participant fills, and who else fills it."""

    def __init__(self, text: Text, facts: Facts) -> None:
        participants = text.participants
        self._text, self._kinds = text, facts.kinds
        self.document: Ints = text.clauses.document[participants.clause]
        self.usable = text.among(ROLES | {"modifier"})[participants.role] & (participants.word > 0)
        self.usable &= ~text.among(EMPTY_VERBS)[text.clauses.verb][participants.clause]
        rows = np.flatnonzero(self.usable).astype(np.int32)
        codes = self.of(rows) * len(Kind) + facts.kinds[rows]
        order = np.argsort(codes, kind="stable")
        self._rows, codes = rows[order], codes[order]
        opens = np.diff(codes, prepend=-1) != 0
        self._codes, self._edges = codes[opens], np.append(np.flatnonzero(opens), len(codes))
        fresh = opens | (np.diff(self.document[self._rows], prepend=-1) != 0)
        self._articles = np.add.reduceat(fresh, self._edges[:-1], dtype=np.int32)

    def of(self, rows: Ints | Longs) -> Longs:
        """The numbers of these participants' slots."""
        text = self._text
        verbs = text.clauses.verb[text.participants.clause[rows]].astype(np.int64)
        return np.asarray(verbs * len(text.strings) + text.participants.role[rows], np.int64)

    def words(self, slot: int) -> tuple[str, str]:
        """A slot's verb and role."""
        verb, role = divmod(slot, len(self._text.strings))
        return self._text.strings[verb], self._text.strings[role]

    def fillers(self, slot: int) -> Ints:
        """The usable participants in a slot."""
        bounds = np.searchsorted(self._codes, [slot * len(Kind), (slot + 1) * len(Kind)])
        return self._rows[slice(*self._edges[bounds])]

    def articles(self, slots: Longs, kind: Kind) -> Ints:
        """For each slot, the number of articles that fill it with this kind. There must be one."""
        return np.asarray(self._articles[np.searchsorted(self._codes, slots * len(Kind) + kind)])
