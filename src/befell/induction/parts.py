"""Further places where a schema's actors are found, which its extractor looks in too.

A tuple needs both arguments and a verb. "The bomb went off" and "the kidnapping of the mayor" have
neither, but their one argument is the same actor. A thing is known there by its nouns. People go by
many, so theirs are the slots whose fillers resemble their own, or corefer with them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from befell.induction.casting import Cast
from befell.induction.clauses import Flags, Floats, Ints, Longs, Text, distinct
from befell.induction.facts import KINDS, Facts, Kind
from befell.induction.relations import are_kin
from befell.induction.slots import Slots
from befell.induction.words import LIGHT_VERBS
from befell.records.schemas import Actor, Part

LEAST_DOCUMENTS = 3
LEAST_SHARE = 0.015  # of the schema's articles
LEAST_LIFT = 1.2
LEAST_OWN = 0.1  # the share of the corpus's articles with a part that are the schema's
DOUBT = 2  # other articles that every part is taken to be in
LEAST_AFFINITY = 0.4
SAME_ROLE = 0.25  # the affinity that comes of being a subject, or an object, as the actor is
KINSHIP = 0.5  # and of being that of a like verb
STATED = 10  # and of being in one of its relations
SMOOTHING = 15  # fillers, drawn from anyone in the articles, that are added to an actor's own
ROUNDS = 2  # in each, the slots found so far stand for the actor
LEAST_FITTING = 0.2  # the share of a slot's fillers that are an actor's, for all to be
LEAST_VARIETY = 0.3  # the share of those whose noun is seen only once
MOST_PARTS = 60
HAPPENINGS = ("activity", "effect")  # types too wide to know a thing by
DIRECT = ("subject", "object")


class Claim(NamedTuple):
    """An actor's claim to a slot."""

    strength: float
    actor: int
    slot: int
    needs: tuple[str, ...]
    rows: Longs  # the participants that it takes in the schema's articles
    overall: int  # the number of the corpus's articles in which it takes any


