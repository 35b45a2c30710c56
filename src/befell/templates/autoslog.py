"""AutoSlog (Riloff, 1993), and AutoSlog-TS (1996), which needs only documents' relevance."""

import bisect
import dataclasses
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from befell.records.clauses import Participant, Predication
from befell.records.parses import Parse
from befell.records.templates import Pattern, Slot, Template, Voice
from befell.templates.answers import Located
from befell.templates.checks import compile_pattern
from befell.templates.clause_matching import ClauseIndex, bind
from befell.templates.frames import Frames
from befell.templates.syntax import ClausePattern, write_clause, write_words

# The lecture's linguistic patterns, by enabling voice and semantic role. Passives are normalised,
# so "<subject> passive-verb" extracts an object.
SHAPES = {
    ("passive", "object"): "subject-passive-verb",
    ("active", "subject"): "subject-active-verb",
    ("verb-infinitive", "subject"): "subject-verb-infinitive",
    ("copula", "subject"): "subject-auxiliary-noun",
    ("participle", "object"): "passive-verb-dobj",
    ("active", "object"): "active-verb-dobj",
    ("infinitive", "object"): "infinitive-dobj",
    ("verb-infinitive", "object"): "verb-infinitive-dobj",
    ("gerund", "object"): "gerund-dobj",
    ("copula", "complement"): "noun-auxiliary-dobj",
}
# The other two, "noun prep <np>" and "active-verb prep <np>", and that one's passive.
PREPOSITIONAL = {"noun": "noun-prep", "active": "active-verb-prep", "passive": "passive-verb-prep"}
TYPE_SHARE = 0.05  # of a slot's answers, for a semantic type to be among its constraints
AGREEMENT = 0.8  # of a concept's answers, for them to give it a constraint or a constant
FEW_ANSWERS = 200  # below which a concept may rest on one document
MOST_RANKED = 150  # concepts that AutoSlog-TS offers for review


class Shape(NamedTuple):
    """A linguistic pattern with its trigger word: a concept node that has no slot yet."""

    trigger: str
    voice: Voice
    role: str

    def concept(self, slot: str, types: Sequence[str], word: str) -> Pattern:
        """The node that fills a slot. `word` is the trigger as it was written."""
        constraint = "|".join(f"<{name}>" for name in types)
        term = f"{{{slot}:{constraint}}}" if constraint else f"{{{slot}}}"
        if self.voice == "copula":
            other = "complement" if self.role == "subject" else "subject"
            terms = {self.role: term, other: write_words([self.trigger])}
            clause = f"{terms['subject']} be {terms['complement']}"
        else:
            clause = write_clause([self.trigger], {self.role: term}, noun=self.voice == "noun")
        shape = SHAPES.get((self.voice, self.role))
        name = f"{shape}-{word}" if shape else f"{PREPOSITIONAL[self.voice]}-{word}-{self.role}"
        return Pattern(
            clause, name=f"{slot}-{name}".lower().replace(" ", "-"), enabled_by=self.voice
        )


class Lesson(NamedTuple):
    """A training document."""

    parse: Parse
    frames: Frames
    answers: list[Located]
    categories: list[dict[str, str]]  # by event


def last_token(parse: Parse, participant: Participant) -> int:
    """The token at which a participant ends, which is its head or the end of its name."""
    return bisect.bisect_left(parse.ends, participant.end)


def shapes(frames: Frames, text: str) -> Iterator[tuple[Shape, str, Participant]]:
    """Each participant's linguistic pattern, with its trigger as written."""
    for clause in frames.predications:
        for participant in clause.participants:
            shape = None if clause.negated else _shape(frames, clause, participant)
            if shape and write_words([shape.trigger]):
                written = text[clause.start : clause.end].lower()
                yield shape, shape.trigger if shape.voice == "copula" else written, participant


def _shape(frames: Frames, clause: Predication, participant: Participant) -> Shape | None:
    role = "time" if participant.temporal else participant.role
    if clause.form == "copula":
        other = {"subject": "complement", "complement": "subject"}.get(role)
        nouns = (p.word for p in clause.participants if p.role == other and not p.named)
        return Shape(noun, "copula", role) if (noun := next(nouns, "")) else None
    if clause.form == "noun":
        return Shape(clause.word, "noun", {"object": "of"}.get(role, role))
    for voice in (frames.voices.get(clause.start), clause.form):
        if voice and (voice, role) in SHAPES:
            return Shape(clause.verb, voice, role)
    return Shape(clause.verb, clause.form, "by" if role == "subject" else role)


class Concepts:
    """A template's concept nodes, ready to be matched."""

    def __init__(self, template: Template) -> None:
        self._nodes = template.concepts
        self._index: ClauseIndex[int] = ClauseIndex()
        for number, node in enumerate(self._nodes):
            if isinstance(compiled := compile_pattern(node, template), ClausePattern):
                self._index.add(compiled, number, {})

    def hits(self, frames: Frames) -> Iterator[tuple[Pattern, str, Participant]]:
        """Each node that extracts something, with the slot and the participant."""
        for clause in frames.predications:
            for rule in self._index.rules(clause):
                node = self._nodes[rule.owner]
                if frames.enables(node.enabled_by, clause):
                    yield from ((node, slot, p) for slot, p in bind(rule, clause) or ())


