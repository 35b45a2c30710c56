"""More events than a document has, for the last two networks to judge.

Sure fillers that go together are the core of a draft, and a likely category that no core took is a
draft with none. Any filler may then turn out to be a member of any draft.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from befell.records.parses import Matrix
from befell.records.templates import Template
from befell.templates.scorer.cascade import FLOOR, Questions, Scores, scaled
from befell.templates.scorer.choices import Choice, choose_fillers, echoes
from befell.templates.scorer.features import Reading
from befell.templates.scorer.network import Examples, Network, make_examples
from befell.templates.scorer.pairs import pair_examples

# Least probabilities.
CATEGORY = 0.15
FOUNDER = 0.3  # of a filler, for it to be in a core
SAME_EVENT = 0.5
MIX = 2.5  # the weight of a core's fillers in its categories, against the document's


class Draft(NamedTuple):
    """An event that the document may have."""

    core: list[int]  # among the choices
    categories: list[int]  # one for each set fill
    keys: list[int]  # those of key slots
    margin: float  # of their logits over the next best
    agreement: Matrix  # of each choice's own categories with them, as a logit of at most 0
    fits: Matrix  # each choice's chance of sharing an event with the core, if it is right


class Drafts(NamedTuple):
    """A document's drafts. `members` has a row for each draft and choice, a draft at a time."""

    choices: list[Choice]
    drafts: list[Draft]
    events: Examples
    members: Examples


def make_drafts(
    template: Template,
    questions: Questions,
    reading: Reading,
    scores: Scores,
    networks: Mapping[str, Network],
) -> Drafts:
    """The drafts, by the `span` and `pair` networks. There is at least one."""
    board = _Board(template, questions, reading, scores, networks)
    drafts = board.drafts()
    events = np.array([board.event_numbers(draft, drafts) for draft in drafts])
    own = board.own_numbers()
    members = [
        np.hstack([np.tile(event, (len(own), 1)), own, board.member_numbers(draft, drafts)])
        for draft, event in zip(drafts, events, strict=True)
    ]
    rows = (
        [f"{choice.word.slot} {name}" for name in (draft.keys, reading.parse.lowers[choice.token])]
        for draft in drafts
        for choice in board.choices
    )
    return Drafts(
        board.choices,
        drafts,
        make_examples([()] * len(drafts), events),
        make_examples(rows, np.vstack(members)),
    )


def _odds(chances: Matrix) -> Matrix:
    return scaled(logit(chances.clip(0, 1)))


def _greatest(values: Matrix, among: NDArray[np.bool_]) -> Matrix:
    """For each row of flags, the greatest of the values that it flags, or 0."""
    greatest: Matrix = (values * among).max(axis=1, initial=0)
    return greatest


