"""Contexts in which words that look like a time are plainly something else."""

from collections.abc import Callable

from befell.records.parses import Parse
from befell.timex import contexts, names
from befell.timex.candidates import Candidate, word_after, word_before
from befell.timex.tense import CLEAR, NEUTRAL, RATHER_FUTURE, tense_at


def is_ruled_out(parse: Parse, candidate: Candidate) -> bool:
    """Whether the context shows that the candidate is no time."""
    first, stop, start, end, meaning = candidate
    text = parse.text
    if contexts.GLUED_BEFORE.search(text, max(start - 2, 0), start) or contexts.GLUED_AFTER.match(
        text, end
    ):
        return True
    if meaning.type == "DURATION" and contexts.AGE.match(text, end):
        vague = meaning.doubt == "units" and word_before(parse, candidate) != "-"
        return not (vague and text.startswith("-", end))  # "a decades-old law" tells how long
    if names.is_a_show(parse, candidate):
        return True
    if stop - first > 1:
        if text.count("\n", start, end) > 1 or parse.lowers[stop - 1] == ".":
            return True
        if meaning.anaphoric and word_after(parse, candidate) == "than":
            return True  # "three days later than planned"
        if parse.lowers[stop - 1] in ("day", "minute") and _ends_an_idiom(parse, stop):
            return True
        if not meaning.doubt and _has_stray_word(parse, candidate):
            return True
        if _opens_another_phrase(parse, candidate):
            return True
    guard = GUARDS.get(meaning.doubt)
    return guard is not None and guard(parse, candidate)


def _ends_an_idiom(parse: Parse, stop: int) -> bool:
    words = " ".join(parse.lemmas[max(stop - 6, 0) : stop]).lower()
    if words == "at the end of the day":  # meant literally only of a day that is over
        return tense_at(parse, stop - 5, stop) > -CLEAR
    return words.endswith(contexts.IDIOMS)


def _opens_another_phrase(parse: Parse, candidate: Candidate) -> bool:
    """Whether the first word isn't the time's, as in "the summer sales"."""
    first = candidate.first
    if parse.lowers[first] == "the":
        return (
            parse.heads[first] >= candidate.stop
            and parse.pos[candidate.stop] != "PART"
            and parse.deps[candidate.stop - 1] in ("compound", "nmod", "amod")
        )
    if parse.lowers[first] == "last":  # "will last 30 days"
        return parse.pos[first] == "VERB" and candidate.meaning.type == "DURATION"
    if parse.lowers[first] == "that":  # "said that March sales fell"
        named = parse.words[first + 1].istitle()
        reported = parse.pos[first - 1] == "VERB" and parse.deps[first + 1] in ("poss", "compound")
        return named and (parse.deps[first] == "mark" or reported)
    return parse.lowers[first] in ("over", "about", "around") and (
        parse.deps[first] == "prep" and candidate.meaning.type == "DURATION"
    )


def _has_stray_word(parse: Parse, candidate: Candidate) -> bool:
    """Whether a word of a longer phrase has another job: "in March 30 people", "this may"."""
    first, last, before = candidate.first, candidate.stop - 1, word_before(parse, candidate)
    if parse.lowers[first : first + 2] == ["this", "march"] and parse.words[first + 1].islower():
        return True
    if any(parse.words[t] in contexts.VERBS and _is_verb(parse, t) for t in range(first, last + 1)):
        return True
    if parse.lowers[last] in ("first", "second") and candidate.meaning.type == "DATE":
        return parse.heads[last] > last
    if before == "in" and parse.lowers[last].isdecimal() and len(parse.lowers[last]) < 3:
        return parse.tags[last + 1 : last + 2] == ["NNS"]
    return _counts_things(parse, last) and before not in ("the", "its")


def _is_verb(parse: Parse, token: int) -> bool:
    """The tagger is trusted with a modal, but not with the "am" of "9 am"."""
    numbered = parse.lowers[token - 1][0].isdecimal()
    return parse.tags[token] == "MD" or (parse.pos[token] in ("VERB", "AUX") and not numbered)


