"""Link names: the same name, its short forms, and its acronym."""

import bisect
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from befell.language.coreference.chains import Draft, genders_agree, link
from befell.language.coreference.words import (
    COMPANY_SUFFIXES,
    GENERATIONS,
    PUBLIC_BODIES,
    SAME_NAMES,
    SPEECH_VERBS,
)
from befell.records.parses import Parse

NAME_WORD = re.compile(r"\w+(?:['’&-]\w+)*")
MINOR_WORDS = frozenset({"of", "and", "for", "the", "on", "in", "de"})
LONGEST_SHORT_FORM = 3  # words
NEAREST = 8  # how many fuller names are tried for a short one


@functools.lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """What spellings of one name share: no case, stops, article, initial or company suffix."""
    words = NAME_WORD.findall(name.lower().replace(".", ""))
    if len(words) > 1 and words[0] == "the":
        del words[0]
    while len(words) > 1 and (words[-1] in COMPANY_SUFFIXES or words[-1] == "and"):
        words.pop()
    if len(words) == 3 and len(words[1]) == 1:
        del words[1]
    key = " ".join(words) or name
    return SAME_NAMES.get(key, key)


def initials(key: str) -> set[str]:
    """The acronyms that a name's key may have."""
    words = key.replace("-", " ").split()
    forms = ([w for w in words if w not in MINOR_WORDS], words)
    return {"".join(word[0] for word in form) for form in forms if len(form) > 1}


def link_names(parse: Parse, mentions: list[Draft]) -> None:
    """Chain the names of a document, and settle each chain's type by its fullest evidence."""
    groups: defaultdict[str, list[Draft]] = defaultdict(list)
    for mention in mentions:
        if mention.kind == "name":
            groups[name_key(mention.word)].append(mention)
    fuller: defaultdict[str, list[Draft]] = defaultdict(list)
    sorts = {key: _vote(group) for key, group in groups.items()}
    for key, group in groups.items():
        for mention in group:
            mention.chain.sort = sorts[key]
        if " " in key:
            for short in _short_forms(key, sorts[key]):
                fuller[short] += group
    for names in fuller.values():
        names.sort(key=lambda name: name.head)
    for key in sorted(groups, key=len, reverse=True):
        group, unclaimed = groups[key], None
        names = fuller.get(key, [])
        speaker = bool(names) and any(speaks(parse, mention.head) for mention in group)
        for mention in group:
            full = _full_name(mention, names, speaker=speaker) if names else None
            if full is None:
                full = unclaimed = unclaimed or mention
            link(full, mention)


def _vote(group: list[Draft]) -> str:
    """The type of one name's mentions. Those with a title or suffix count for more."""
    if len(group) == 1:
        return group[0].chain.sort
    votes: Counter[str] = Counter()
    for name in group:
        if name.types:
            votes[name.types[0]] += 4 if name.titles or name.chain.gender else 1
    return max(votes, key=votes.__getitem__, default="")


def _short_forms(key: str, sort: str) -> Iterator[str]:
    words = key.split()
    if sort in ("person", ""):
        if words[-1] in GENERATIONS:
            words.pop()
            yield " ".join(words)
        if len(words) > 2:
            yield from (" ".join(words[-2:]), f"{words[0]} {words[-1]}", " ".join(words[:2]))
            yield words[-2]  # a Spanish name's first surname
        yield from {words[0], words[-1], words[-1].rpartition("-")[2]}
    if sort != "person":
        yield from initials(key)
    if sort == "organization":
        for size in range(1, min(len(words), LONGEST_SHORT_FORM + 1)):
            yield " ".join(words[:size])
            if words[-size - 1] not in MINOR_WORDS:
                yield " ".join(words[-size:])


def speaks(parse: Parse, head: int) -> bool:
    """Whether a word is the subject of a verb of saying."""
    return parse.deps[head] == "nsubj" and parse.lemmas[parse.heads[head]] in SPEECH_VERBS


def _full_name(short: Draft, names: list[Draft], *, speaker: bool) -> Draft | None:
    """The nearest fuller name before a short one, or else the first after it, that fits."""
    at = bisect.bisect_left(names, short.head, key=lambda name: name.head)
    before = names[max(0, at - NEAREST) : at]
    for full in [*reversed(before), *names[at : at + NEAREST]]:
        if _shortens(short, full, speaker=speaker):
            return full
    return None


def _shortens(short: Draft, full: Draft, *, speaker: bool) -> bool:
    key, whole = name_key(short.word), name_key(full.word)
    if key not in whole:
        return short.word.isupper()  # an acronym
    # "Texaco Inc" is a whole name, and not short for "Texaco Canada Inc".
    if short.plural or "business" in short.types or not genders_agree(short.chain, full.chain):
        return False
    sort = short.chain.sort
    if full.chain.sort == "person":
        return sort != "location" or speaker or whole.endswith(key)
    # "Texas" is short for "Texas Air Corp" only where it does what places don't.
    if sort == "location":
        return speaker and whole.startswith(key) and not set(full.titles) & PUBLIC_BODIES
    if sort == "person" and (short.titles or short.chain.gender or "group" in short.types):
        return not full.chain.sort
    # "The Yankees" or "the Air Force" shorten from the front; "Wikipedia" is a name of its own.
    return whole.startswith(key) or (full.head < short.head and short.first < short.core_first)
