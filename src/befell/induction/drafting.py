"""A schema's chosen tuples in words, with what its articles say of their arguments."""

from collections import Counter

import numpy as np

from befell.induction.clauses import Ints, Longs, Text
from befell.induction.composition import Draft, Fillers, lateness
from befell.induction.facts import Facts, Kind
from befell.induction.relations import Candidate, are_kin
from befell.induction.words import LIGHT_VERBS
from befell.records.schemas import Citation


def first_mentions(text: Text, facts: Facts, stating: list[Longs], ranking: Longs) -> Ints:
    """For each group of facts and each of the ranked articles, where one starts first, or -1."""
    unseen = np.iinfo(np.int32).max
    firsts = np.full((len(stating), len(ranking)), unseen, np.int32)
    order = np.argsort(ranking)
    for starts, rows in zip(firsts, stating, strict=True):
        places = order[np.searchsorted(ranking[order], facts.document[rows])]
        np.minimum.at(starts, places, text.clauses.start[facts.clause[rows]])
    return np.where(firsts == unseen, -1, firsts)


def cite(text: Text, starts: Ints, ranking: Longs) -> Citation | None:
    """A row of `first_mentions` in the best ranked article that has it."""
    stated = np.flatnonzero(starts >= 0)
    if not len(stated):
        return None
    return Citation(int(text.keys[ranking[stated[0]]]), int(starts[stated[0]]))


def draft_tuples(
    text: Text, facts: Facts, tuples: list[Candidate], others: list[Candidate], ranking: Longs
) -> list[Draft]:
    """The tuples in words. `others` are the articles' further tuples, which may give synonyms."""
    firsts = first_mentions(text, facts, [each.facts for each in tuples], ranking)
    follows = ((firsts[:, None] >= 0) & (firsts[:, None] < firsts[None])).sum(axis=2)
    wording = Wording(text, facts, tuples, ranking)
    verbs = {each.frame.verb for each in tuples}
    spare = [each for each in others if each.frame.verb not in verbs | LIGHT_VERBS]
    return [
        Draft(
            each.frame,
            (wording.fillers(each, 0), wording.fillers(each, 1)),
            int((starts >= 0).sum()),
            each.confidence,
            position,
            (() if each.side else wording.views(each, 0), wording.views(each, 1)),
            tuple(other.frame.verb for other in spare if _is_synonym(each, other)),
            cite(text, starts, ranking),
        )
        for each, starts, position in zip(tuples, firsts, lateness(follows), strict=True)
    ]


def _is_synonym(one: Candidate, other: Candidate) -> bool:
    """Whether two tuples differ only in verbs of which one is a way of doing the other."""
    alike = (one.frame[1:], one.kinds, one.heads) == (other.frame[1:], other.kinds, other.heads)
    return alike and are_kin(one.frame.verb, other.frame.verb, "VERB")


class Wording:
    """The words that a schema's articles use for the arguments of its tuples."""

    def __init__(self, text: Text, facts: Facts, tuples: list[Candidate], documents: Longs) -> None:
        self._text, self._facts = text, facts
        participants = text.participants
        arguments = np.concatenate([facts.arguments[each.facts] for each in tuples])
        self._words = np.unique(participants.word[arguments])
        rows = facts.participants_of(documents)
        rows = rows[(facts.kinds[rows] == Kind.AGENT) & ~participants.named[rows]]
        self._nouns: dict[tuple[int, int], set[int]] = {}
        for entity, word in zip(
            self._entities(rows), participants.word[rows].tolist(), strict=True
        ):
            self._nouns.setdefault(entity, set()).add(word)

    def _entities(self, rows: Longs | Ints) -> list[tuple[int, int]]:
        participants = self._text.participants
        holders = self._text.clauses.document[participants.clause[rows]]
        return list(zip(holders.tolist(), participants.cluster[rows].tolist(), strict=True))

    def views(self, chosen: Candidate, side: int) -> tuple[str, ...]:
        """The heads and types that an argument has. People are one kind unless they are anchors."""
        facts, participants, strings = self._facts, self._text.participants, self._text.strings
        rows = facts.arguments[chosen.facts, side]
        anyone = side != chosen.side and chosen.kinds[side] != Kind.THING
        typed = facts.typed[rows] | anyone
        types = {f"<{strings[each]}>" for each in participants.type[rows[typed]].tolist()}
        return tuple(sorted(types | {strings[each] for each in participants.word[rows[~typed]]}))

    def fillers(self, chosen: Candidate, side: int) -> Fillers:
        """What fills one side of a tuple."""
        facts, participants, strings = self._facts, self._text.participants, self._text.strings
        rows = facts.arguments[chosen.facts, side]
        columns = (participants.word[rows], participants.type[rows], participants.named[rows])
        lists = (facts.story[chosen.facts].tolist(), *(each.tolist() for each in columns))
        seen = sorted(set(zip(*lists, strict=True)))
        types = Counter(strings[kind] for _, _, kind, _ in seen)
        # A name of another type than the rest is usually a name that was misread.
        usual = Counter(kind for _, word, kind, named in seen if named).most_common(1)
        slot = 2 * facts.frame[chosen.facts[0]] + side
        attested = facts.attested.indices[slice(*facts.attested.indptr[slot : slot + 2])]
        return Fillers(
            chosen.kinds[side],
            types,
            Counter(strings[word] for _, word, _, named in seen if word and not named),
            Counter(strings[w] for _, w, kind, named in seen if named and kind == usual[0][0]),
            frozenset(strings[w] for w in np.intersect1d(attested, self._words, True).tolist()),
            Counter(
                strings[word]
                for entity in set(self._entities(rows))
                for word in self._nouns.get(entity, ())
                if word
            ),
        )