def _counts_things(parse: Parse, token: int) -> bool:
    head = parse.heads[token]
    return (
        parse.lowers[token].isdecimal()
        and parse.deps[token] == "nummod"
        and head > token
        and parse.tags[head] in contexts.PLURAL_TAGS
        and parse.labels[token] != "DATE"
    )


def _not_a_year(parse: Parse, candidate: Candidate) -> bool:
    token, before = candidate.first, word_before(parse, candidate)
    if before in ("-", "to") and token > 2:  # the end of a range is what its start is
        before = parse.lowers[token - 3] if parse.lowers[token - 3] in contexts.LABELS else before
    if (
        before in contexts.LABELS
        or before in ("$", "£", "€")
        or parse.labels[token] in contexts.MEASURES
    ):
        return True
    if contexts.CODE_BEFORE.search(parse.text, max(candidate.start - 12, 0), candidate.start):
        return not parse.text[candidate.start - 5 : candidate.start - 1].isdecimal()
    if token and contexts.CARRIER.fullmatch(parse.words[token - 1]) and parse.heads[token] <= token:
        return True
    head = parse.heads[token]
    counted = (
        parse.deps[token] == "nummod" and head > token and parse.tags[head] in contexts.PLURAL_TAGS
    )
    dated = before in ("in", "the", "its", "since", "until") or (
        parse.labels[token] == "DATE" and contexts.RECENT_YEAR.fullmatch(parse.lowers[token])
    )
    return counted and parse.lowers[head] not in contexts.YEARLY and not dated


def _not_a_date_by_number(parse: Parse, candidate: Candidate) -> bool:
    """A bare 9/20 is a date only after a word that leads into one."""
    before = word_before(parse, candidate)
    written = parse.text[candidate.start : candidate.end]
    if written in ("24/7", "9/11") or word_after(parse, candidate) == "of":
        return True
    leads = ("on", "from", "until", "till", "since", "through", "dated", "due", "by", "between")
    if before in leads:
        return False
    earlier = parse.lowers[max(candidate.first - 2, 0)]
    return not (before in ("to", "and", "-") and "/" in earlier)


def _not_a_day(parse: Parse, candidate: Candidate) -> bool:
    """A bare "the 15th" is a day after "on" and the like, where no noun follows."""
    token = candidate.stop - 1
    return not (
        parse.lowers[token][0].isdecimal()
        and (
            parse.lowers[candidate.first] != "the"
            or word_before(parse, candidate) in ("on", "by", "until", "since", "from", "to", "of")
        )
        and parse.heads[token] < token
        and word_after(parse, candidate) != "of"
    )


def _not_a_clock(parse: Parse, candidate: Candidate) -> bool:
    leads = ("at", "by", "until", "till", "from", "to", "before", "after", "between", "and", "-")
    before = word_before(parse, candidate)
    if before in (*leads, "around", "about"):
        return False
    return parse.labels[candidate.first] != "TIME" or before in ("was", "of", "won", "lost")


def _not_a_loose_clock(parse: Parse, candidate: Candidate) -> bool:
    """With no colon, a number is a time by its leading zero: "at 0400"."""
    return word_before(parse, candidate) != "at" or not contexts.MILITARY.match(
        parse.text, candidate.start
    )


def _has_complement(parse: Parse, candidate: Candidate) -> bool:
    """Whether "before" or "after" goes on: "two days before the vote"."""
    last = candidate.stop - 1
    return parse.deps[last] == "mark" or parse.rights[last] > last


def _not_a_reference(parse: Parse, candidate: Candidate) -> bool:
    first = candidate.first
    if parse.lowers[first : first + 3] in (["now", "and", "then"], ["now", "and", "again"]):
        return True
    if parse.lowers[first : first + 2] == ["recently", "as"]:
        return True
    if parse.lowers[first] == "future" and parse.pos[first] == "NOUN":
        return True  # someone's future
    if parse.lowers[candidate.stop - 1] in ("moment", "present"):
        led = word_before(parse, candidate) in ("at", "for", "to", "until")
        return not led or word_after(parse, candidate) in ("of", "when", "that")
    return names.is_named(parse, candidate)


