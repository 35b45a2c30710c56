"""From the scorer's logits to events."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from befell.errors import InputError
from befell.records.layers import Layers
from befell.records.parses import Matrix
from befell.records.templates import Fill, Match, Template, Weights
from befell.templates.autoslog import Concepts
from befell.templates.frames import find_frames
from befell.templates.scorer.cascade import Scores, run_cascade
from befell.templates.scorer.choices import LABEL
from befell.templates.scorer.drafts import Drafts, make_drafts
from befell.templates.scorer.features import Reading, read
from befell.templates.scorer.weights import unpack

# Least probabilities. F1 is best where they are about half of it, and keys leave answers out.
EVENT = 0.2  # less by as much as its fillers are surer than they need be
MEMBER = 0.16  # of a filler's being in this event
ONLY_MEMBER = 0.05  # lower, as the words that could fill such a slot share its probability
FILLER = 0.22  # of its being in any, for it to go to the likeliest


class Scorer:
    """A template's learned scorer. Raises `InputError` if it needs a slot that has gone."""

    def __init__(self, template: Template, weights: Weights) -> None:
        self._template = template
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
        networks = self._networks
        reading = read(layers, find_frames(layers), self._concepts)
        [scores] = run_cascade([reading], lambda stage, parts: [networks[stage].logits(parts[0])])
        drafts = make_drafts(self._template, self._questions, reading, scores, networks)
        events = expit(networks["event"].logits(drafts.events)[:, 0])
        members = expit(networks["member"].logits(drafts.members))
        members = members.reshape(len(events), len(drafts.choices))
        return list(self._decide(reading, scores, drafts, events, members))

    def _decide(
        self, reading: Reading, scores: Scores, drafts: Drafts, events: Matrix, members: Matrix
    ) -> Iterator[Match]:
        """The drafts that are expected to add to F1, given their chances and their members'."""
        choices = drafts.choices
        sureness = np.array([choice.fill.confidence for choice in choices])
        repeated = np.array([self._slots[choice.fill.slot].repeated for choice in choices], bool)
        kept = np.flatnonzero(events + (members - MEMBER).clip(0) @ repeated > EVENT)
        for number in kept:
            shares = members[number] / members[kept].max(axis=0)
            chances = sureness * shares
            taken = members[number] >= np.where(repeated, MEMBER, ONLY_MEMBER)
            taken |= (shares == 1) & (sureness >= FILLER)
            group = np.flatnonzero(taken).tolist()
            among = sorted({reading.parse.sentence_of[choices[n].token] for n in group})
            categories = drafts.drafts[number].categories
            fills = [self._category(reading, scores, category, among) for category in categories]
            fills += [choices[n].fill._replace(confidence=float(chances[n])) for n in group]
            if fills:
                span = min((fill.start, fill.end) for fill in fills)
                yield Match(LABEL, "", *span, float(events[number]), tuple(fills))

    def _category(self, reading: Reading, scores: Scores, number: int, among: list[int]) -> Fill:
        """A set fill. It cites the sentence that speaks most for it, of these if there are any."""
        logits = scores.sentences[:, 1 + number]
        tokens = reading.parse.sentences[max(among or range(len(logits)), key=logits.__getitem__)]
        name, value = self._questions.categories[number]
        span = reading.parse.span(tokens.start, tokens.stop)
        chance = float(expit(scores.document[1 + number]))
        return Fill(name, **span, value=value, pattern=LABEL, confidence=chance)
