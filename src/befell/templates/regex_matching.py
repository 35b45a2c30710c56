"""Pre-filler, filler and post-filler patterns over characters.

RE2 runs them, in time linear in the text, so no expression can run away.
"""

import itertools
from collections.abc import Iterator

import re2

from befell.errors import InputError
from befell.records.templates import Triple

MOST_MATCHES = 1000  # in one document, as the search for each may scan all the rest of it


class RegexPattern:
    """A triple of regular expressions. `^` and `$` match at every line."""

    def __init__(self, triple: Triple) -> None:
        if not triple.filler:
            raise InputError("The filler is empty. Give an expression for it, such as '.+'.")
        options = re2.Options()
        options.log_errors = False
        try:
            pre, *_ = (re2.compile(part, options) for part in triple)
            self._whole = re2.compile("(?m)(?:{})({})(?:{})".format(*triple), options)
        except re2.error as error:
            raise InputError(
                f"The expression has a mistake ({error.args[0].decode()}). Use RE2's syntax, "
                "and put what a look-behind or look-ahead would test in `pre` or `post`."
            ) from None
        self._group = pre.groups + 1

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and end of each filler, less any white space around it."""
        for found in itertools.islice(self._whole.finditer(text), MOST_MATCHES):
            start, end = found.span(self._group)
            filler = text[start:end]
            if trimmed := filler.strip():
                start += filler.index(trimmed)
                yield start, start + len(trimmed)
