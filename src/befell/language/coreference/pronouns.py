"""Link pronouns: by agreement and salience, and "I" to whoever is quoted."""

import bisect
import re

from befell.language.coreference.chains import Draft, link
from befell.language.coreference.names import speaks
from befell.language.coreference.words import IMPERSONAL_VERBS, PRONOUNS
from befell.records.parses import Parse

QUOTATION = re.compile(r"(?<![\w.,?!])[\"“](?=\S)[^\"“”]*")
SUBJECTS = ("nsubj", "nsubjpass")
CORE_ARGUMENTS = (*SUBJECTS, "dobj")
NEAREST = 40  # mentions that are weighed for a pronoun
FARTHEST = {"he": 6, "she": 6, "it": 1, "they": 2}  # sentences back

# What a candidate gains or loses. A pronoun stays unresolved unless one reaches `LEAST`.
SALIENCE = {
    **{"nsubj": 3.0, "nsubjpass": 2.8, "dobj": 1.5, "poss": 1.3, "attr": 0.8, "appos": 0.8},
    **{"compound": -2.0, "nmod": -2.0, "amod": -2.0, "npadvmod": -1.0},
}
PER_SENTENCE, PER_MENTION = -0.8, -0.08
SAME_PRONOUN, KNOWN_GENDER, ESTABLISHED, GOVERNING = 0.8, 1.0, 0.8, 1.5
UNTYPED_NAME, COORDINATED, COLLECTIVE = -2.0, -0.5, -2.0
SUITS_IT = {"organization": 0.5, "location": -0.5}
SUITS_THEY = {"person": 1.0, "organization": 0.7, "location": -0.7, "number": -1.0}
NOT_IT = ("person", "time_unit", "amount", "number")
LEAST = {"he": -6.0, "she": -6.0, "it": 1.6, "they": -0.5}


def link_pronouns(parse: Parse, mentions: list[Draft], at: dict[int, Draft]) -> None:
    """Chain the personal pronouns of a document."""
    speakers = []
    for number, mention in enumerate(mentions):
        if mention.kind != "pronoun" or not (form := PRONOUNS.get(mention.word)):
            continue
        if len(mention.chain.members) > 1 and parse.deps[mention.head] == "appos":
            continue  # "the mayor herself"
        if form not in FARTHEST:
            speakers.append(mention)
        elif form != "it" or not _is_impersonal(parse, mention.head):
            candidates = mentions[max(0, number - NEAREST) : number]
            if antecedent := _antecedent(parse, mention, candidates, at):
                link(antecedent, mention)
    if speakers:
        _link_speakers(parse, speakers, at)


def _is_impersonal(parse: Parse, it: int) -> bool:
    """Whether "it" only holds the place of a later clause."""
    verb = parse.heads[it]
    if parse.lowers[it] != "it":
        return False
    later = {parse.deps[child] for child in parse.children[verb] if child > verb}
    if parse.deps[it] == "nsubjpass":
        return "ccomp" in later
    if parse.lemmas[verb] not in IMPERSONAL_VERBS and parse.pos[verb] != "ADJ":
        return False
    return not later.isdisjoint(("ccomp", "xcomp", "advcl", "attr"))


def _subjects(parse: Parse, token: int) -> list[int]:
    """The subjects of the clauses that a token is in, from the innermost out."""
    found = []
    heads, deps = parse.heads, parse.deps
    for _ in range(NEAREST):
        if heads[token] == token:
            break
        below, token = token, heads[token]
        found += [c for c in parse.children[token] if deps[c] in SUBJECTS and c != below]
    return found


def _barred(parse: Parse, pronoun: int) -> list[int]:
    """What an object pronoun can't be: "Smith" in "Smith hit him", "a photo" in "a photo of it"."""
    governor = parse.heads[pronoun]
    if parse.deps[pronoun] == "pobj":
        governor = parse.heads[governor]
    elif parse.deps[pronoun] not in ("dobj", "dative"):
        return []
    barred = [c for c in parse.children[governor] if parse.deps[c] in CORE_ARGUMENTS]
    # In "police held two men and charged them", the second verb has the first one's subject.
    if parse.deps[governor] == "conj" and not any(parse.deps[c] in SUBJECTS for c in barred):
        barred += _subjects(parse, governor)[:1]
    return [governor, *barred]


