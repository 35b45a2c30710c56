"""The one matcher: every pattern of many templates against one document."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from befell.language.spans import tokens_overlapping
from befell.records.clauses import Participant, Predication
from befell.records.entities import Mention
from befell.records.layers import Layers
from befell.records.parses import Parse
from befell.records.templates import Fill, Match, Pattern, Slot, Template
from befell.templates.checks import compile_pattern
from befell.templates.clause_matching import ClauseIndex, Rule, bind
from befell.templates.confidence import event_confidence, is_witness
from befell.templates.frames import Frames, find_frames
from befell.templates.regex_matching import RegexPattern
from befell.templates.syntax import ClausePattern, semantic_type
from befell.templates.token_matching import TokenPattern, Tokens
from befell.templates.values import slot_value

FORMS = (None, "active", "passive", "copula", "noun")


class Entry(NamedTuple):
    """A pattern, with what its matches need of its template."""

    template: int
    label: str
    pattern: Pattern
    slots: Mapping[str, Slot]


def mention_span(parse: Parse, mention: Mention) -> tuple[int, int]:
    """The characters of a name without its titles, or else of the whole noun phrase."""
    first = mention.core_first if mention.kind == "name" else mention.first
    return parse.starts[first], parse.ends[mention.stop - 1]


class Passage:
    """A document as the matcher reads it: its whole analysis, or else its predications alone."""

    def __init__(self, text: str, source: Layers | Sequence[Predication]) -> None:
        self.text = text
        self._source = source
        self.layers = None if isinstance(source, Sequence) else source

    @cached_property
    def predications(self) -> Sequence[Predication]:
        """Its clauses."""
        return self._source if isinstance(self._source, Sequence) else self._source.predications

    @cached_property
    def _namers(self) -> dict[int, Participant]:
        """By cluster, the longest name among the participants, or else the first noun phrase."""
        best: dict[int, Participant] = {}
        for predication in self.predications:
            for p in predication.participants:
                held = best.get(p.cluster)
                better = held is None or (p.named, p.named * len(p.word)) > (
                    held.named,
                    held.named * len(held.word),
                )
                # A pronoun has its antecedent's word, which its own text lacks.
                if better and p.word[:3].lower() in self.text[p.start : p.end].lower():
                    best[p.cluster] = p
        return best

    def best_span(self, cluster: int, start: int, end: int) -> tuple[int, int]:
        """The characters that best name the entity which is mentioned at these."""
        if cluster < 0:
            return start, end
        if self.layers:
            return mention_span(self.layers.parse, self.layers.entities.best[cluster])
        namer = self._namers.get(cluster)
        return (namer.start, namer.end) if namer else (start, end)

    def fill(self, entry: Entry, slot: Slot, cluster: int, start: int, end: int) -> Fill | None:
        """The filler at these characters, unless the slot needs a value that they don't have."""
        if slot.fill in ("string", "place"):
            start, end = self.best_span(cluster, start, end)
        value = None
        if slot.fill != "string" and not (
            value := slot_value(slot, self.text, start, end, self.layers)
        ):
            return None
        text = self.text[start:end]
        return Fill(slot.name, text, start, end, value, entry.label, entry.pattern.confidence)

    def match(self, entry: Entry, verb: str, start: int, end: int, fills: list[Fill]) -> Match:
        """A match with these fillers, and with its pattern's constants, which cite the trigger."""
        confidence = entry.pattern.confidence
        fills += [
            Fill(slot, self.text[start:end], start, end, value, entry.label, confidence)
            for slot, value in entry.pattern.constants.items()
        ]
        return Match(entry.label, verb, start, end, confidence, tuple(fills))


