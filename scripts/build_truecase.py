"""Build the truecaser's table from mixed-case news.

Usage: build_truecase.py NEWS.jsonl.xz...
"""

import gzip
import json
import lzma
import re
import sys
from collections import Counter
from collections.abc import Iterator

from befell.bundled import DATA
from befell.language.truecase import WORD

FEWEST_WORDS, FEWEST_PAIRS = 2, 3
# A sentence's first word says nothing about case.
OPENING = re.compile(r"(?:^|[a-z][.?!:][\"”]? |[\"“](?=\w))\W*\w+")
PAIR = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]+(?: |[.'’-]|\. )[^\W\d_]+))")


def paragraphs(paths: list[str]) -> Iterator[str]:
    """Finished paragraphs, without the first word of each sentence."""
    for path in paths:
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                for paragraph in json.loads(line)["text"].split("\n\n"):
                    if paragraph.endswith((".", '"', "”")) and not paragraph.isupper():
                        yield OPENING.sub(" | ", paragraph)


def usual(counts: Counter[str], fewest: int) -> dict[str, str]:
    """The commonest spelling of each string that has one often enough."""
    forms = {}
    for _, form in sorted(item[::-1] for item in counts.items() if item[1] >= fewest):
        forms[form.lower()] = form
    return forms


def main(paths: list[str]) -> None:
    """Write words that aren't simply capitalised, and pairs that the words alone get wrong."""
    words: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    for paragraph in paragraphs(paths):
        words.update(WORD.findall(paragraph))
        pairs.update(PAIR.findall(paragraph))
    forms = usual(words, FEWEST_WORDS)
    table = [form for form in forms.values() if form != form.capitalize()]
    for lower, pair in usual(pairs, FEWEST_PAIRS).items():
        if pair != WORD.sub(lambda m: forms.get(m.group(), m.group().capitalize()), lower):
            table.append(pair)
    text = "\n".join(sorted(table))
    (DATA / "truecase.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(sys.argv[1:])
