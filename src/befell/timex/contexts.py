"""Words and patterns by which the guards know a time's surroundings."""

import re

NAMES = frozenset(("PERSON", "ORG", "WORK_OF_ART", "PRODUCT", "FAC", "GPE", "LOC", "LAW"))
TIME_PREPOSITIONS = frozenset(
    """in on since until till by from to through before after during between and of for
    around""".split()  # noqa: SIM905
)
LABELS = frozenset(
    """flight room page pages number no no. # § route highway model part serial reference ref code
    section article resolution bill act form suite extension ext box gate platform version chapter
    verse psalm rule order item unit invoice ticket pin train bus""".split()  # noqa: SIM905
)
GLUED_BEFORE = re.compile(r"(?:[$£€¥#@_\w]|\d[.,:]|\w/(?=\D))\Z")
GLUED_AFTER = re.compile(r"[\w%°@]|[.,:]\d|\.(?:com|org|html?)\b")
CODE_BEFORE = re.compile(r"(?:(?<![\d/])(?:\d{3}|\d{5,})|\b[A-Z]{1,4}|\(\d{3}\) ?\d{3})-\Z|/\Z")
CARRIER = re.compile(r"(?!US|UK|EU|UN|FY|AD|IN|OF|BY|TO)[A-Z]{2}")  # of a flight number
YEAR = re.compile(r"[12]\d{3}(?:[-–]\d+)?")
RECENT_YEAR = re.compile(r"20(?!00)[0-3]\d")
MILITARY = re.compile(r"0\d{3}")
AGE = re.compile(r"[-\s]+(?:olds?|of\s+age|(?:his|her)\s+(?:junior|senior))\b", re.I)
FESTIVE = frozenset(("holiday", "weekend", "celebration", "festival", "break", "period", "season"))
YEARLY = frozenset(
    """earnings results sales profits losses revenues figures elections midterms games olympics
    attacks exports imports levels prices candidates hopefuls contenders primaries protests
    riots floods""".split()  # noqa: SIM905
)
TITLE_OPENERS = frozenset(("Bloody", "Black", "Super", "Cyber", "Operation"))
TITLE_CLOSERS = frozenset(
    ("Times", "Telegraph", "Mirror", "Express", "Herald", "Mail", "Show", "Night")
)
UNCAPITALISED = frozenset(
    ("today", "tonight", "week", "morning", "night", "noon", "midnight", "dawn", "days", "years")
)
QUOTES = ('"', "“", "``", "‘")
CLOSING_QUOTE = re.compile(r"[.,]?(?:[\"”]|'')")
OPEN_TITLE = re.compile(r'(?<=[a-z] )(?:["“]|``)(?:[A-Z]\w+ )+\Z')
PROTEST = re.compile(r"March (?:for|on|to) (?:the )?[A-Z]")
NAMESAKES = frozenset(("march", "april", "may", "june", "august"))
VERBS = frozenset(("may", "march", "mar", "sat", "wed", "fall", "spring", "am"))
STREETS = frozenset(("street", "road", "avenue", "lane", "square"))
IDIOMS = (
    "carry the day",
    "win the day",
    "save the day",
    "order of the day",
    "back in the day",
    "the last minute",
)
ATTACKS = frozenset(("attacks", "terror", "terrorist", "hijackers", "commission"))
COUNTING = frozenset(("ago", "earlier", "later", "before", "after"))
PLURAL_WORDS = ("minutes", "hours", "days", "years")  # of a title in quotation marks
ERAS = frozenset(
    """world society youth generation economy climate environment standard dollar money
    technology politics culture market marketplace workplace workforce media student child kid
    teenager consumer computer america""".split()  # noqa: SIM905
)
KINDS_OF_UNIT = frozenset(
    """light working work office school business opening visiting banking trading morning evening
    daylight daytime overnight kilowatt megawatt""".split()  # noqa: SIM905
)
HAPPENINGS = frozenset(
    """announcement attack raid meeting summit interview election vote violence shooting bombing
    talk speech statement report visit trip rally protest clash crash poll""".split()  # noqa: SIM905
)
SUBJECTS = frozenset(("i", "he", "she", "we", "they"))
PLURAL_TAGS = ("NNS", "NNPS")
MEASURES = frozenset(("MONEY", "PERCENT", "QUANTITY"))
