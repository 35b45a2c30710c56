"""The word lists behind mentions and their coreference, all in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NAME_TYPES = {
    "PERSON": ("person",),
    "ORG": ("organization",),
    "GPE": ("location",),
    "LOC": ("location",),
    "FAC": ("location", "structure"),
    "NORP": ("person", "group"),
    "EVENT": ("activity",),
    "WORK_OF_ART": ("art",),
    "LAW": ("publication",),
    "PRODUCT": ("device",),
    "LANGUAGE": (),
}
NUMERIC_TYPES = {
    "DATE": ("time_unit",),
    "TIME": ("time_unit",),
    "MONEY": ("amount",),
    "PERCENT": ("amount",),
    "QUANTITY": ("amount",),
}

HONORIFICS = _words(
    """mr mrs ms miss dr sir dame lord lady prof rev sen rep gov gen col lt maj capt sgt cpl pfc pvt
    spc adm cmdr det st sheikh sheik"""
)
# Words that a name may be preceded by, and that are no part of it.
TITLES = HONORIFICS | _words(
    """president minister secretary chairman chairwoman chancellor premier senator governor mayor
    judge justice general colonel lieutenant major captain sergeant admiral commander chief officer
    director ambassador attorney sheriff speaker leader king queen prince princess pope bishop
    archbishop cardinal father imam ayatollah rabbi professor doctor coach spokesman spokeswoman
    congressman congresswoman representative commissioner detective ceo"""
)
COMPANY_SUFFIXES = _words(
    "inc incorporated corp corporation co cos company ltd limited plc llc lp ag sa nv spa gmbh ab"
)
# A name that ends in one of these is of that type, whatever the recogniser says.
PLACE_DESIGNATORS = _words(
    """airport avenue boulevard bridge canyon city county district highway island islands mountains
    ocean peninsula province region river road sea square stadium street township valley"""
)
BODY_DESIGNATORS = _words(
    """administration agency army association battalion brigade bureau coalition commission
    committee council federation forces foundation front group institute ministry movement
    organisation organization party police union university"""
)
DESIGNATORS = {
    **dict.fromkeys(PLACE_DESIGNATORS, ("location",)),
    **dict.fromkeys(BODY_DESIGNATORS, ("organization",)),
}
GENERATIONS = _words("jr sr ii iii")
COMPANY_NOUNS = _words("company firm")
PUBLIC_BODIES = _words(
    "agency army association council department government ministry party police university"
)
SAME_NAMES = {
    **dict.fromkeys(("us", "usa", "america", "united states of america"), "united states"),
    **dict.fromkeys(("uk", "britain", "great britain"), "united kingdom"),
    "ussr": "soviet union",
    "un": "united nations",
    "eu": "european union",
}

# "The city of Mosul" is Mosul.
PLACE_NOUNS = _words(
    """city town village capital state province district region county island port suburb
    neighborhood neighbourhood republic nation municipality department resort hamlet"""
)
# "A group of soldiers" is as much soldiers as it is a group.
PARTITIVES = _words(
    """group number dozen hundred thousand million score couple pair handful lot majority rest half
    percent crowd team band series kind type total"""
)
PLURAL_NOUNS = _words("police people personnel clergy cattle")
DEFINITE = _words("the this that these those both")
# A noun phrase with one of these names something new, however definite it is.
NOVEL = _words("other another next last previous second third former latter rest more same own")
# Nouns that stand for no one thing, though they take "the".
VAGUE_NOUNS = _words(
    "time way end fact thing one part case kind sort lot day year week month percent pct"
)
# With no article, these are anyone at all.
GENERIC_NOUNS = _words("people man woman child other person individual")
SPEECH_VERBS = _words(
    """say tell add write ask explain recall note state continue reply insist tweet declare warn
    announce report testify argue admit claim"""
)
# "It seems that…" and "it is likely that…" have no referent.
IMPERSONAL_VERBS = _words("be seem appear take turn remain become look feel happen sound")

MALE = _words(
    """he him his himself mr sir lord king prince pope father son brother husband uncle nephew
    grandfather grandson boyfriend man boy guy gentleman spokesman congressman businessman gunman
    policeman sheikh sheik bishop archbishop cardinal imam ayatollah priest dad"""
)
FEMALE = _words(
    """she her hers herself mrs ms miss dame lady queen princess mother daughter sister wife aunt
    niece grandmother granddaughter girlfriend woman girl spokeswoman congresswoman chairwoman
    businesswoman policewoman actress waitress widow bride nun mom"""
)
GENDERS = dict.fromkeys(MALE, "male") | dict.fromkeys(FEMALE, "female")

# Each personal pronoun's subject form.
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
    )
    for form in forms.split()
}
RELATIVES = _words("who whom whose which that")
HUMAN_PRONOUNS = _words(
    "who whom whoever someone somebody anyone anybody everyone everybody nobody"
) | {form for form, subject in PRONOUNS.items() if subject not in ("it", "they")}
