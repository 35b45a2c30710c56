"""Whether the clause around a time looks back or ahead, judged by a linear model."""

from befell.bundled import DATA
from befell.records.parses import Parse
from befell.timex.weights import log_odds

WEIGHTS = DATA / "tense.npz"
# A tense is the log odds, rounded, that the time lies ahead.
PAST, RATHER_PAST, NEUTRAL, RATHER_FUTURE, FUTURE = -7, -1, 0, 1, 7
CLEAR = 3  # the strength from which a tense leaves little doubt

DECIDING = {"since": PAST, "effective": RATHER_FUTURE}  # whatever the verb
FINITE = frozenset(("VBD", "VBZ", "VBP", "MD"))
# Other words before a time may belong to one kind only, as "on" does to days.
TELLING = frozenset(
    """since until till by through for before after from to of than starting beginning effective
    due payable ahead""".split()  # noqa: SIM905
)
# In the present tense these verbs state or report, where others announce: "it opens in May".
TIMELESS = frozenset(
    """be have say show remain include mark compare follow come know think believe suggest claim
    deny allege accuse describe recall remember report tell stand seem appear""".split()  # noqa: SIM905
)
MODALS = ("will", "'ll", "’ll", "wo ", "shall", "should", "must")
MODIFIERS = frozenset(("compound", "nmod", "amod", "poss", "nummod"))
CLOSE = 4  # tokens after a verb within which a time is seldom attached to it in error
FARTHEST = 12  # links climbed in search of a finite verb


def tense_at(parse: Parse, first: int, stop: int) -> int:
    """The tense that governs the tokens, from PAST to FUTURE."""
    if first and parse.lowers[first - 1] in DECIDING:
        return DECIDING[parse.lowers[first - 1]]
    found = features(parse, first, stop)
    if not any(name.startswith(("nearest", "left", "right")) for name in found):
        return RATHER_PAST  # with no verb, as in a caption, news mostly looks back
    return max(PAST, min(round(log_odds(WEIGHTS, found)), FUTURE))


def softened(tense: int) -> int:
    """The same leaning, but one that a much nearer date can overrule."""
    return max(RATHER_PAST, min(tense, RATHER_FUTURE))


def features(parse: Parse, first: int, stop: int) -> list[str]:
    """The words on the way from a time up to its finite verb. The time's own are not used."""
    heads, token = parse.heads, stop - 1
    while first <= heads[token] < stop and heads[token] != token:
        token = heads[token]
    before = parse.lowers[max(first - 2, 0) : first]
    lead = (
        " ".join(word for word in before if word in TELLING)
        if TELLING.intersection(before[-1:])
        else ""
    )
    found = ["bias", f"lead {lead}"]
    # The route tells how closely the time is tied to a verb: "the June election" only loosely.
    route = "modifier" if parse.deps[token] in MODIFIERS else ""
    forms = ""
    for _ in range(FARTHEST):
        if heads[token] == token:
            break
        token = heads[token]
        pos, lemma = parse.pos[token], parse.lemmas[token].lower()
        if pos in ("VERB", "AUX"):
            form, finite = _form(parse, token)
            kind = f"{lemma in TIMELESS} {_plain(form)} {_plain(forms)}"
            place = "upper" if forms else "nearest"
            found += (
                f"{place} {form}",
                f"{place} {lemma}",
                f"{place} {lemma} {lead}",
                f"{place} {lemma} {form} {forms}",
                f"{place} {form} {parse.deps[token]}",
                f"route {route} {form} {forms}",
                f"lead {lead} {form} {forms}",
                f"kind {route} {kind}",
                f"close {0 < first - token <= CLOSE} {bool(lead)} {kind}",
            )
            forms = form
            if finite:
                break
        elif pos != "ADP":
            found += (f"{pos} {lemma} {bool(forms)}", f"{lemma} {lead} {bool(forms)}")
            route = route or ("noun" if pos in ("NOUN", "PROPN") else "")
    return found + _surroundings(parse, first, stop)


def _form(parse: Parse, verb: int) -> tuple[str, bool]:
    """The verb's first auxiliary and its tag, as in "will VB", and whether that has a tense."""
    helpers = [child for child in parse.children[verb] if parse.deps[child] in ("aux", "auxpass")]
    if not helpers:
        return parse.tags[verb], parse.tags[verb] in FINITE
    tag = parse.tags[helpers[0]]
    word = parse.lowers[helpers[0]] if tag == "MD" else f"{parse.lemmas[helpers[0]]} {tag}"
    perfect = "have" if "have" in (parse.lowers[helper] for helper in helpers[1:]) else ""
    denied = word == "could" and any(parse.deps[child] == "neg" for child in parse.children[verb])
    return f"{word} {perfect} {'not' * denied} {parse.tags[verb]}", tag in FINITE


def _plain(form: str) -> str:
    """The form, with the rarer ones gathered into the plain present and the plain future."""
    if form in ("VBZ", "VBP"):
        return "present"
    return "future" if form.startswith(MODALS) and "have" not in form else form


def _surroundings(parse: Parse, first: int, stop: int) -> list[str]:
    """The nearest verbs on either side, which still tell where the parse has gone wrong."""
    sentence = parse.sentences[parse.sentence_of[first]]
    sides = {
        "left": range(first - 1, max(sentence.start, first - 2 * FARTHEST) - 1, -1),
        "right": range(stop, min(sentence.stop, stop + FARTHEST)),
    }
    found = []
    for side, tokens in sides.items():
        verb = next((token for token in tokens if parse.pos[token] in ("VERB", "AUX")), None)
        if verb is not None:
            found.append(f"{side} {_form(parse, verb)[0]}")
    return found
