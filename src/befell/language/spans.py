"""From characters of the text to tokens of its parse."""

from bisect import bisect_left, bisect_right

from befell.records.parses import Parse


def tokens_overlapping(parse: Parse, start: int, end: int) -> range:
    """The tokens that a span touches, which may be none."""
    return range(bisect_right(parse.ends, start), bisect_left(parse.starts, end))


def tokens_under(parse: Parse, start: int, end: int) -> range:
    """The tokens that a span touches, or the next one if it touches none."""
    first = min(bisect_right(parse.ends, start), len(parse.ends) - 1)
    return range(first, max(first + 1, bisect_left(parse.starts, end)))


def head_token(parse: Parse, start: int, end: int) -> int:
    """The token of a span that governs most of the rest."""
    tokens = tokens_under(parse, start, end)
    roots = [t for t in tokens if parse.heads[t] == t or parse.heads[t] not in tokens]
    return max(roots, key=lambda t: (parse.pos[t] != "PUNCT", parse.rights[t] - parse.lefts[t], t))
