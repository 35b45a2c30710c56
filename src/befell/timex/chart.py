"""A bottom-up chart parser whose rules build meanings."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Entry = tuple[str, Any]  # a category, and what the words mean as one


class Rule(NamedTuple):
    """`pattern` makes a `category`.

    A pattern is a row of CATEGORIES and words. "a|b" is either word, and "a?" is optional.
    `build` is given the meanings of the categories and may refuse with None. Anything that can't
    be called is itself the meaning.
    """

    category: str
    pattern: str
    build: Any


@dataclass(slots=True)
class _Node:
    """A state of the trie that holds all patterns."""

    following: dict[str, "_Node"] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)


Column = dict[str, dict[int, Any]]  # what begins at one word: symbol, then end, then meaning


class Grammar:
    """Rules compiled for parsing. `classify` gives the categories of words that no rule spells."""

    def __init__(self, rules: Iterable[Rule], classify: Callable[[str], list[Entry]]) -> None:
        self._classify = classify
        self._root = _Node()
        self._symbols: dict[str, dict[str, None]] = {}
        for rule in rules:
            self._add(rule)
        self.words = self._symbols.keys()

    def _add(self, rule: Rule) -> None:
        choices = []
        for element in rule.pattern.split():
            symbol = element.removesuffix("?")
            choices.append((symbol,) if symbol == element else (symbol, ""))
            if not symbol.isupper():
                for word in symbol.split("|"):
                    self._symbols.setdefault(word, {})[symbol] = None
        for symbols in itertools.product(*choices):
            node = self._root
            for symbol in filter(None, symbols):
                node = node.following.setdefault(symbol, _Node())
            node.rules.append(rule)

    def parse(self, words: Sequence[str]) -> list[Column]:
        """Every constituent, by its first word. A category has one meaning for each span."""
        chart: list[Column] = [{} for _ in range(len(words) + 1)]
        starters = self._root.following
        # From the right, so that whatever can follow a constituent is already known.
        for start in reversed(range(len(words))):
            word, column = words[start], chart[start]
            agenda = [(symbol, start + 1, None) for symbol in self._symbols.get(word, ())]
            agenda += [(category, start + 1, value) for category, value in self._classify(word)]
            for symbol, end, value in agenda:
                ends = column.setdefault(symbol, {})
                if end not in ends:
                    ends[end] = value
                    if symbol in starters:
                        values = () if value is None else (value,)
                        _extend(starters[symbol], end, values, chart, agenda)
        return chart


def _extend(
    node: _Node,
    end: int,
    values: tuple[Any, ...],
    chart: list[Column],
    agenda: list[tuple[str, int, Any]],
) -> None:
    for category, _, build in node.rules:
        built = build(*values) if callable(build) else build
        if built is not None:
            agenda.append((category, end, built))
    if following := node.following:
        for symbol, ends in chart[end].items():
            if symbol in following:
                for stop, value in ends.items():
                    longer = values if value is None else (*values, value)
                    _extend(following[symbol], stop, longer, chart, agenda)
