"""The canonical forms of normalised fills: numbers, money, dates and places."""

import bisect
import re
from decimal import Decimal

from befell.language import numbers
from befell.language.spans import tokens_overlapping
from befell.records.layers import Layers
from befell.records.templates import Slot

NUMBERS = numbers.NUMBERS | {"zero": 0}
SCALES = numbers.SCALES | {
    "k": 10**3,
    **dict.fromkeys(("mln", "mn", "m"), 10**6),
    **dict.fromkeys(("bln", "bn"), 10**9),
    **dict.fromkeys(("trillion", "tn"), 10**12),
}
# The first that is found wins, so each comes before any that it contains.
CURRENCIES = {
    "CAD": r"\bc\$|\bcanadian (?:dollar|dlr)|\bcad\b",
    "AUD": r"\ba\$|\baustralian (?:dollar|dlr)|\baud\b",
    "HKD": r"\bhk\$|\bhong kong (?:dollar|dlr)|\bhkd\b",
    "NZD": r"\bnz\$|\bnew zealand (?:dollar|dlr)|\bnzd\b",
    "USD": r"\$|\b(?:dollars?|dlrs?|usd|cents?|cts)\b",
    "GBP": r"£|\b(?:pounds?|sterling|stg|gbp|pence)\b",
    "EUR": r"€|\b(?:euros?|eur)\b",
    "CNY": r"\b(?:yuan|renminbi|cny)\b",
    "JPY": r"¥|\b(?:yen|jpy)\b",
    "INR": r"₹|\b(?:rupees?|inr)\b",
    "CHF": r"\b(?:swiss francs?|chf)\b",
    "RUB": r"₽|\b(?:ro?ubles?|rub)\b",
}
HUNDREDTHS = re.compile(r"\b(?:cents?|cts|pence)\b")
PLACES = ("GPE", "LOC", "FAC")
_WORD = re.compile(r"[^\W_]+")
_PIECE = re.compile(r"(?:(?<!\w)-)?(?:\d+(?:,\d{3})*(?:\.\d+)?|(?<!\w)\.\d+)|[a-z]+")
# Read word by word, "half a million" would be a million, and "two and a half million" two.
_INEXACT = re.compile(
    rf"\b(?:{'|'.join(numbers.VAGUE)}|quarters?|thirds?)(?:[\s-]+(?:of|a))*[\s-]+"
    rf"(?:{'|'.join(SCALES)})\b|\band[\s-]+a[\s-]+(?:half|quarter)\b",
    re.IGNORECASE,
)


def _read_number(text: str, *, money: bool = False) -> Decimal | None:
    """The first number in a text, in figures or words. "5m" is five million only as money."""
    if _INEXACT.search(text):
        return None
    total, current, previous = Decimal(0), None, ""
    for piece in _PIECE.findall(text.lower()):
        if piece[-1].isdigit() and current is None:
            current = Decimal(piece.replace(",", ""))
        elif piece in NUMBERS and (not current or previous in SCALES or _is_tens(previous)):
            current = (current or Decimal(0)) + NUMBERS[piece]
        elif piece in SCALES and (len(piece) > 1 or (money and current)):
            current = (current or Decimal(1)) * SCALES[piece]
            if SCALES[piece] >= 1000:
                total, current = total + current, Decimal(0)
        elif piece == "and" and previous in SCALES:
            continue
        elif current is not None:
            break
        previous = piece
    return None if current is None else total + current


def _is_tens(word: str) -> bool:
    return NUMBERS.get(word, 0) >= 20


def _figures(number: Decimal) -> str:
    return f"{number.normalize():f}"


def number_value(text: str) -> str | None:
    """The first number in a text, in plain figures."""
    return None if (number := _read_number(text)) is None else _figures(number)


def money_value(text: str) -> str | None:
    """An amount after its currency's ISO code, if it has a known one: "USD 2500000"."""
    text = " ".join(text.lower().split())
    if (amount := _read_number(text, money=True)) is None:
        return None
    if HUNDREDTHS.search(text) and not re.search(r"\$|£|dollar|dlr|pound", text):
        amount /= 100
    code = next((code for code, sign in CURRENCIES.items() if re.search(sign, text)), "")
    return f"{code} {_figures(amount)}".strip()


def date_value(layers: Layers, start: int, end: int) -> str | None:
    """The TIMEX3 value of the first date or time that overlaps these characters."""
    times = layers.times
    for timex in times[bisect.bisect(times, start, key=lambda timex: timex.end) :]:
        if timex.start >= end:
            break
        if timex.type in ("DATE", "TIME"):
            return timex.value
    return None


def place_value(layers: Layers, start: int, end: int) -> str | None:
    """The name of the place in these characters, in ordinary case and with no article."""
    parse = layers.parse
    tokens = tokens_overlapping(parse, start, end)
    named = [t for t in tokens if parse.labels[t] in PLACES and parse.lowers[t] != "the"]
    if not named and tokens and parse.pos[tokens[-1]] == "PROPN":  # a name of another label
        named = [t for t in tokens if parse.pos[t] == "PROPN"]
    if not named:
        return None
    return "".join(
        " " * (parse.starts[t] > parse.ends[t - 1]) + parse.words[t]
        for t in range(named[0], named[-1] + 1)
    ).strip()


def slot_value(slot: Slot, text: str, start: int, end: int, layers: Layers | None) -> str | None:
    """What these characters of a document's text come to in a slot that is not a string fill."""
    written = text[start:end]
    if slot.fill == "set":
        words = f" {' '.join(_WORD.findall(written.lower()))} "
        return next((v for v in slot.values if f" {v.lower().replace('_', ' ')} " in words), None)
    if slot.fill == "number":
        return number_value(written)
    if slot.fill == "money":
        return money_value(written)
    if layers is None:
        return None
    return (date_value if slot.fill == "date" else place_value)(layers, start, end)