class Scene:
    """The participants of a schema's articles."""

    def __init__(self, text: Text, facts: Facts, slots: Slots, documents: Longs) -> None:
        self._text, self.facts, self.slots = text, facts, slots
        rows = facts.participants_of(documents)
        self._rows = rows[slots.usable[rows]]
        self._slot = slots.of(self._rows)
        self._share = len(documents) / len(text.keys)
        self._least = max(LEAST_DOCUMENTS, LEAST_SHARE * len(documents))

    def claim_by_nouns(self, number: int, actor: Actor, own: Longs) -> Iterator[Claim]:
        """A thing's slots. Where it is of an open class, such as buildings, some take any noun."""
        text, participants = self._text, self._text.participants
        types = [each for each in actor.types if each not in KINDS and each not in HAPPENINGS]
        usual = own[text.among({"", *actor.types})[participants.type[own]]] if actor.types else own
        nouns = {text.strings[each] for each in participants.word[usual].tolist()} & {*actor.words}
        is_noun, is_type = text.among(nouns), text.among(types)

        def fitting(rows: Longs | Ints) -> Flags:
            return np.asarray(is_noun[participants.word[rows]] | is_type[participants.type[rows]])

        needs = (*(f"<{each}>" for each in types), *sorted(nouns))
        held = set(self.slots.of(own).tolist())
        for slot in self._common(fitting(self._rows))[0].tolist():
            rows, everywhere = self._rows[self._slot == slot], self.slots.fillers(slot)
            share = fitting(rows).mean() + (slot in held)
            free = bool(types) and share >= LEAST_FITTING and self._is_open(slot, rows)
            if not free:
                rows, everywhere = rows[fitting(rows)], everywhere[fitting(everywhere)]
            seen, overall = (len(distinct(self.slots.document[r])) for r in (rows, everywhere))
            if self._is_typical(seen, overall):
                yield Claim(share, number, slot, () if free else needs, rows, overall)

    def _is_open(self, slot: int, rows: Longs) -> bool:
        """Whether things of many names are a verb's subject or object."""
        verb, role = self.slots.words(slot)
        counts = np.unique(self._text.participants.word[rows], return_counts=True)[1]
        varied = (counts == 1).sum() >= max(LEAST_VARIETY * len(rows), LEAST_DOCUMENTS)
        people = (self.facts.kinds[rows] == Kind.AGENT).mean() >= 0.5
        return bool(varied and not people and role in DIRECT and verb not in LIGHT_VERBS)

    def claim_by_likeness(
        self, actor: int, kind: Kind, own: Longs, profile: Longs
    ) -> Iterator[Claim]:
        """The slots of an actor's relations, of like verbs, and with fillers like its profile."""
        alike = self.facts.kinds[self._rows] == kind
        common, seen = self._common(alike)
        overall = self.slots.articles(common, kind)
        affinities = self._affinities(alike, common, profile)
        held = [self.slots.words(each) for each in distinct(self.slots.of(own)).tolist()]
        columns = (each.tolist() for each in (common, seen, overall, affinities))
        for slot, here, anywhere, affinity in zip(*columns, strict=True):
            verb, role = self.slots.words(slot)
            if verb in LIGHT_VERBS or role == "modifier" or not self._is_typical(here, anywhere, 1):
                continue
            verbs = {other for other, its in held if its == role and role in DIRECT}
            kin = any(are_kin(verb, other, "VERB") for other in verbs - LIGHT_VERBS)
            stated = (verb, role) in held
            strength = affinity + SAME_ROLE * bool(verbs) + KINSHIP * kin + STATED * stated
            if strength >= LEAST_AFFINITY and (kin or stated or self._is_typical(here, anywhere)):
                rows = self._rows[alike & (self._slot == slot)]
                yield Claim(strength, actor, slot, (), rows, anywhere)

    def _affinities(self, alike: Flags, common: Longs, profile: Longs) -> Floats:
        """For each slot, its words' mean log-likelihood ratio, plus twice its rate of coreference.

        The ratio sets an actor's words against those of all the participants of its kind.
        """
        participants, size = self._text.participants, len(self._text.strings)
        rows = np.concatenate([self._rows[alike], profile])
        views = np.where(participants.named[rows], participants.type[rows] + size, 0)
        view = np.unique(np.where(views, views, participants.word[rows]), return_inverse=True)[1]
        theirs, its = np.split(view, [alike.sum()])
        chance = np.bincount(theirs)[theirs] / len(theirs)
        known = np.bincount(its, minlength=len(view))[theirs]
        ratios = np.log((known / chance + SMOOTHING) / (len(profile) + SMOOTHING))
        documents = self.slots.document[rows].astype(np.int64)
        entities = (documents << 32) + participants.cluster[rows]
        cut = len(theirs)
        met, same = (np.isin(each[:cut], each[cut:]) for each in (documents, entities))
        listed = np.isin(self._slot[alike], common)
        places = np.searchsorted(common, self._slot[alike][listed])
        total, ratio, meetings, equal = (
            np.bincount(places, each[listed], len(common))
            for each in (np.ones(cut), ratios, met, same)
        )
        return np.asarray(ratio / (total + 2) + 2 * equal / (meetings + 3))

    def confidence(self, claim: Claim) -> float:
        """The share of the corpus's articles with a claim that are the schema's, beyond chance."""
        share = len(distinct(self.slots.document[claim.rows])) / (claim.overall + DOUBT)
        return round(max(share - self._share, 0) / (1 - self._share), 2)

    def _common(self, chosen: Flags) -> tuple[Longs, Longs]:
        """The slots that the chosen participants fill in enough articles, and in how many."""
        size = len(self._text.keys)
        stated = distinct(self._slot[chosen] * size + self.slots.document[self._rows[chosen]])
        slots, counts = np.unique(stated // size, return_counts=True)
        return slots[counts >= self._least], counts[counts >= self._least]

    def _is_typical(self, seen: int, overall: int, lift: float = LEAST_LIFT) -> bool:
        """Whether enough of the articles that have something are the schema's."""
        return seen >= max(lift * self._share * overall, LEAST_OWN * (overall + DOUBT))


def find_parts(scene: Scene, cast: Cast, actors: Sequence[Actor]) -> tuple[Actor, ...]:
    """The actors with their parts. They come in the order of their first slots in the cast."""
    facts, slots = scene.facts, scene.slots
    fillers = [facts.arguments[each.facts, side] for each in cast.tuples for side in (0, 1)]
    kinds = [kind for each in cast.tuples for kind in each.kinds]
    things: list[Claim] = []
    known: dict[int, tuple[Kind, Longs]] = {}
    for number, member in enumerate(dict.fromkeys(cast.actors)):
        own = np.concatenate(
            [r for r, of in zip(fillers, cast.actors, strict=True) if of == member]
        )
        if actors[number].words:
            things += scene.claim_by_nouns(number, actors[number], own)
        else:
            known[number] = kinds[cast.actors.index(member)], own
    claims = [*_strongest(things), *_claim_in_rounds(scene, known)]
    claims.sort(key=lambda each: (-(len(each.rows) ** 2) / each.overall, each.slot, each.actor))
    del claims[MOST_PARTS:]
    parts: list[list[Part]] = [[] for _ in actors]
    for each in claims:
        parts[each.actor].append(Part(*slots.words(each.slot), scene.confidence(each), each.needs))
    return tuple(a._replace(parts=tuple(own)) for a, own in zip(actors, parts, strict=True))


def _claim_in_rounds(scene: Scene, known: dict[int, tuple[Kind, Longs]]) -> Iterator[Claim]:
    """Actors of one kind compete for slots, each starting from the fillers of its relations."""
    for kind in sorted({kind for kind, _ in known.values()}):
        own = {actor: rows for actor, (of, rows) in known.items() if of == kind}
        held: dict[int, Claim] = {}
        for _ in range(ROUNDS):
            offers: list[Claim] = []
            for actor, rows in own.items():
                won = [each.rows for each in held.values() if each.actor == actor]
                profile = distinct(np.concatenate([rows, *won]))
                offers += scene.claim_by_likeness(actor, kind, rows, profile)
            held = {each.slot: each for each in _strongest(offers)} | held
        yield from held.values()


def _strongest(claims: list[Claim]) -> list[Claim]:
    return list({each.slot: each for each in sorted(claims, key=lambda c: c.strength)}.values())
