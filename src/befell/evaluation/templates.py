"""Score the `terrorism` template against MUC-4's keys.

`template` is the measure of Du, Rush and Cardie (2021): templates of the same type are paired so as
to maximise each document's F1, the type counts as a slot, and a filler must equal a mention of a
gold entity. `slot_only` follows Chambers and Jurafsky (2011): templates are ignored, fillers match
by head word, and optional ones are never missed. `circumstances` scores date, location and stage.
"""

import itertools
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from befell.errors import InputError
from befell.evaluation.rates import rates, ratio
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.readers.dates import find_date
from befell.records.documents import Document, Json
from befell.records.templates import Template
from befell.templates.answers import place_levels, plain_words
from befell.templates.files import as_template
from befell.templates.filling import Extractor, event_json
from befell.templates.keys import QUOTED

KEY_FIELDS = {
    "PerpInd": ("perp_individual_id",),
    "PerpOrg": ("perp_organization_id",),
    "Target": ("phys_tgt_id",),
    "Victim": ("hum_tgt_description", "hum_tgt_name"),
    "Weapon": ("incident_instrument_id",),
}
SLOTS = tuple(KEY_FIELDS)
HEADED = ("PerpInd", "Target", "Victim", "Weapon")
CIRCUMSTANCES = ("date", "location", "stage")
AFTER_HEAD = re.compile(r", | [(\[]| (?:of|in|at|on|for|from|to|with|near|who|which|that) ")
DAY = re.compile(r"\d\d? [A-Z]{3} \d\d")

Tally = Counter[tuple[str, str]]  # by slot and by what is counted


class Gold(NamedTuple):
    """A gold template. Each entity is the set of its mentions."""

    types: list[str]
    slots: dict[str, list[frozenset[str]]]


def evaluate(
    gold: list[Document], settings: Settings, template: str | Template = "terrorism"
) -> Json:
    """The scores of a template with MUC-4's slots, on documents that have `templates`."""
    extractor = Extractor([as_template(template)])
    return score((d, list(map(event_json, extractor.fill(Analysis(d, settings))))) for d in gold)


def score(documents: Iterable[tuple[Document, list[Json]]]) -> Json:
    """The scores of each gold document's templates, in the shape that `fill` prints."""
    paired: Tally = Counter()
    headed: Tally = Counter()
    for document, guesses in documents:
        try:
            paired.update(_pair(document.fields["templates"], guesses))
            headed.update(_match_heads(document.fields["templates"], guesses))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise InputError(
                f"Document {document.id} has no MUC-4 key. Give it `templates`, each with "
                f"`incident_type` and {', '.join(SLOTS)}."
            ) from error
    return {
        "template": _summary(paired, ("type", *SLOTS)),
        "slot_only": _summary(headed, HEADED),
        "circumstances": _summary(paired, CIRCUMSTANCES),
    }


def _summary(tally: Tally, slots: Sequence[str]) -> Json:
    def micro(*names: str) -> Json:
        right, found, predicted, gold = (
            sum(tally[name, what] for name in names)
            for what in ("right", "found", "predicted", "gold")
        )
        return rates(ratio(right, predicted), ratio(found, gold)) | {"gold": gold}

    return micro(*slots) | {"slots": {slot: micro(slot) for slot in slots}}


def _normalise(text: str) -> str:
    text = text.lower().translate(str.maketrans("", "", string.punctuation))
    return " ".join(re.sub(r"\b(?:a|an|the)\b", " ", text).split())


def head_word(text: str) -> str:
    """The last word before any preposition, relative clause, comma or bracket."""
    return _normalise(AFTER_HEAD.split(" ".join(text.lower().split()))[0]).rpartition(" ")[2]


