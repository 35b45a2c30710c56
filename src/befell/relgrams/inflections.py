"""Guess the stems of a typed word, without loading a tagger. The vocabulary picks among them."""

# Each stem, then its irregular forms.
_IRREGULAR = """
    be am is are was were been being; have has had; do does did done; go went gone; die dying;
    arise arose arisen; bear bore born borne; beat beaten; become became; begin began begun;
    bend bent; bind bound; bite bit bitten; bleed bled; blow blew blown; break broke broken;
    bring brought; build built; burn burnt; buy bought; catch caught; choose chose chosen;
    come came; deal dealt; dig dug; draw drew drawn; drink drank drunk; drive drove driven;
    eat ate eaten; fall fell fallen; feed fed; feel felt; fight fought; find found; flee fled;
    fly flew flown; forbid forbade forbidden; forget forgot forgotten; freeze froze frozen;
    get got gotten; give gave given; grow grew grown; hang hung; hear heard; hide hid hidden;
    hold held; keep kept; know knew known; lay laid; lead led; leave left; lend lent; lie lay lying;
    light lit; lose lost; make made; mean meant; meet met; mislead misled; overcome overcame;
    oversee oversaw overseen; overthrow overthrew overthrown; pay paid; plead pled; prove proven;
    rebuild rebuilt; ride rode ridden; ring rang rung; rise rose risen; run ran; say said;
    see saw seen; seek sought; sell sold; send sent; shake shook shaken; shoot shot; show shown;
    shrink shrank shrunk; sing sang sung; sink sank sunk; sit sat; slay slew slain; sleep slept;
    slide slid; speak spoke spoken; speed sped; spend spent; spin spun; stand stood;
    steal stole stolen; stick stuck; strike struck; swear swore sworn; sweep swept; swim swam swum;
    take took taken; teach taught; tear tore torn; tell told; think thought; throw threw thrown;
    tie tying; undergo underwent undergone; understand understood; uphold upheld; wake woke woken;
    wear wore worn; win won; withdraw withdrew withdrawn; withhold withheld; write wrote written;
    child children; foot feet; knife knives; life lives; thief thieves; wife wives
"""
IRREGULAR = {form: stem for stem, *forms in map(str.split, _IRREGULAR.split(";")) for form in forms}
ENDINGS = (
    *(("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("men", "man")),
    *(("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
)


def stems(word: str) -> list[str]:
    """A lower-case word, and then whatever it may be an inflection of."""
    found = [word, IRREGULAR.get(word, word)]
    for ending, replacement in ENDINGS:
        if word.endswith(ending) and len(word) > len(ending) + 1:
            stem = word.removesuffix(ending)
            found.append(stem + replacement)
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:
                found.append(stem[:-1])
    return list(dict.fromkeys(found))
