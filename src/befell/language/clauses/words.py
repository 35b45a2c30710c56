"""The word lists that clause analysis consults: lemmas in lower case, and labels of names."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


TIMES = _words("DATE TIME")
MEASURES = TIMES | _words("MONEY PERCENT QUANTITY CARDINAL")
PLACES = _words("GPE LOC FAC")

RELATIVES = _words("who whom which that")
PARTICLES = _words("up down out off away aside back over")
NOBODY = _words("nobody none nothing neither noone")
NOT_NEGATING = _words("only just merely")  # after "not"

# "X of Y" is about Y.
PARTITIVES = _words("""
    all any both each either neither few many more most much none one several some two three
    dozen score hundred thousand million billion trillion percent pct % half third quarter
    number total lot plenty couple pair handful majority minority rest remainder bulk portion
    piece bit amount quantity kind sort type variety range series string spate wave flurry
    group bunch crowd team band gang mob host set batch trio thousands hundreds dozens millions
    ton tonne pound kilo kilogram gram ounce barrel gallon litre liter bushel worth
""")

REPORTING = _words("""
    say tell add report announce claim state note write argue insist warn explain allege assert
    declare confirm acknowledge admit concede contend maintain suggest indicate testify recall
    predict estimate believe think deny charge complain stress emphasize reveal disclose tweet
    reply respond comment conclude observe remark ask
""")

# What follows these did not happen: "failed to win", "denied killing", "denied that he lied".
NEGATING = _words("fail refuse decline deny neglect forget avoid unable unwilling")
PREVENTING = _words("prevent stop keep bar ban prohibit block refrain restrain deter")  # from

# The infinitive after these did happen, or is said to have.
IMPLYING = _words("""
    manage begin start continue cease happen go come get force compel cause lead prompt help
    prove turn able use appear seem believe say think allege report know find see suspect
    proceed choose opt dare hasten rush
""")
# What follows these is no more than a possibility.
IMAGINING = _words("""
    hope wish want fear expect predict doubt wonder propose consider recommend demand urge
    request plan risk contemplate imagine suppose
""")
ALLOWING = _words("let allow permit enable")  # when negated, so is what follows
CONDITIONS = _words("if unless whether lest")

# With these, it is the object who acts in "... of doing", "... for doing", "... into doing".
BLAMING = PREVENTING | _words("""
    accuse charge convict acquit suspect indict arrest sentence jail fine sue punish blame
    criticize criticise praise thank credit condemn fault fire suspend detain investigate try
    pressure force trick talk discourage find prosecute execute imprison attack slam
""")
CIRCUMSTANTIAL = _words("after before by while without")  # but not after these prepositions
# With these, it is the object who acts in "... to do" and "..., doing".
SENDING = _words("name appoint elect nominate promote hire send dispatch deploy choose pick select")
# "... on charges of doing": the doer is found from the verb above the noun.
ACCUSATIONS = _words("""
    charge count suspicion accusation allegation conviction role intention responsibility credit
""")
# The subject, not the object, acts in the infinitive after these.
PROMISING = _words("promise threaten use spend take have begin start")

# These nouns fill no gap in a relative clause: "the day he left".
CIRCUMSTANCES = _words("time day year week month night moment way reason place morning minute")
# Before a noun, these are adjectives and tell of no event.
WEAK_PARTICIPLES = _words("""
    allege call unite suspect propose expect report relate base estimate give limit continue
    increase arm advance detail complicate unidentified involve interested concern
""")

# Prepositions under which a date says when, and not how long or how much.
WHEN = _words("time on in at during since until till before after by around through within over")
ACCUSING = _words("accuse convict acquit suspect clear strip rob deprive inform warn")  # of

# Verbs whose nouns take the doer after "of": "the resignation of Smith".
INTRANSITIVE = _words("""
    die resign retire arrive depart explode erupt collapse crash disappear emerge rise fall
    return escape flee withdraw fail succeed grow decline increase spread appear testify protest
    march meet visit respond react decide agree refuse surrender retreat land sink occur
    recover comment speak apologize confess defect come go sit stand turn run walk try stop live
    work wait smile laugh
""")
# Verbs whose nouns take the one affected before "'s": "Smith's arrest".
AFFECTING = _words("""
    arrest murder kill assassinate kidnap abduct capture release execute convict acquit indict
    sentence try appoint nominate elect reelect inaugurate dismiss fire oust remove suspend expel
    deport extradite detain imprison rescue defeat promote replace bury injure shoot slay destroy
    impeach prosecute treat diagnose confirm
""")

TITLES = _words("""
    president chairman chairwoman chief executive director officer minister secretary governor
    senator sen. rep. gov. mayor judge justice attorney lawyer prosecutor spokesman spokeswoman
    spokesperson leader manager coach captain commander general gen. col. colonel lt. sgt.
    ambassador professor analyst economist editor writer author actor actress singer producer
    founder ceo king queen prince princess pope bishop archbishop chancellor premier speaker
    commissioner sheriff correspondent reporter journalist candidate nominee striker star
    treasurer administrator adviser engineer architect composer artist poet historian
""")

# The second of two objects after these says what the first becomes: "named Smith president".
NAMING = _words("name elect reelect appoint call declare nominate designate dub proclaim crown")
# With "to" these are auxiliaries, and make no clause of their own.
AUXILIARIES = _words("have go use get seem appear happen tend ought")
# An event noun's doer is the subject of these verbs: "launched an attack".
PERFORMING = _words("""
    carry launch make conduct stage commit mount give reach hold perpetrate begin start complete
    announce plan attempt lead submit tender offer file issue sign pay take admit continue resume
""")
# Their subject is the one affected: "faces arrest".
UNDERGOING = _words("face undergo suffer win receive survive escape await avoid seek")
OCCURRING = _words(
    "occur happen take come begin start erupt"
)  # their time and place are the noun's
COMPARATIVES = _words("fewer less more")  # after "no"
COMPANY_SUFFIXES = _words("inc inc. corp corp. ltd ltd. plc co co. jr jr. sr sr. llc")
UNREAL = _words("possible potential planned proposed future any attempted")

# Adverbs that tie a sentence to the one before, and add nothing to its own statement.
CONNECTIVES = _words("""
    also however meanwhile moreover furthermore nevertheless nonetheless thus therefore hence
    instead indeed besides additionally consequently likewise similarly too though yet so
""")
COLLECTIVE = _words("between among amongst")  # their conjuncts can't be taken one at a time