def _pair(keys: list[Json], guesses: list[Json]) -> Tally:
    """One document under the pairing with the most right fillers and found entities."""
    golds: list[tuple[Gold, Json]] = []
    for key in keys:
        slots = {s: [frozenset(_normalise(text) for text, _ in e) for e in key[s]] for s in SLOTS}
        if (gold := Gold(key["incident_type"].split(" / "), slots)) not in [g for g, _ in golds]:
            golds.append((gold, key))
    tally = Counter({("type", "gold"): len(golds), ("type", "predicted"): len(guesses)})
    for slot in (*SLOTS, *CIRCUMSTANCES):
        tally[slot, "predicted"] = sum(len(guess["slots"].get(slot, ())) for guess in guesses)
        tally[slot, "gold"] = sum(
            len(gold.slots[slot]) if slot in SLOTS else bool(key.get(slot)) for gold, key in golds
        )
    credits = [[_credit(gold, guess) for guess in guesses] for gold, _ in golds]
    gains = np.array([[credit.total() for credit in row] for row in credits])
    rows, columns = linear_sum_assignment(gains.reshape(len(golds), len(guesses)), maximize=True)
    for row, column in zip(rows, columns, strict=True):
        if credit := credits[row][column]:
            tally.update(credit)
            agreed = _circumstances(golds[row][1], guesses[column])
            tally.update(itertools.product(agreed, ("right", "found")))
    return tally


def _credit(gold: Gold, guess: Json) -> Tally:
    if guess["type"].lower() not in gold.types:
        return Counter()
    tally = Counter({("type", "right"): 1, ("type", "found"): 1})
    for slot, entities in gold.slots.items():
        offered = [_normalise(fill["text"]) for fill in guess["slots"].get(slot, ())]
        tally[slot, "right"] = sum(any(text in e for e in entities) for text in offered)
        tally[slot, "found"] = sum(not entity.isdisjoint(offered) for entity in entities)
    return tally


def _circumstances(key: Json, guess: Json) -> Iterator[str]:
    """The slots that agree: a day within the key's range, a place at any level, and the stage."""
    date, place, stage = (
        next((fill["value"] for fill in guess["slots"].get(slot, ())), "") for slot in CIRCUMSTANCES
    )
    written = key.get("date") or ""
    if days := [day.isoformat() for found in DAY.findall(written) if (day := find_date(found))]:
        earliest = "0" if written.startswith("-") else min(days)
        if date[:4].isdigit() and earliest <= date[:10] <= max(days):
            yield "date"
    if place and plain_words(place) in map(plain_words, place_levels(key.get("location") or "")):
        yield "location"
    if stage and stage.upper() in (key.get("stage") or "").split(" / "):
        yield "stage"


def _match_heads(keys: list[Json], guesses: list[Json]) -> Tally:
    tally: Tally = Counter()
    for slot in HEADED:
        offered = {
            head_word(fill["text"]) for guess in guesses for fill in guess["slots"].get(slot, ())
        }
        wrong = set(offered)
        found = missed = 0
        for mentions, required in key_entities(keys, slot).items():
            hits = offered & set(map(head_word, mentions))
            found, missed = found + bool(hits), missed + (required and not hits)
            wrong -= hits
        counts = {"right": 0, "found": 0, "predicted": len(wrong), "gold": missed}
        tally.update({(slot, what): found + count for what, count in counts.items()})
    return tally


def key_entities(keys: list[Json], slot: str) -> dict[frozenset[str], bool]:
    """The entities in the original keys, where a victim's description is as good as the name."""
    required: dict[frozenset[str], bool] = {}
    for key in keys:
        described: set[str] = set()
        for field in KEY_FIELDS[slot]:
            for line in key.get("key", {}).get(field, []):
                mentions = frozenset(QUOTED.findall(line))
                if not mentions or (field == "hum_tgt_name" and mentions & described):
                    continue
                if field == "hum_tgt_description":
                    described |= mentions
                optional = key.get("optional") or line.startswith("?")
                required[mentions] = required.get(mentions) or not optional
    return required