def _not_a_rate(parse: Parse, candidate: Candidate) -> bool:
    """A set follows an amount: "$5 a year", "60 cars a day"."""
    first = candidate.first
    return not (
        "NUM" in parse.pos[max(first - 4, 0) : first]
        and parse.pos[first - 1] in ("NOUN", "NUM", "SYM")
        and parse.lowers[candidate.stop - 1] not in ("second", "quarter")
    )


def _not_ahead(parse: Parse, candidate: Candidate) -> bool:
    """A length is a date in "will leave in two weeks", but not in "the first in two years"."""
    first, stop = candidate.first, candidate.stop
    return not (
        word_before(parse, candidate) == "in"
        and parse.heads[stop - 1] == first - 1
        and parse.pos[parse.heads[first - 1]] in ("VERB", "AUX")
        and tense_at(parse, first, stop) > RATHER_FUTURE
    )


def _not_the_current_unit(parse: Parse, candidate: Candidate) -> bool:
    """Whether "the day" goes on to say which: "the day he left", "the quarter-final"."""
    following = ("after", "before", "following", "of", "that", "when", "-")
    if word_after(parse, candidate) in following or names.is_named(parse, candidate):
        return True
    if (
        word_after(parse, candidate) in contexts.SUBJECTS
        and parse.lowers[candidate.stop - 1] == "day"
    ):
        return True
    return any(parse.deps[child] == "relcl" for child in parse.children[candidate.stop - 1])


def _is_an_age(parse: Parse, candidate: Candidate) -> bool:
    earlier = parse.lowers[max(candidate.first - 3, 0) : candidate.first]
    owned = {"his", "her", "their", "my", "your", "our", "its"}.intersection(earlier)
    return bool(owned) or parse.lowers[candidate.first] != "the"


def _not_a_length(parse: Parse, candidate: Candidate) -> bool:
    token = candidate.stop - 1
    if parse.lowers[token] == "second":  # "a second attempt"
        return parse.tags[token] == "JJ" or (
            parse.heads[token] > token and parse.lowers[token - 1] != "-"
        )
    if parse.lowers[token] in ("quarter", "quarters"):  # "three quarters of voters"
        vague = token == candidate.first or parse.lowers[candidate.first] == "some"
        return parse.labels[token] != "DATE" or vague
    titled = token > candidate.first and parse.words[token].istitle()  # "12 Years a Slave"
    earlier = parse.lowers[max(candidate.first - 3, 0) : candidate.first]
    aged = word_before(parse, candidate) == "age" or "aged" in earlier or "ages" in earlier
    return titled or aged or names.is_named(parse, candidate)


def _not_bare_units(parse: Parse, candidate: Candidate) -> bool:
    """Whether they are someone's ("his days"), a kind ("light years") or only introduce a date."""
    first = candidate.first
    if first and parse.tags[first - 1] in ("CD", "PRP$"):
        return True  # a number was refused with them
    if word_before(parse, candidate) in contexts.KINDS_OF_UNIT and parse.heads[first - 1] == first:
        return True
    dated = contexts.YEAR.fullmatch(word_after(parse, candidate))
    return bool(dated) or _not_a_length(parse, candidate)


def _not_some_day(parse: Parse, candidate: Candidate) -> bool:
    """ "One day" is in the future where it says when, and not how long: "will one day rule"."""
    first, stop = candidate.first, candidate.stop
    verb = parse.heads[stop - 1]
    hoped = word_before(parse, candidate) == "of" and parse.tags[stop : stop + 1] == ["VBG"]
    if hoped or parse.tags[first - 1 : first] == ["MD"]:
        return False
    return not (
        parse.deps[stop - 1] == "npadvmod"
        and parse.tags[verb] in ("VB", "VBN")
        and parse.lemmas[verb] not in ("last", "take", "stay", "wait", "spend")
        and (verb > first or word_after(parse, candidate) in (".", ","))
        and tense_at(parse, first, stop) > NEUTRAL
    )


