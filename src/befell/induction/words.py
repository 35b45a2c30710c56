"""The word lists that schema induction consults. All but the pronouns are lemmas."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# A clause about the speaker or the reader is talk, not news.
PERSONAL = _words("I we We you You me us")

# These tell of speech, thought or a state, or need a further clause to mean anything.
EMPTY_VERBS = _words("""
    be have do say tell add ask talk speak note state explain comment respond reply quote
    cite describe insist suggest indicate mention refer acknowledge recall tweet contribute
    think know believe feel want need like love hope wish mean seem appear look sound see hear
    understand remember wonder consider expect try let allow help enable continue remain stay
    include involve belong depend exist matter represent base locate relate accord happen
    tend use become keep begin start get put prompt range characterize regard own lack
    specify elaborate report emphasize stress compare concern mark follow urge encourage
    prove decide intend require deserve
""")
# These say little without a noun: "take hostage", "make landfall".
LIGHT_VERBS = _words("""
    make take give go come bring hold set turn run leave show find call move send provide offer
    receive work live spend lead play face reach meet open end cause create pay carry stand sit
    pass serve change return enter issue draw place contain
""")

WHOLE_WITH_PEOPLE = _words("meet face lead play find")

PREPOSITIONS = _words("""
    with of for to from in on at into against as over through off near under onto across aboard
    outside toward towards
""")

# Heads that stand for anyone or anything, and so name no role.
ANYONE = _words("man woman people person individual other guy men pair couple one")
UNTELLING = _words("person organization location thing")  # as the labels of roles
UNITS = _words("% $ £ €")
ANYTHING = _words("""
    thing something anything everything nothing someone anyone everyone somebody anybody everybody
    nobody way lot kind sort type part number some all many most much more that this these those
    what which who whom it they them he she both each any none few several another one other such
    less enough half rest top bit fact example result addition cnn itself themselves himself
    herself latter former same first last end
""")
# Their object goes on to do something, and that is the news: "forced them to leave".
COMPELLING = _words("""
    force order compel persuade convince invite advise warn instruct permit direct push drive
    inspire teach remind inform notify assure thank promise watch
""")
# Their object takes a complement: "found him guilty".
NAMING = _words("name elect reelect appoint declare find pronounce crown vote rule rate rank")
LOCATIVES = _words("in at on near across outside off through")
