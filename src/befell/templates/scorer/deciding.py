"""From the scorer's logits to matches, which are grouped into events like any pattern's."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from befell.errors import InputError
from befell.records.templates import Fill, Layers, Match, Slot, Template, Weights
from befell.templates.answers import plain_words
from befell.templates.autoslog import Concepts
from befell.templates.frames import find_frames
from befell.templates.matching import has_type
from befell.templates.scorer.cascade import Scores, run_cascade
from befell.templates.scorer.features import Reading, read
from befell.templates.scorer.spans import span_choices, span_examples
from befell.templates.scorer.weights import unpack
from befell.templates.values import slot_value

LABEL = "scorer"  # the pattern of a filler that no concept node extracted
RELEVANT = 0.45
ANOTHER_EVENT = 0.45
REPEATED_FILLER = 0.3
ONLY_FILLER = 0.15  # lower, as the words that could fill such a slot share its probability
MOST_OCCURRENCES = 4  # of a word, among which its span is chosen


class Choice(NamedTuple):
    """A filler, with the bag and the token that it came from."""

    fill: Fill
    bag: int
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
        """A match for each event, and for each filler; none if the document is not relevant."""
        if not layers.parse.words:
            return []
        reading = read(layers, find_frames(layers), self._concepts)
        [scores] = run_cascade(
            [reading],
            self._questions,
            lambda stage, parts: [self._networks[stage].logits(parts[0])],
        )
        return self.decide(layers, reading, scores)

    def decide(self, layers: Layers, reading: Reading, scores: Scores) -> list[Match]:
        """The matches that a document's scores amount to."""
        if (relevance := float(expit(scores.document[0]))) < RELEVANT:
            return []
        events, shared = self._categories(reading, scores)
        matches = [
            Match(LABEL, "", fill.start, fill.end, min(relevance, fill.confidence), (fill, *shared))
            for fill in events.values()
        ] or [Match(LABEL, "", 0, 0, relevance, tuple(shared))]
        for column, name in enumerate(self._questions.slots):
            slot = self._slots[name]
            for fill, bag, _ in self._choices(layers, reading, scores, column):
                own = scores.words[bag, len(self._questions.slots) :]
                homes = sorted(events, key=own.__getitem__)
                # A date or place may serve several events; a participant goes to its likeliest.
                for home in (homes if slot.fill in ("date", "place") else homes[-1:]) or [-1]:
                    match = matches[list(events).index(home) if events else 0]
                    fills = (fill, events[home]) if events else (fill,)
                    matches.append(match._replace(start=fill.start, end=fill.end, fills=fills))
        return matches

    def _categories(self, reading: Reading, scores: Scores) -> tuple[dict[int, Fill], list[Fill]]:
        """By category, the fills of the first key slot, each an event; and the other set fills.

        Each cites the sentence that speaks most for it.
        """
        ranked: dict[str, dict[int, Fill]] = {}
        chances = expit(scores.document[1 : 1 + len(self._questions.categories)])
        for number in np.argsort(-chances, kind="stable").tolist():
            name, value = self._questions.categories[number]
            slot, chance = self._slots[name], float(chances[number])
            if name not in ranked or ((slot.key or slot.repeated) and chance >= ANOTHER_EVENT):
                tokens = reading.parse.sentences[scores.sentences[:, 1 + number].argmax()]
                span = reading.parse.span(tokens.start, tokens.stop)
                fill = Fill(name, **span, value=value, pattern=LABEL, confidence=chance)
                ranked.setdefault(name, {})[number] = fill
        events = ranked.pop(next((name for name in ranked if self._slots[name].key), ""), {})
        return events, [fill for fills in ranked.values() for fill in fills.values()]

    def _choices(
        self, layers: Layers, reading: Reading, scores: Scores, column: int
    ) -> Iterator[Choice]:
        """One slot's fillers, the surest first, with one for each entity."""
        slot = self._slots[self._questions.slots[column]]
        chances = expit(scores.words[:, column])
        least = REPEATED_FILLER if slot.repeated or slot.key else ONLY_FILLER
        taken: set[object] = set()
        for bag in sorted(np.flatnonzero(chances >= least).tolist(), key=lambda b: -chances[b]):
            if choice := self._choice(layers, reading, scores, slot, bag):
                mention = reading.entities.at.get(choice.token)
                words = plain_words(choice.fill.text)
                marks = {words, mention.cluster if mention else words}
                if taken.isdisjoint(marks):
                    yield choice
                taken |= marks | {words[:n] for n in range(2, len(words))}

    def _choice(
        self, layers: Layers, reading: Reading, scores: Scores, slot: Slot, bag: int
    ) -> Choice | None:
        """A word's best span, among those of its best occurrences."""
        parse, column = reading.parse, self._questions.slots.index(slot.name)
        first = int(reading.words.sizes[:bag].sum())
        logits = scores.occurrences[first : first + reading.words.sizes[bag], column]
        best = np.argsort(-logits, kind="stable")[:MOST_OCCURRENCES]
        weights = {reading.candidates[first + row]: logits[row] for row in best}
        choices = [(slot.name, t, span) for t in weights for span in span_choices(parse, t)]
        fits = self._networks["span"].logits(span_examples(parse, choices))[:, 0]
        totals = [
            0.3 * weights[t] - np.logaddexp(0, -fit)
            for (_, t, _), fit in zip(choices, fits, strict=True)
        ]
        _, token, tokens = choices[int(np.argmax(totals))]
        span = parse.span(tokens.start, tokens.stop)
        start, end, value = span["start"], span["end"], None
        if slot.fill != "string" and not (
            value := slot_value(slot, parse.text, start, end, layers)
        ):
            return None
        if slot.types and not has_type(layers, slot, start, end):
            return None
        nodes = (reading.concepts.get((t, slot.name)) for t in (token, *weights))
        pattern = next((node.label for node in nodes if node), LABEL)
        chance = float(expit(scores.words[bag, column]))
        return Choice(
            Fill(slot.name, **span, value=value, pattern=pattern, confidence=chance), bag, token
        )
