"""How far the parties of two event mentions agree."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from befell.language.coreference.names import name_key
from befell.linking.terms import (
    DIGIT,
    Floats,
    Indices,
    Vocabulary,
    dot_rows,
    find_terms,
    make_bags,
    number_values,
    spread,
    weigh,
)
from befell.records.incidents import PLACE, TIME, EventMention

TOLLS = ("Victim", "Target")  # roles whose numbers change from report to report
LEAST_LIKENESS = 0.25  # of two names of one party


class Roles:
    """The parties of some mentions, as bags of terms: a slot for each role of each mention."""

    def __init__(self, mentions: Sequence[EventMention], vocabulary: Vocabulary) -> None:
        parties = [party for mention in mentions for party in mention.parties]
        owners = np.repeat(np.arange(len(mentions)), [len(m.parties) for m in mentions])
        roles = number_values([party.role for party in parties])
        self._width = roles.max(initial=0) + 1
        self._slots, slot = np.unique(owners * self._width + roles, return_inverse=True)
        self._firsts = np.searchsorted(self._slots, np.arange(len(mentions) + 1) * self._width)
        self.filled = np.diff(self._firsts)

        terms = find_terms([name_key(p.name) if p.named else p.name for p in parties])
        named = np.array([party.named for party in parties], np.bool_)
        # "Iraq" and "Mosul" don't clash, so places and times are compared once resolved.
        actor = np.array([party.role not in (PLACE, TIME) for party in parties], np.bool_)
        names = (named[terms.texts] | vocabulary.names(terms)) & actor[terms.texts]
        figures = (terms.shapes == DIGIT) & actor[terms.texts]
        self._words, self._names, self._figures = (
            weigh(make_bags(slot[terms.texts[kept]], terms.ids[kept], len(self._slots)), vocabulary)
            for kept in (slice(None), names, figures)
        )
        self._shares = self._names.power(2)  # each row sums to 1
        self.bags = weigh(make_bags(owners[terms.texts], terms.ids, len(mentions)), vocabulary)
        self._named = np.bincount(slot, named & actor) > 0
        self._counts = np.bincount(slot, [party.count or 0 for party in parties])
        self._steady = np.bincount(slot, [party.role in TOLLS for party in parties]) == 0
        self._minor = np.bincount(slot, [party.role == "" for party in parties]) > 0

    def compare(self, a: Indices, b: Indices) -> dict[str, Floats]:
        """For pairs of mentions, how the roles that both fill agree."""
        pair, ours = spread(self._firsts[a], self._firsts[a + 1])
        wanted = b[pair] * self._width + self._slots[ours] % self._width
        theirs = np.minimum(np.searchsorted(self._slots, wanted), len(self._slots) - 1)
        both = (self._slots[theirs] == wanted) & ~self._minor[ours]
        pair, ours, theirs = pair[both], ours[both], theirs[both]

        def likeness(bags: csr_array) -> Floats:
            """Not a number where either slot is empty."""
            filled = np.diff(bags.indptr) > 0
            return np.where(filled[ours] & filled[theirs], dot_rows(bags, ours, theirs), np.nan)

        words, names, figures = map(likeness, (self._words, self._names, self._figures))
        counted = (self._counts[ours] > 0) & (self._counts[theirs] > 0)
        equal = self._counts[ours] == self._counts[theirs]
        tallies = {
            "roles_alike": np.nan_to_num(words),
            "roles_unlike": words == 0,
            "names_alike": np.nan_to_num(names),
            "names_unlike": names < LEAST_LIKENESS,
            "clashes": (names < LEAST_LIKENESS) & self._named[ours] & self._named[theirs],
            "counts_alike": counted & equal,
            "counts_unlike": counted & ~equal & self._steady[ours],
            "figures_alike": figures > 0.9,
            "figures_unlike": (figures < 0.9) & self._steady[ours],
        }
        return {
            name: np.minimum(np.bincount(pair, values, len(a)), 2, dtype=np.float32)
            for name, values in tallies.items()
        }

    def strangeness(self, mentions: Indices, rows: Indices, told: csr_array) -> Floats:
        """How much of a name of each mention's is missing from a row of `told`, at the most."""
        pair, slots = spread(self._firsts[mentions], self._firsts[mentions + 1])
        named = np.diff(self._names.indptr)[slots] > 0
        pair, slots = pair[named], slots[named]
        missing = np.zeros(len(mentions), np.float32)
        np.maximum.at(missing, pair, 1 - dot_rows(self._shares, slots, rows[pair], told))
        return missing
