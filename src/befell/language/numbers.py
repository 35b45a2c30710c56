"""The words of numbers, and the counts that they spell."""

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)}
TENS = {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
NUMBERS = SMALL_NUMBERS | TENS
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    **dict.fromkeys(("million", "mln", "mn"), 10**6),
    **dict.fromkeys(("billion", "bln", "bn"), 10**9),
    **dict.fromkeys(("trillion", "tn"), 10**12),
}
VAGUE = ("several", "few", "many", "couple", "half")
