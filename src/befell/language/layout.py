"""Cut an article into the passages that are parsed, and tell prose from page furniture."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

LONGEST_PASSAGE = 4000  # characters; bounds every cost that grows with a sentence
WIDEST_WRAP = 130  # no hard-wrapped line is longer
LONGEST_HEADING = 100
LONGEST_TEASER = 200
LONGEST_CREDIT = 300

BLOCK_BREAK = re.compile(r"\n[^\S\n]*\n\s*|(?<=[.?!\"”\]]) {3,}|[\f\u2029]")
SENTENCE_END = re.compile(r".*[a-z\d)][.?!][\"”’]?\s+(?=[A-Z\"“(©])", re.S)
LAST_SPACE = re.compile(r".*\s", re.S)
FINISHED = tuple(".?!:;\"”’')…")
BULLETS = tuple("-–—*•")

PLACE = r"(?:[A-Z][\w.'’/-]*,?(?: (?:de|del|la|el|al|es|da|do|on|upon|of|and))* +){1,6}"
DAY = r"(?:\d{1,2} \w{3,9},? \d{2,4} +|\d{1,2},? (?:\d{4} +)?)?"
AGENCY = r"\((?:[A-Z][\w.&'’/ -]{1,45})\)"
DASH = r"(?:--+|[-–—_](?=\s)|[–—])"
WIRE = r"\((?:CNN[\w. ]*|AP|AFP|UPI|Reuters|Xinhua|Bloomberg)\)"
DATELINE = re.compile(
    rf"(?:(?:{PLACE}{DAY})?(?:{AGENCY} *{DASH}|{WIRE})"
    rf"|(?=[A-Z][A-Z.]{{2,}}\b)(?:{PLACE}{DAY}){DASH}"
    rf"|[A-Z]{{3,}}[A-Z ]*(?:, [A-Z][\w. ]{{1,20}})?[–—]|{DASH})"
    r"\s*(?:\[[^\]]{1,60}\]\s*)*(?![\sa-z-])"
)
BYLINE = re.compile(r"(?:By|BY|Byline:|BYLINE:) (?:(?:[A-Z][\w.'’-]*|and|for|in|de|van|&),?\s*)+$")
CREDIT = re.compile(
    r"contributed (?:reporting\b|to th(?:is|e) (?:report|story|article))|all rights reserved|©"
    r"|opinions? expressed (?:in this|by columnists|here)|click here|copyright (?:\(c\) )?\d{4}"
)
CREDIT_CUES = ("contributed", "right", "©", " expressed", "click")  # far quicker to look for
TEASER = re.compile(
    r"\W*(?:(?:read|watch|see|related|more|also|opinion|full coverage|photos?|video|slideshow"
    r"|gallery|ireport|timeline|transcript|caption|credit|editor['’]s note)"
    r"(?: (?:more|also|read|this|next|video|stor(?:y|ies)|coverage))?:"
    r"|(?:additional )?(?:reporting|writing|editing) by [^.]*[^.]$|sign up for |subscribe to "
    r"|(?:follow|join) [\w@ ]{1,30} on (?:twitter|facebook)|(?:read or )?share this "
    r"|see the (?:original|full) )"
)


class Passage(NamedTuple):
    """Characters that are parsed together: no sentence crosses two passages."""

    start: int
    end: int
    prose: bool


def find_passages(text: str) -> list[Passage]:
    """The paragraphs in order, with long ones cut and a dateline split from its story."""
    paragraphs = list(_paragraphs(text))
    # Where paragraphs end in full stops, a short one without any is a heading or a link.
    finished = sum(end - start for start, end in paragraphs if text[end - 1] in FINISHED)
    headings = len(paragraphs) > 3 and 4 * finished > 3 * len(text)
    passages = []
    for number, (start, end) in enumerate(paragraphs):
        if number < 4 and (dateline := DATELINE.match(text, start, min(end, start + 300))):
            passages.append(Passage(start, dateline.end(), False))
            start = dateline.end()
        credit = _credit_start(text, start, end)
        prose = not _is_furniture(text[start:credit].rstrip(), headings=headings and number > 0)
        passages += [Passage(a, b, prose) for a, b in _cut(text, start, credit)]
        if credit < end:
            passages.append(Passage(credit, end, False))
    return passages


def _credit_start(text: str, start: int, end: int) -> int:
    """Where the paragraph's closing credits begin, or its end if it has none."""
    tail = max(start, end - LONGEST_CREDIT)
    closing = text[tail:end].lower().replace("\n", " ")
    if not any(map(closing.__contains__, CREDIT_CUES)) or not (credit := CREDIT.search(closing)):
        return end
    before = SENTENCE_END.match(text, tail, tail + credit.start() + 1)
    return before.end() if before else start if tail == start else end


def _is_furniture(paragraph: str, *, headings: bool) -> bool:
    if len(paragraph) <= LONGEST_TEASER and TEASER.match(paragraph.lower()):
        return True
    return len(paragraph) < LONGEST_HEADING and (
        BYLINE.match(paragraph) is not None
        or (headings and not paragraph.endswith(FINISHED) and not paragraph.startswith(BULLETS))
    )


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    edges = [0, *(match.end() for match in BLOCK_BREAK.finditer(text)), len(text)]
    for start, end in pairwise(edges):
        end = start + len(text[start:end].rstrip())
        lines = list(_lines(text, start, end))
        if not lines:
            continue
        width = max(b - a for a, b in lines)
        first = lines[0][0]
        for (a, b), (c, d) in pairwise(lines):
            if not _is_wrapped(text[a:b], text[c:d], width):
                yield _skip_space(text, first, b), b
                first = c
        yield _skip_space(text, first, end), end


def _lines(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for line in text[start:end].splitlines(keepends=True):
        if content := len(line.rstrip()):
            yield start, start + content
        start += len(line)


def _skip_space(text: str, start: int, end: int) -> int:
    return end - len(text[start:end].lstrip())


def _is_wrapped(line: str, following: str, width: int) -> bool:
    """Whether the break between two lines was made by hard wrapping, and so means nothing."""
    word = following.split(maxsplit=1)[0]
    if word[0].islower():
        return True
    indented = len(following) - len(following.lstrip()) > len(line) - len(line.lstrip()) + 1
    full = width <= WIDEST_WRAP and len(line) + 1 + len(word) > 0.85 * width
    return full and not indented and word not in BULLETS


def _cut(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > LONGEST_PASSAGE:
        limit = start + LONGEST_PASSAGE
        middle = start + LONGEST_PASSAGE // 2
        match = SENTENCE_END.match(text, middle, limit) or LAST_SPACE.match(text, middle, limit)
        cut = match.end() if match else limit
        yield start, cut
        start = cut
    if start < end:
        yield start, end
