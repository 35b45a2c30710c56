"""From the scorer's logits to events."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from befell.errors import InputError
from befell.records.parses import Matrix
from befell.records.templates import Fill, Layers, Match, Template, Weights
from befell.templates.answers import plain_words
from befell.templates.autoslog import Concepts
from befell.templates.frames import find_frames
from befell.templates.matching import has_type
from befell.templates.scorer.cascade import Scores, run_cascade
from befell.templates.scorer.features import Reading, read
from befell.templates.scorer.pairs import MOST_WORDS, Word, occurrences, pair_examples
from befell.templates.scorer.spans import span_choices, span_examples
from befell.templates.scorer.weights import unpack
from befell.templates.values import slot_value

LABEL = "scorer"  # the pattern of a filler that no concept node extracted
# Least probabilities. F1 is best where they are about half of it, and keys leave answers out.
RELEVANT = 0.28
CATEGORY = 0.3
FILLER = 0.16
ONLY_FILLER = 0.08  # lower, as the words that could fill such a slot share its probability
FOUNDER = 0.35  # of a filler, for it to found another event
SAME_EVENT = 0.5
SHARED = 0.7  # of a filler's being in an event besides its likeliest
MIX = 2.5  # the weight of an event's own fillers in its categories, against the document's
OCCURRENCE_WEIGHT = 0.15  # in the choice of a span, against its fit


class Choice(NamedTuple):
    """A filler, with the word and the token that it came from."""

    fill: Fill
    word: Word
    token: int


class Scorer:
    """A template's learned scorer. Raises `InputError` if it needs a slot that has gone."""

    def __init__(self, template: Template, weights: Weights) -> None:
        self._questions, self._networks = unpack(weights)
        self._concepts = Concepts(template)
        self._slots = {slot.name: slot for slot in template.slots}
        categories = {(slot.name, value) for slot in template.slots for value in slot.values}
        lost = [name for name in self._questions.slots if name not in self._slots]
        lost += [" = ".join(pair) for pair in self._questions.categories if pair not in categories]
        if lost:
            raise InputError(
                f"The scorer of {template.name} fills {lost[0]}, which the template no longer has. "
                "Put it back, or run `befell learn` again."
            )

    def matches(self, layers: Layers) -> list[Match]:
        """A match for each event, with all its fillers; none if the document is not relevant."""
        if not layers.parse.words:
            return []
        reading = read(layers, find_frames(layers), self._concepts)
        [scores] = run_cascade(
            [reading], lambda stage, parts: [self._networks[stage].logits(parts[0])]
        )
        return self.decide(layers, reading, scores)

    def decide(self, layers: Layers, reading: Reading, scores: Scores) -> list[Match]:
        """The events that a document's scores amount to."""
        if (relevance := float(expit(scores.document[0]))) < RELEVANT:
            return []
        choices = [
            choice
            for column in range(len(self._questions.slots))
            for choice in self._choices(layers, reading, scores, column)
        ]
        choices.sort(key=lambda choice: -choice.fill.confidence)
        events = [
            [*self._categories(reading, scores, group), *(choice.fill for choice in group)]
            for group in self._groups(reading, scores, choices)
        ]
        events += self._unclaimed(reading, scores, events)
        spans = [min(((f.start, f.end) for f in fills), default=(0, 0)) for fills in events]
        return [
            Match(LABEL, "", *span, relevance, tuple(fills))
            for span, fills in zip(spans, events, strict=True)
        ]

    def _groups(
        self, reading: Reading, scores: Scores, choices: list[Choice]
    ) -> list[list[Choice]]:
        """Fillers by event. They come surest first, and one that fits no event may found one."""
        words = [choice.word for choice in choices[:MOST_WORDS]]
        same = np.ones((len(choices), len(choices)), np.float32)
        logits = self._networks["pair"].logits(pair_examples(reading, scores, words))[:, 0]
        upper = np.triu_indices(len(words), 1)
        same[upper] = same[upper[::-1]] = expit(logits)
        sureness = np.array([choice.fill.confidence for choice in choices])

        def affinities(number: int) -> Matrix:
            return np.array([np.average(same[number, c], weights=sureness[c]) for c in cores])

        cores: list[list[int]] = []
        for number, choice in enumerate(choices):
            if self._slots[choice.fill.slot].fill != "string" or sureness[number] < FOUNDER:
                continue
            if cores and (fits := affinities(number)).max() >= SAME_EVENT:
                cores[int(fits.argmax())].append(number)
            else:
                cores.append([number])
        if len(cores) < 2:
            return [choices]
        groups: list[list[Choice]] = [[] for _ in cores]
        for number, choice in enumerate(choices):
            fits = affinities(number)
            home = next((n for n, core in enumerate(cores) if number in core), fits.argmax())
            for event in np.union1d(np.flatnonzero(fits >= SHARED), [home]):
                groups[event].append(choice)
        return groups

    def _categories(self, reading: Reading, scores: Scores, group: list[Choice]) -> Iterator[Fill]:
        """An event's set fills, by the document's logits and its own fillers'."""
        categories = self._questions.categories
        logits = scores.document[1 : 1 + len(categories)].copy()
        if group:
            own = scores.words[[choice.word.bag for choice in group], len(self._questions.slots) :]
            logits += MIX * np.average(own, axis=0, weights=[c.fill.confidence for c in group])
        sentences = sorted({reading.parse.sentence_of[choice.token] for choice in group})
        for _, numbers in itertools.groupby(range(len(categories)), lambda n: categories[n][0]):
            yield self._category(reading, scores, max(numbers, key=logits.__getitem__), sentences)

    def _category(self, reading: Reading, scores: Scores, number: int, among: list[int]) -> Fill:
        """A set fill. It cites the sentence that speaks most for it, of these if there are any."""
        logits = scores.sentences[:, 1 + number]
        tokens = reading.parse.sentences[max(among or range(len(logits)), key=logits.__getitem__)]
        name, value = self._questions.categories[number]
        span = reading.parse.span(tokens.start, tokens.stop)
        chance = float(expit(scores.document[1 + number]))
        return Fill(name, **span, value=value, pattern=LABEL, confidence=chance)

    def _unclaimed(
        self, reading: Reading, scores: Scores, events: list[list[Fill]]
    ) -> list[list[Fill]]:
        """An event for each likely category of a key slot that no group of fillers took."""
        taken = {(fill.slot, fill.value) for fills in events for fill in fills}
        return [
            [self._category(reading, scores, number, [])]
            for number, category in enumerate(self._questions.categories)
            if self._slots[category[0]].key
            and category not in taken
            and expit(scores.document[1 + number]) >= CATEGORY
        ]

    def _choices(
        self, layers: Layers, reading: Reading, scores: Scores, column: int
    ) -> Iterator[Choice]:
        """One slot's fillers, the surest first, with one for each entity."""
        slot = self._slots[self._questions.slots[column]]
        chances = expit(scores.words[:, column]) * expit(scores.document[0])
        likely = np.flatnonzero(chances >= (FILLER if slot.repeated else ONLY_FILLER)).tolist()
        taken: set[object] = set()
        for bag in sorted(likely, key=lambda bag: -chances[bag]):
            if choice := self._choice(layers, reading, scores, Word(column, bag), chances[bag]):
                mention = reading.entities.at.get(choice.token)
                words = plain_words(choice.fill.text)
                marks = {words, mention.cluster if mention else words}
                if taken.isdisjoint(marks):
                    yield choice
                taken |= marks | {words[:n] for n in range(2, len(words))}

    def _choice(
        self, layers: Layers, reading: Reading, scores: Scores, word: Word, chance: float
    ) -> Choice | None:
        """A word's best span, among those of its best occurrences."""
        parse, slot = reading.parse, self._slots[self._questions.slots[word.slot]]
        logits = occurrences(reading, scores, word)
        choices = [(slot.name, t, span) for t in logits for span in span_choices(parse, t)]
        fits = self._networks["span"].logits(span_examples(parse, choices))[:, 0]
        totals = OCCURRENCE_WEIGHT * np.array([logits[t] for _, t, _ in choices]) + log_expit(fits)
        _, token, tokens = choices[totals.argmax()]
        span = parse.span(tokens.start, tokens.stop)
        start, end = span["start"], span["end"]
        value = None if slot.fill == "string" else slot_value(slot, parse.text, start, end, layers)
        if (slot.fill != "string" and not value) or (
            slot.types and not has_type(layers, slot, start, end)
        ):
            return None
        nodes = (reading.concepts.get((t, slot.name)) for t in (token, *logits))
        pattern = next((node.label for node in nodes if node), LABEL)
        fill = Fill(slot.name, **span, value=value, pattern=pattern, confidence=float(chance))
        return Choice(fill, word, token)