class Matcher:
    """The patterns of any number of templates. Raises `InputError` if one has a mistake."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._templates = templates
        # By template: the witnesses, and then the patterns that only fill slots.
        self._clauses: dict[int, tuple[ClauseIndex[Entry], ClauseIndex[Entry]]] = {}
        self._tokens: list[tuple[TokenPattern, Entry]] = []
        self._regexes: list[tuple[RegexPattern, Entry]] = []
        self._needs_frames = False
        for number, template in enumerate(templates):
            self._add(number, template)

    def _add(self, number: int, template: Template) -> None:
        slots = {slot.name: slot for slot in template.slots}
        types = {
            slot.name: [*map(semantic_type, slot.types), *["time_unit"] * (slot.fill == "date")]
            for slot in template.slots
        }
        # With a scorer, the concepts are its evidence and fill nothing by themselves.
        concepts = template.concepts if template.scorer is None else ()
        for pattern in template.patterns + concepts:
            entry = Entry(number, pattern.label, pattern, slots)
            compiled = compile_pattern(pattern, template)
            if isinstance(compiled, ClausePattern):
                indexes = self._clauses.setdefault(number, (ClauseIndex(), ClauseIndex()))
                indexes[not is_witness(template, pattern.confidence)].add(compiled, entry, types)
                self._needs_frames |= compiled.nominal or pattern.enabled_by not in FORMS
            elif isinstance(compiled, TokenPattern):
                self._tokens.append((compiled, entry))
            else:
                self._regexes.append((compiled, entry))

    def find(self, passage: Passage, fits: Mapping[int, float]) -> dict[int, list[Match]]:
        """The matches of the templates whose context it fits, by their number.

        Token patterns need the whole analysis.
        """
        found: dict[int, list[Match]] = {}
        for entry, match in self._triple_matches(passage):
            if entry.template in fits:
                found.setdefault(entry.template, []).append(match)
        if not self._clauses:
            return found
        if self._needs_frames and passage.layers:
            frames = find_frames(passage.layers)
        else:
            frames = Frames(passage.predications, {})
        for number in self._clauses.keys() & fits.keys():
            template, (witnesses, others) = self._templates[number], self._clauses[number]
            matches = [*found.get(number, ()), *_clause_matches(passage, frames, witnesses)]
            if not matches:
                continue
            if event_confidence(template, matches, fits[number]) >= template.min_confidence:
                matches += _clause_matches(passage, frames, others)
            found[number] = matches
        return found

    def _triple_matches(self, passage: Passage) -> Iterator[tuple[Entry, Match]]:
        spans = [
            (entry, None, start, end)
            for regex, entry in self._regexes
            for start, end in regex.find(passage.text)
        ]
        for entry, mention, start, end in (*spans, *self._token_spans(passage)):
            fills = []
            if slot := entry.slots.get(entry.pattern.slot):
                cluster = mention.cluster if mention else -1
                fill = passage.fill(entry, slot, cluster, start, end)
                if not fill or (slot.types and not has_type(passage.layers, slot, start, end)):
                    continue
                fills.append(fill)
            yield entry, passage.match(entry, "", start, end, fills)

    def _token_spans(self, passage: Passage) -> Iterator[tuple[Entry, Mention | None, int, int]]:
        """Each filler's characters, and its mention if it is exactly one."""
        if not (self._tokens and passage.layers):
            return
        tokens = Tokens(passage.layers)
        starts, ends = tokens.parse.starts, tokens.parse.ends
        for pattern, entry in self._tokens:
            for found in pattern.find(tokens):
                mentions = tokens.mentions.get(found.start, ()) if entry.pattern.slot else ()
                mention = next((m for m in mentions if m.stop == found.stop), None)
                yield entry, mention, starts[found.start], ends[found.stop - 1]


def _clause_matches(passage: Passage, frames: Frames, index: ClauseIndex[Entry]) -> Iterator[Match]:
    verbs, clauses = index.verbs, frames.predications
    for clause in clauses if index.nouns else [c for c in clauses if c.verb in verbs]:
        for rule in index.rules(clause):
            if frames.enables(rule.owner.pattern.enabled_by, clause) and (
                match := _clause_match(passage, rule, clause)
            ):
                yield match


def _clause_match(passage: Passage, rule: Rule[Entry], clause: Predication) -> Match | None:
    if (binding := bind(rule, clause)) is None:
        return None
    entry = rule.owner
    fills = [
        fill
        for name, p in binding
        if (fill := passage.fill(entry, entry.slots[name], *_referent(passage, clause, p)))
    ]
    if binding and not fills:
        return None
    return passage.match(entry, clause.verb, clause.start, clause.end, fills)


def _referent(passage: Passage, clause: Predication, p: Participant) -> tuple[int, int, int]:
    """A participant's cluster and characters. In "named Ann president", the post is not Ann."""
    if p.role not in ("complement", "as"):
        return p.cluster, p.start, p.end
    start = max([p.start, *(other.end for other in clause.participants if other.end < p.end)])
    return -1, p.end - len(passage.text[start : p.end].lstrip()), p.end


def has_type(layers: Layers | None, slot: Slot, start: int, end: int) -> bool:
    """Whether a mention of one of the slot's types has its head in these characters."""
    if not layers:
        return False
    at, wanted = layers.entities.at, set(map(semantic_type, slot.types))
    tokens = tokens_overlapping(layers.parse, start, end)
    return any(token in at and wanted.intersection(at[token].types) for token in tokens)
