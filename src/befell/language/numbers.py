"""The words of numbers, and the counts that they spell."""

import re

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)}
TENS = {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
NUMBERS = SMALL_NUMBERS | TENS
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
VAGUE = ("several", "few", "many", "couple", "half")
DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,3})?", re.ASCII)
LARGEST_COUNT = 10**12


def read_number(words: list[str]) -> int | None:
    """The whole number that words spell, hedges aside. A range or "several hundred" is none."""
    total = group = 0.0
    room = None  # how much may still be added: 9 after "twenty", and nothing after "20"
    for word in words:
        if word in VAGUE:
            return None
        if word in SCALES:
            group = (group or 1) * SCALES[word]
            room = SCALES[word] - 1
            if SCALES[word] >= 1000:
                total, group = total + group, 0
        elif word in NUMBERS or DIGITS.fullmatch(word):
            value = NUMBERS[word] if word in NUMBERS else float(word.replace(",", ""))
            if room is not None and value > room:
                return None
            group += value
            room = 9 if word in NUMBERS and value >= 20 else 0
    total = round(total + group, 3)
    return int(total) if room is not None and total <= LARGEST_COUNT and total % 1 == 0 else None
