"""Numbers in words, and the helpers that every family of rules uses."""

import operator
from collections.abc import Mapping
from typing import TypeVar

from befell.language.numbers import SMALL_NUMBERS, TENS
from befell.timex import lexicon
from befell.timex.chart import Rule

T = TypeVar("T")


def same(value: T) -> T:
    """Pass a constituent's meaning up unchanged."""
    return value


def listed(category: str, table: Mapping[str, object]) -> list[Rule]:
    """A rule for each entry of a word list."""
    return [Rule(category, pattern, meaning) for pattern, meaning in table.items()]


RULES = [
    *listed("SMALL", SMALL_NUMBERS),
    *listed("TENS", TENS),
    *listed("ORDINAL", lexicon.ORDINALS),
    Rule("SPELLED", "SMALL", same),
    Rule("SPELLED", "TENS", same),
    Rule("SPELLED", "TENS -? SMALL", lambda tens, ones: tens + ones if ones < 10 else None),
    Rule("ORDINAL", "TENS -? ORDINAL", lambda tens, ones: tens + ones if ones < 10 else None),
    Rule("NUMBER", "SPELLED", same),
    Rule("ROUND", "a? hundred", 100),
    Rule("ROUND", "a? thousand", 1000),
    Rule("ROUND", "SPELLED hundred", lambda number: 100 * number),
    Rule("ROUND", "SPELLED thousand", lambda number: 1000 * number),
    Rule("NUMBER", "ROUND", same),
    Rule("NUMBER", "ROUND and? SPELLED", operator.add),
    Rule("NUMBER", "a dozen", 12),
    Rule("NUMBER", "a couple of?", 2),
    Rule("AND_HALF", "-? and -? a|one -? half", 0.5),
    Rule("AND_HALF", "-? 1/2|½", 0.5),
    Rule("NUMBER", "NUMBER AND_HALF", lambda number, half: None if number % 1 else number + half),
]
