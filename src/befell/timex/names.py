"""Guards for the words of time that also name people, papers, shows and things."""

from befell.records.parses import Parse
from befell.timex import contexts, lexicon
from befell.timex.candidates import Candidate, word_after, word_before

LONGEST_TITLE = 30  # characters
MOST_USES = 10  # of a word, searched for one that is a name


def is_named(parse: Parse, candidate: Candidate) -> bool:
    """Whether a common word is capitalised as part of a name: "the Daily Mail", "Arab Spring"."""
    token = candidate.stop - 1
    if not parse.words[token].istitle() or parse.tags[token] == "RB":
        return False
    opening = parse.sentences[parse.sentence_of[token]].start == token
    return parse.labels[token] in contexts.NAMES or (not opening and parse.tags[token] == "NNP")


def is_a_show(parse: Parse, candidate: Candidate) -> bool:
    """Whether needless capitals make a name of it: "USA Today", "Saturday Night Live"."""
    first, last = candidate.first, candidate.stop - 1
    if parse.lowers[last] not in contexts.UNCAPITALISED or parse.words[last].islower():
        return False
    sentence = parse.sentences[parse.sentence_of[last]]
    if not any(parse.words[token].islower() and parse.pos[token] == "VERB" for token in sentence):
        return word_before(parse, candidate) == "usa"  # a headline has capitals throughout
    if _adjoins_a_name(parse, first - 1, first):
        return True
    quoted = word_before(parse, candidate) in contexts.QUOTES
    if quoted and contexts.CLOSING_QUOTE.match(parse.text, candidate.end):
        return True
    return first < last and _adjoins_a_name(parse, last + 1, last)


def is_a_title(parse: Parse, candidate: Candidate) -> bool:
    """Whether a day is part of a name: "the Sunday Times", "Bloody Sunday"."""
    first, stop, start, end, _ = candidate
    if contexts.CLOSING_QUOTE.match(parse.text, end) and contexts.OPEN_TITLE.search(
        parse.text, max(start - LONGEST_TITLE, 0), start
    ):
        return True
    return parse.words[first].istitle() and (
        (first > 0 and parse.words[first - 1] in contexts.TITLE_OPENERS)
        or not contexts.TITLE_CLOSERS.isdisjoint(parse.words[stop : stop + 1])
    )


def not_a_month(parse: Parse, candidate: Candidate) -> bool:
    """Whether it is a verb, a street, a protest or a person."""
    token, before = candidate.first, word_before(parse, candidate)
    if parse.words[token].islower() and parse.lowers[token] in ("may", "march", "august"):
        return before not in ("in", "since", "until")
    if word_after(parse, candidate) in contexts.STREETS:
        return True
    if before in ("in", "since", "until") or parse.lowers[token] not in contexts.NAMESAKES:
        return False
    if before not in contexts.TIME_PREPOSITIONS and _opens_a_name(parse, candidate):
        return True
    if before in ("the", "'s", "’s", "'", "’") and parse.deps[token] in ("pobj", "dobj", "nsubj"):
        return word_after(parse, candidate) not in ("of", "-", "to", "and", "/")
    return parse.labels[token] == "PERSON" or _has_a_namesake(parse, parse.words[token])


def not_a_short_month(parse: Parse, candidate: Candidate) -> bool:
    """A bare "Jan" is a month only after a word that leads into one."""
    return (
        parse.labels[candidate.first] != "DATE"
        or parse.lowers[candidate.first] == "may"
        or word_before(parse, candidate) not in contexts.TIME_PREPOSITIONS
    )


def not_a_season(parse: Parse, candidate: Candidate) -> bool:
    """Whether it is a drop, a leap or part of a name."""
    token, before = candidate.stop - 1, word_before(parse, candidate)
    if parse.pos[token] == "VERB" or is_named(parse, candidate):
        return True
    if parse.lowers[token] == "fall" and word_after(parse, candidate) in ("of", "in", "from"):
        return before != "in"
    if parse.lowers[token] not in ("fall", "spring") or before in ("in", "by", "until", "since"):
        return False
    return parse.labels[token] != "DATE" or (before == "a" and parse.heads[token] < token)


def not_a_holiday(parse: Parse, candidate: Candidate) -> bool:
    """Whether the feast only names a thing: "Easter Island", "Operation Ramadan"."""
    last = candidate.stop - 1
    describes = parse.deps[last] in ("compound", "nmod", "amod") and parse.heads[last] > last
    if parse.words[candidate.first] == "election":
        return True  # only with capitals is it the American one
    if describes:
        return parse.lemmas[parse.heads[last]].lower() not in contexts.FESTIVE
    return is_a_title(parse, candidate)


def _opens_a_name(parse: Parse, candidate: Candidate) -> bool:
    """Whether a month begins one: "April Lindqvist", "March for Science"."""
    token = candidate.first
    if contexts.PROTEST.match(parse.text, candidate.start):
        return parse.labels[token + 2] != "DATE" and parse.lowers[token + 2] not in lexicon.MONTHS
    head = parse.heads[token]
    surname = head == token + 1 and _adjoins_a_name(parse, head, token)
    return surname and not any(
        parse.deps[child] in ("det", "poss") for child in parse.children[head]
    )


def _adjoins_a_name(parse: Parse, neighbour: int, token: int) -> bool:
    """Whether the token's neighbour on the same line is a proper noun."""
    if not 0 <= neighbour < len(parse.words) or parse.pos[neighbour] != "PROPN":
        return False
    left, right = sorted((neighbour, token))
    gap = parse.text[parse.ends[left] : parse.starts[right]]
    return gap == " " and parse.words[neighbour][0].isupper()


def _has_a_namesake(parse: Parse, word: str) -> bool:
    """Whether the text elsewhere gives the word as part of a full name: "Theresa May"."""
    token = -1
    for _ in range(min(parse.words.count(word), MOST_USES)):
        token = parse.words.index(word, token + 1)
        if parse.labels[token] != "DATE" and any(
            _adjoins_a_name(parse, other, token) and parse.labels[other] in ("PERSON", "ORG")
            for other in (token - 1, token + 1)
        ):
            return True
    return False
