"""Whether the clause around a time looks back or ahead."""

from befell.records.parses import Parse

# How strongly a clause points to the past (below 0) or the future (above 0).
PAST, RATHER_PAST, NEUTRAL, RATHER_FUTURE, FUTURE = range(-2, 3)

MODALS = frozenset(
    ("will", "'ll", "’ll", "wo", "shall", "must", "would", "should", "may", "might", "can")
)
PLANNING = frozenset(
    """schedule expect plan slate set due intend hope aim go postpone adjourn reschedule
    delay propose promise pledge vow threaten payable effective expire upcoming deadline
    likely poise extend""".split()  # noqa: SIM905
)
DEADLINES = frozenset(("by", "until", "till", "through", "before", "for", "to"))
DEPENDENT = frozenset(("xcomp", "conj", "pcomp", "advcl", "acl", "ccomp", "relcl"))
TIMELESS = frozenset(("follow", "come", "say", "show", "remain", "include", "mark", "compare"))
IMPLICATIVE = frozenset(
    (
        "begin",
        "start",
        "continue",
        "manage",
        "fail",
        "try",
        "refuse",
        "decline",
        "appear",
        "seem",
        "force",
        "able",
        "unable",
        "have",
        "come",
        "use",
    )
)
FIXING = frozenset(("schedule", "set", "plan"))
FARTHEST = 12  # links climbed in search of a verb


def tense_at(parse: Parse, first: int, stop: int) -> int:
    """The tense that governs the tokens, from PAST to FUTURE."""
    before = parse.lowers[first - 1] if first else ""
    if before == "since":
        return PAST
    token = stop - 1
    while first <= parse.heads[token] < stop and parse.heads[token] != token:
        token = parse.heads[token]
    # A time that describes a noun ("the June election") is only loosely tied to the verb.
    loose = describes = parse.deps[token] in ("compound", "nmod", "amod", "poss", "nummod")
    for _ in range(FARTHEST):
        if parse.heads[token] == token:
            break
        token = parse.heads[token]
        if _is_plan(parse, token, before):
            return FUTURE if not loose else RATHER_FUTURE
        if parse.pos[token] not in ("VERB", "AUX"):
            loose = loose or parse.pos[token] in ("NOUN", "PROPN")
        elif (tense := _tense_of(parse, token)) is not None:
            if describes and tense == RATHER_FUTURE:
                return RATHER_PAST
            if tense == PAST and (before in ("until", "through") or parse.lemmas[token] in FIXING):
                return NEUTRAL if before != "on" else RATHER_PAST
            return (
                softened(tense) if loose or (tense == PAST and before in ("by", "for")) else tense
            )
    return RATHER_PAST


def softened(tense: int) -> int:
    """The same leaning, but one that a much nearer date can overrule."""
    return max(RATHER_PAST, min(tense, RATHER_FUTURE))


def _is_plan(parse: Parse, token: int, before: str) -> bool:
    """Whether the time is what something is "scheduled for" or "due" on."""
    if parse.lemmas[token] not in PLANNING:
        return False
    if parse.pos[token] in ("ADJ", "NOUN"):
        return parse.lowers[token] not in ("set", "plan", "delay")
    pending = before in DEADLINES or parse.deps[token] == "acl"
    return parse.pos[token] == "VERB" and parse.lemmas[token] != "go" and pending


def _tense_of(parse: Parse, verb: int) -> int | None:
    """The verb's own tense, or None if it takes that of the verb above."""
    helpers = [child for child in parse.children[verb] if parse.deps[child] in ("aux", "auxpass")]
    words = [parse.lowers[helper] for helper in helpers]
    tag = parse.tags[helpers[0] if helpers else verb]
    if MODALS.intersection(words):
        return RATHER_PAST if "have" in words and parse.tags[verb] == "VBN" else FUTURE
    if "could" in words:
        return RATHER_PAST
    if tag == "TO":
        return _infinitive(parse, verb, words)
    if tag == "VBD":
        return PAST
    if tag in ("VBZ", "VBP"):
        perfect = helpers and parse.lemmas[helpers[0]] == "have"
        if perfect:
            return PAST
        return RATHER_PAST if parse.lemmas[verb] in TIMELESS else RATHER_FUTURE
    if tag == "VBN":
        return None if parse.deps[verb] == "conj" else PAST
    return None if parse.deps[verb] in DEPENDENT else NEUTRAL


def _infinitive(parse: Parse, verb: int, helpers: list[str]) -> int | None:
    if "have" in helpers:
        return PAST
    head = parse.heads[verb]
    if parse.lemmas[head] in PLANNING or parse.lowers[head] in ("is", "are"):
        return FUTURE if parse.tags[head] != "VBD" else RATHER_FUTURE
    return None if parse.lemmas[head] in IMPLICATIVE else NEUTRAL