def autoslog(template: Template, lessons: Sequence[Lesson], *, least: float) -> list[Pattern]:
    """The concept nodes that extract the answers, best first.

    A node's confidence is its smoothed precision over documents; those below `least` are pruned.
    """
    proposed = _propose(template, lessons)
    concepts = Concepts(dataclasses.replace(template, concepts=tuple(proposed)))
    tried: Counter[str] = Counter()
    right: dict[str, list[dict[str, str]]] = defaultdict(list)  # the categories of each success
    for lesson in lessons:
        events = {(found.slot, found.head): found.event for found in reversed(lesson.answers)}
        outcomes: dict[str, int | None] = {}
        for node, slot, participant in concepts.hits(lesson.frames):
            if outcomes.get(node.name) is None:
                outcomes[node.name] = events.get((slot, last_token(lesson.parse, participant)))
        tried.update(outcomes.keys())
        for name, event in outcomes.items():
            if event is not None:
                right[name].append(lesson.categories[event])
    support = 1 if sum(len(lesson.categories) for lesson in lessons) < FEW_ANSWERS else 3
    keys = [slot.name for slot in template.slots if slot.key or slot.required]
    kept = [
        dataclasses.replace(
            node, confidence=round(confidence, 2), constants=_constants(right[node.name], keys)
        )
        for node in proposed
        if len(right[node.name]) >= support
        and (confidence := len(right[node.name]) / (tried[node.name] + 1)) >= least
    ]
    return sorted(kept, key=lambda n: (-n.confidence * math.log(len(right[n.name]) + 1), n.name))


def _constants(successes: list[dict[str, str]], slots: list[str]) -> dict[str, str]:
    counts = Counter((slot, found[slot]) for found in successes for slot in slots if slot in found)
    return dict(pair for pair, count in counts.items() if count >= AGREEMENT * len(successes))


def _propose(template: Template, lessons: Sequence[Lesson]) -> list[Pattern]:
    """A node for each linguistic pattern in which an answer occurs."""
    examples: dict[tuple[str, Shape], list[tuple[str, Participant]]] = defaultdict(list)
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for lesson in lessons:
        slots: dict[int, set[str]] = defaultdict(set)
        for found in lesson.answers:
            slots[found.head].add(found.slot)
        for shape, word, participant in shapes(lesson.frames, lesson.parse.text) if slots else ():
            for slot in slots.get(last_token(lesson.parse, participant), ()):
                examples[slot, shape].append((word, participant))
                kinds[slot].update(participant.types[:1])
    classes = {
        slot.name: slot.types
        or sorted(
            t for t, n in kinds[slot.name].items() if n >= TYPE_SHARE * kinds[slot.name].total()
        )
        for slot in template.slots
    }
    nodes = {}
    for (slot, shape), seen in sorted(examples.items()):
        fitting = sum(not set(classes[slot]).isdisjoint(p.types) for _, p in seen)
        types = classes[slot] if fitting >= AGREEMENT * len(seen) else ()
        node = shape.concept(slot, types, _commonest([word for word, _ in seen]))
        nodes[node.name] = node
    return list(nodes.values())


def _commonest(words: Sequence[str]) -> str:
    return Counter(sorted(words)).most_common(1)[0][0]


def autoslog_ts(
    template: Template, documents: Sequence[tuple[str, Frames]], relevant: Sequence[bool]
) -> Template:
    """The template with the nodes that best mark relevant texts, ranked by relevance rate × log F.

    Riloff has a person give each node its slot. Here it goes to the first slot whose `types` fit
    what it extracts, or else to a new one, named for the type, that the user can rename.
    """
    everywhere: Counter[Shape] = Counter()
    in_relevant: Counter[Shape] = Counter()
    examples: dict[Shape, list[tuple[str, str]]] = defaultdict(list)
    for (text, frames), is_relevant in zip(documents, relevant, strict=True):
        found = [hit for hit in shapes(frames, text) if hit[2].types and not hit[2].temporal]
        everywhere.update({shape for shape, _, _ in found})
        if is_relevant:
            in_relevant.update({shape for shape, _, _ in found})
            for shape, word, participant in found:
                examples[shape].append((word, participant.types[0]))
    rates = {shape: count / (everywhere[shape] + 1) for shape, count in in_relevant.items()}
    # Riloff's threshold of a half is for corpora that are half relevant.
    base = sum(relevant) / len(relevant)
    good = [s for s in rates if in_relevant[s] > 1 and rates[s] >= base + (1 - base) / 3]
    good.sort(key=lambda shape: (-rates[shape] * math.log2(in_relevant[shape]), shape))
    slots = {slot.name: slot for slot in template.slots}
    nodes = []
    for shape in good[:MOST_RANKED]:
        word, kind = map(_commonest, zip(*examples[shape], strict=True))
        slot = next((s for s in slots.values() if kind in s.types), None)
        slot = slot or slots.setdefault(kind, Slot(kind, types=(kind,), repeated=True))
        node = shape.concept(slot.name, [kind], word)
        nodes.append(dataclasses.replace(node, confidence=round(rates[shape], 2)))
    return dataclasses.replace(
        template, slots=tuple(slots.values()), concepts=tuple(nodes), scorer=None
    )