def _not_an_era(parse: Parse, candidate: Candidate) -> bool:
    """Whether "today" or "tomorrow" is one day, as it isn't in "today's world"."""
    token, before = candidate.first, word_before(parse, candidate)
    head = parse.heads[token]
    if parse.deps[token] == "poss":
        return parse.lemmas[head].lower() not in contexts.ERAS
    if before == "of":
        coming = parse.lowers[token] == "tomorrow" and parse.tags[token - 2] == "NNS"
        return not coming and parse.lemmas[token - 2] not in contexts.ERAS
    if parse.lowers[token] != "today" or parse.deps[token] != "npadvmod":
        return True
    present = parse.tags[head] in ("VBZ", "VBP")
    opens = parse.sentences[parse.sentence_of[token]].start == token
    contrasts = opens or before in ("but", "and") or word_after(parse, candidate) == "than"
    contrasts = contrasts or before in contexts.ERAS
    lasts = any(parse.lowers[child] == "still" for child in parse.children[head])
    return not (before == "even" or (present and (contrasts or lasts)))


def _not_habitual(parse: Parse, candidate: Candidate) -> bool:
    """No one day is meant by "at night" or "night raids"."""
    token = candidate.first
    head = parse.heads[token]
    describes = parse.deps[token] == "compound" and parse.tags[head] == "NNS"
    return not describes and word_before(parse, candidate) not in ("at", "by", "election")


def _not_a_part_of_day(parse: Parse, candidate: Candidate) -> bool:
    """Whether it is a name, or goes on to say which: "the night he left", "the dawn of flight"."""
    token = candidate.stop - 1
    if parse.lowers[token] == "dawn" and word_after(parse, candidate) == "of":
        return True
    which = any(parse.deps[child] == "relcl" for child in parse.children[token])
    return which or names.is_named(parse, candidate)


def _not_the_weekend(parse: Parse, candidate: Candidate) -> bool:
    """A bare "weekend" is the nearest one where it dates a single thing: "a weekend raid"."""
    token = candidate.first
    head = parse.heads[token]
    return not (parse.deps[token] == "compound" and parse.lemmas[head] in contexts.HAPPENINGS)


GUARDS: dict[str, Callable[[Parse, Candidate], bool]] = {
    "year": _not_a_year,
    "short year": lambda parse, candidate: (
        parse.text[candidate.start + 1].isspace()
        or word_after(parse, candidate) in ("'", "’", *contexts.PLURAL_WORDS)
    ),
    "short decade": _is_an_age,
    "month": names.not_a_month,
    "short month": names.not_a_short_month,
    "season": names.not_a_season,
    "fraction": _not_a_date_by_number,
    "ordinal": _not_a_day,
    "dial": _not_a_clock,
    "gap": _has_complement,
    "length": _not_a_length,
    "units": _not_bare_units,
    "one day": _not_some_day,
    "habitual": _not_habitual,
    "share": lambda parse, candidate: word_after(parse, candidate) in contexts.COUNTING,
    "ended": lambda parse, candidate: word_after(parse, candidate) not in ("ended", "ending"),
    "attacks": lambda parse, candidate: word_after(parse, candidate) not in contexts.ATTACKS,
    "frequency": names.is_named,
    "title": names.is_named,
    "ad": lambda parse, candidate: "ad" in parse.words[candidate.first : candidate.stop],
    "era": _not_an_era,
    "part": _not_a_part_of_day,
    "unit": _not_the_current_unit,
    "reference": _not_a_reference,
    "day": names.is_a_title,
    "spelled day": lambda parse, candidate: not parse.words[candidate.first + 1].istitle(),
    "bare weekend": _not_the_weekend,
    "holiday": names.not_a_holiday,
    "rate": _not_a_rate,
    "ahead": _not_ahead,
    "loose dial": _not_a_loose_clock,
    "military": lambda parse, candidate: word_before(parse, candidate) not in ("at", "until"),
    "weekend": lambda parse, candidate: word_before(parse, candidate) != "over",
}
