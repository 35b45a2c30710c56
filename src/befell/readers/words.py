"""Frequent words that tell English from the other languages written in Latin letters."""


def word_set(words: str) -> frozenset[str]:
    """The words of a list that is written with spaces between them."""
    return frozenset(words.split())


# With the shorthand of market reports, which can do without any function word.
ENGLISH = word_set(
    """the and to of that it with as at by from this be are were been has have had not but or his
    her he she they their them its who which what when would could should said says after about
    more than into over new you your our one two there if out up for vs net loss profit sales revs
    shr mln dlrs cts pct year share note prior record pay"""
)
# Foreign words that English news is full of, in names.
PARTICLES = word_set("de la le el los las en di dei del della der den dos das al un")
# Without those that are also English words or abbreviations.
FOREIGN = PARTICLES | word_set(
    """und ist nicht mit dem ein eine einen einer auf für sich auch nach bei wird wurde sind dass
    im zu zum zur aus über werden haben noch sie les des une est et dans pour qui après que sur
    pas avec au aux ont été sont cette mais ses elle ce tras por para una con su sus se fue más
    como pero este esta entre sobre il che delle degli nel nella gli sono anche alla stato più non
    è não uma com em ao foi são pelo pela mais seu sua na het een niet zijn voor dat te ook naar
    bij worden heeft werd uit aan och att det som på är för av har inte till ett og er til ikke af
    fra blev się nie jest że przez oraz od jak że je jsou byl ale také ve bir bu için ile olarak
    olan ja oli että ei mukaan az és hogy egy nem și în cu pe din care fost yang dan untuk dengan
    dari ini itu pada tidak akan ang ng mga sa ay ya wa kwa katika của và các trong được"""
)
