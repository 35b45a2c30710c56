"""Split a chunk of text, which has no white space, by the model's own rules, as spaCy does."""

import functools
import re

from befell.records.documents import Json

Token = tuple[str, str | None]  # its text, and its norm where a special case gives one
LONGEST_CHUNK = 400  # a longer one is no word, and stripping affixes from it is quadratic


class Tokenizer:
    """Affixes come off first, then infixes split the rest; special cases overrule both."""

    def __init__(self, rules: Json) -> None:
        self._patterns = rules["patterns"]
        self._specials: dict[str, list[Token]] = {
            text: [(word, norm) for word, norm in tokens]
            for text, tokens in rules["specials"].items()
        }
        self._pieces = {tuple(pieces) for pieces in rules["special_pieces"]}
        self._openers = {pieces[0] for pieces in self._pieces}
        self._most_pieces = max(map(len, self._pieces))
        # Compiled on first use: the patterns are long, and a short text may need few of them.
        self._pattern = functools.cache(lambda name: re.compile(self._patterns[name]))

    def split(self, chunk: str) -> list[Token]:
        """The chunk's tokens."""
        if special := self._specials.get(chunk):
            return special
        if _is_word(chunk) or len(chunk) > LONGEST_CHUNK:
            return [(chunk, None)]
        prefixes, core, suffixes = self._strip_affixes(chunk)
        tokens: list[Token] = [(prefix, None) for prefix in prefixes]
        tokens += self._specials.get(core) or [(piece, None) for piece in self._split_core(core)]
        tokens += [(suffix, None) for suffix in reversed(suffixes)]
        return self._rejoin_specials(tokens)

    def _strip_affixes(self, core: str) -> tuple[list[str], str, list[str]]:
        prefixes: list[str] = []
        suffixes: list[str] = []
        while core and core not in self._specials and not _is_word(core):
            match = self._pattern("prefix_search").match(core)
            prefix = match.group() if match else ""
            rest = core[len(prefix) :]
            if prefix and rest in self._specials:
                return [*prefixes, prefix], rest, suffixes
            match = self._pattern("suffix_search").search(rest)
            suffix = match.group() if match else ""
            if suffix and core[: -len(suffix)] in self._specials:
                return prefixes, core[: -len(suffix)], [*suffixes, suffix]
            if not prefix and not suffix:
                break
            prefixes += [prefix] * bool(prefix)
            suffixes += [suffix] * bool(suffix)
            core = rest[: len(rest) - len(suffix)]
        return prefixes, core, suffixes

    def _split_core(self, core: str) -> list[str]:
        if _is_word(core) or ("." in core and self._pattern("url_match").match(core)):
            return [core]
        pieces, start = [], 0
        for infix in self._pattern("infix_finditer").finditer(core):
            if infix.start():
                pieces += [core[start : infix.start()], infix.group()]
                start = infix.end()
        return [piece for piece in (*pieces, core[start:]) if piece]

    def _rejoin_specials(self, tokens: list[Token]) -> list[Token]:
        """Put special cases that were cut up together again, the longest first."""
        words = tuple(word for word, _ in tokens)
        found = [
            (first - stop, first, stop)
            for first, word in enumerate(words)
            if word in self._openers
            for stop in range(first + 1, min(len(words), first + self._most_pieces) + 1)
            if words[first:stop] in self._pieces
        ]
        seen: set[int] = set()
        chosen = []
        for _, first, stop in sorted(found):
            if first not in seen and stop - 1 not in seen:
                chosen.append((first, stop))
            seen.update(range(first, stop))
        for first, stop in sorted(chosen, reverse=True):
            tokens[first:stop] = self._specials["".join(words[first:stop])]
        return tokens


def _is_word(chunk: str) -> bool:
    """No rule cuts a run of plain letters."""
    return chunk.isalpha() and chunk.isascii()