def _suitability(parse: Parse, form: str, gender: str, other: Draft) -> float | None:
    """How well a mention agrees with a pronoun, or None if it doesn't."""
    chain = other.chain
    if other.kind == "pronoun":
        return SAME_PRONOUN + (gender != "") if PRONOUNS.get(other.word) == form else None
    if gender:
        if other.plural or chain.gender not in ("", gender):
            return None
        if chain.sort == "person":
            return KNOWN_GENDER if chain.gender else 0.0
        return UNTYPED_NAME if not chain.sort and other.kind == "name" else None
    if form == "it":
        return None if other.plural or chain.sort in NOT_IT else SUITS_IT.get(chain.sort, 0.0)
    if chain.sort in ("time_unit", "amount"):
        return None
    if other.plural:
        return SUITS_THEY.get(chain.sort, 0.0)
    if any(parse.deps[child] == "conj" for child in parse.children[other.head]):
        return COORDINATED
    return COLLECTIVE if chain.sort == "organization" else None


def _antecedent(
    parse: Parse, pronoun: Draft, candidates: list[Draft], at: dict[int, Draft]
) -> Draft | None:
    head, deps, sentence_of = pronoun.head, parse.deps, parse.sentence_of
    form = PRONOUNS[pronoun.word]
    governing = _subjects(parse, head)
    reflexive = pronoun.word.endswith(("self", "selves"))
    barred = [at[t].chain for t in _barred(parse, head) if t in at and not reflexive]
    best, most = None, LEAST[form]
    sentence, gender = sentence_of[head], pronoun.chain.gender
    for between, other in enumerate(reversed(candidates)):
        back = sentence - sentence_of[other.head]
        if back > FARTHEST[form]:
            break
        score = _suitability(parse, form, gender, other)
        if score is None or other.chain in barred or not parse.prose[sentence - back]:
            continue
        score += (
            SALIENCE.get(deps[other.head], 0.0)
            + PER_SENTENCE * back
            + PER_MENTION * between
            + ESTABLISHED * (len(other.chain.members) > 1)
            + GOVERNING * (other.head in governing) * (1 + reflexive)
        )
        if score > most:
            best, most = other, score
    # "Smith and Jones… they": the pronoun is neither of them.
    if best and form == "they" and best.chain.sort != "organization" and best.kind != "pronoun":
        return best if best.plural else None
    return best


def _link_speakers(parse: Parse, pronouns: list[Draft], at: dict[int, Draft]) -> None:
    """Chain "I", "we" and "you" within each voice, and a quoted "I" to its speaker."""
    quotations = [match.span() for match in QUOTATION.finditer(parse.text)]

    def quotation_of(token: int) -> int:
        number = bisect.bisect_right(quotations, (parse.starts[token], 0)) - 1
        return number if number >= 0 and parse.starts[token] < quotations[number][1] else -1

    sources = [
        mention for head, mention in at.items() if speaks(parse, head) and quotation_of(head) < 0
    ]
    voices: dict[tuple[object, str], Draft] = {}
    for pronoun in pronouns:
        form, number = PRONOUNS[pronoun.word], quotation_of(pronoun.head)
        speaker = _speaker(parse, quotations[number], sources) if number >= 0 else None
        if speaker and form == "i" and speaker.chain.sort == "person" and not speaker.plural:
            link(speaker, pronoun)
        else:
            voice = speaker.chain if speaker and form == "we" else number
            link(voices.setdefault((voice, form), pronoun), pronoun)


def _speaker(parse: Parse, quotation: tuple[int, int], sources: list[Draft]) -> Draft | None:
    """The source in a quotation's last sentence, or else in its first or the one before."""
    first, last = (bisect.bisect_right(parse.starts, edge) - 1 for edge in quotation)
    at = bisect.bisect_left(sources, first, key=lambda source: source.head)
    sentence_of = parse.sentence_of
    if at < len(sources) and sentence_of[sources[at].head] == sentence_of[last]:
        return sources[at]
    if at and sentence_of[sources[at - 1].head] >= sentence_of[first] - 1:
        return sources[at - 1]
    return None