class _Board:
    """A document's choices as arrays."""

    def __init__(
        self,
        template: Template,
        questions: Questions,
        reading: Reading,
        scores: Scores,
        networks: Mapping[str, Network],
    ) -> None:
        named = {slot.name: slot for slot in template.slots}
        slots = [named[name] for name in questions.slots]
        self.reading, self.document = reading, scores.document
        self.choices = choose_fillers(reading, scores, slots, networks["span"])
        words = [choice.word for choice in self.choices]
        self.slots, self.bags = np.array(words, np.intp).reshape(-1, 2).T
        self.indicators = np.eye(len(slots), dtype=np.float32)[self.slots]
        self.strings = [n for n, word in enumerate(words) if slots[word.slot].fill == "string"]
        self.sureness = np.array([choice.fill.confidence for choice in self.choices], np.float32)
        self.logits = scores.words[self.bags, self.slots]
        self.leanings = scores.words[self.bags, len(slots) :]
        self.priors = scores.document[1 : 1 + len(questions.categories)]
        self.sets: dict[str, list[int]] = {}
        for number, (name, _) in enumerate(questions.categories):
            self.sets.setdefault(name, []).append(number)
        self.key_sets = [numbers for name, numbers in self.sets.items() if named[name].key]
        self.same = np.ones((len(words), len(words)), np.float32)
        upper = np.triu_indices(len(words), 1)
        pairs = networks["pair"].logits(pair_examples(reading, scores, words))[:, 0]
        self.same[upper] = self.same[upper[::-1]] = expit(pairs)

    def mean(self, values: Matrix, core: list[int]) -> Matrix:
        """Over a core's rows, the surest counting most; 0 if it has none."""
        mean: Matrix = self.sureness[core] @ values[core] / (self.sureness[core].sum() or 1)
        return mean

    def drafts(self) -> list[Draft]:
        """Fillers come surest first, and one that fits no core founds one."""
        cores: list[list[int]] = []
        for number in [n for n in self.strings if self.sureness[n] >= FOUNDER] or self.strings[:1]:
            fits = [self.mean(self.same[number], core) for core in cores]
            if max(fits, default=0) >= SAME_EVENT:
                cores[np.argmax(fits)].append(number)
            else:
                cores.append([number])
        drafts = [self.draft(core) for core in cores or [[]]]
        taken = {number for draft in drafts for number in draft.keys}
        return drafts + [
            self.draft([], number)
            for numbers in self.key_sets
            for number in numbers
            if number not in taken and expit(self.priors[number]) >= CATEGORY
        ]

    def draft(self, core: list[int], given: int = -1) -> Draft:
        logits = self.priors + MIX * self.mean(self.leanings, core)
        categories = [
            given if given in numbers else numbers[logits[numbers].argmax()]
            for numbers in self.sets.values()
        ]
        keys, margin, agreement = [], -FLOOR, np.zeros_like(self.sureness)
        for numbers in self.key_sets:
            [key] = set(numbers).intersection(categories)
            keys.append(key)
            margin = min([margin, *(logits[key] - logits[n] for n in numbers if n != key)])
            agreement += self.leanings[:, key] - self.leanings[:, numbers].max(axis=1)
        fits = self.mean(self.same, core) if core else expit(agreement)
        return Draft(core, categories, keys, margin, agreement, fits)

    def event_numbers(self, draft: Draft, drafts: list[Draft]) -> Matrix:
        """How sure a draft is, and how it stands to the others."""
        core, weight = draft.core, self.sureness[draft.core].sum()
        others = [other for other in drafts if other.core and other is not draft]
        alike = [other for other in others if other.keys == draft.keys]
        heavier = sum(self.sureness[other.core].sum() > weight for other in alike)
        links = [
            max((self.mean(o.fits, core) for o in some), default=0) for some in (others, alike)
        ]
        logits = [
            *self.document[[0, -1]],
            self.priors[draft.keys].sum(),
            draft.margin / 2,
            self.leanings[core][:, draft.keys].max(initial=FLOOR / 2),
        ]
        place = next(number for number, other in enumerate(drafts) if other is draft)
        return np.hstack(
            [
                scaled(np.array(logits)),
                _odds(self.sureness[core].max(initial=0, keepdims=True)),
                [not core, place == 0, bool(alike)],
                np.log1p([place, len(others), heavier, weight]),
                2 * np.array(links),
                2 * _greatest(self.sureness[core], self.indicators[core].T > 0),
                [number in draft.keys for number in range(len(self.priors))],
            ]
        )

    def own_numbers(self) -> Matrix:
        """For each choice, what holds in any draft."""
        sureness = _odds(self.sureness)
        rivals = (self.bags[:, None] == self.bags) & (self.slots[:, None] != self.slots)
        best = np.array([max(choice.occurrences.values()) for choice in self.choices])
        return np.column_stack(
            [
                2 * self.indicators,
                2 * sureness,
                self.indicators * sureness[:, None],
                scaled(np.array([choice.fit for choice in self.choices])),
                scaled(self.document[1 + len(self.priors) + self.slots]),
                self.mean(self.same, self.strings),
                _greatest(self.sureness, rivals),
                [len(choice.occurrences) / 2 for choice in self.choices],
                self.logits - best,
                2 * echoes(self.reading, self.choices),
            ]
        )

    def member_numbers(self, draft: Draft, drafts: list[Draft]) -> Matrix:
        """For each choice, how well it fits a draft, beside other drafts and other choices."""
        numbers = np.arange(len(self.choices))
        apart, inside = numbers[:, None] != numbers, np.isin(numbers, draft.core)
        weights = self.sureness * inside * apart
        # A core's own fillers are compared with the rest of it.
        rest = weights.sum(axis=1)
        fits = np.divide((self.same * weights).sum(axis=1), rest, draft.fits.copy(), where=rest > 0)
        elsewhere = [other.fits for other in drafts if other.core and other is not draft]
        claims, peers = self.sureness * draft.fits, (self.slots[:, None] == self.slots) & apart
        return np.column_stack(
            [
                2 * _odds(fits),
                self.indicators * _odds(fits)[:, None],
                inside,
                _greatest(self.same, inside & apart),
                np.max([np.zeros_like(fits), *elsewhere], axis=0),
                2 * (draft.fits - np.max([other.fits for other in drafts], axis=0)),
                2 * scaled(draft.agreement),
                2 * _greatest(claims, peers),
                np.log1p(peers @ claims),
                np.log1p((peers & (claims > claims[:, None])).sum(axis=1)),
            ]
        )
