"""What AutoSlog's patterns need of a parse beyond its predications.

That is the narrower voices, the prepositions of nouns that name no event, and the participles that
stand before nouns.
"""

import bisect
from collections.abc import Sequence
from typing import NamedTuple

from befell.language.clauses.phrases import prepositional
from befell.language.predications import normalise_clauses
from befell.records.clauses import Argument, Clause, Predication
from befell.records.layers import Layers
from befell.records.parses import Parse
from befell.records.templates import Voice


class Frames(NamedTuple):
    """Predications in text order, and by a predication's start, its narrower voice."""

    predications: Sequence[Predication]
    voices: dict[int, Voice]

    def enables(self, voice: Voice | None, predication: Predication) -> bool:
        """Whether a predication is in a pattern's enabling voice."""
        return voice in (None, predication.form, self.voices.get(predication.start))


def find_frames(layers: Layers) -> Frames:
    """A document's predications, with those for plain nouns and participles among them."""
    parse = layers.parse
    taken = {(p.start, p.form) for p in layers.predications}
    clauses = [
        clause
        for token in range(len(parse.words))
        if parse.prose[parse.sentence_of[token]]
        and (clause := _clause(parse, token))
        and (parse.starts[token], clause.form) not in taken
    ]
    predications = layers.predications + normalise_clauses(parse, clauses, layers.entities)
    predications.sort(key=lambda predication: predication.start)
    voices = {
        p.start: voice
        for p in predications
        if p.form in ("active", "passive")
        and (voice := _voice(parse, bisect.bisect_left(parse.starts, p.start), p.form))
    }
    return Frames(predications, voices)


def _clause(parse: Parse, token: int) -> Clause | None:
    if parse.pos[token] in ("NOUN", "PROPN"):
        prepositions = (child for child in parse.children[token] if parse.deps[child] == "prep")
        arguments = tuple(found for child in prepositions for found in prepositional(parse, child))
        return Clause(token, (token,), "noun", arguments, False, -1, 0.0) if arguments else None
    if parse.tags[token] == "VBN" and parse.deps[token] == "amod":
        noun = parse.heads[token]
        subject = Argument("subject", noun, noun, noun + 1, (noun,))
        return Clause(token, (token,), "passive", (subject,), False, -1, 0.0)
    return None


def _voice(parse: Parse, verb: int, form: str) -> Voice | None:
    auxiliaries = [parse.tags[c] for c in parse.children[verb] if parse.deps[c].startswith("aux")]
    if form == "passive":
        return "participle" if parse.deps[verb] == "amod" else None
    if "TO" in auxiliaries:
        return "verb-infinitive" if parse.deps[verb] == "xcomp" else "infinitive"
    return "gerund" if parse.tags[verb] == "VBG" and not auxiliaries else None
