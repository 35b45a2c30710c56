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
# Without those that are also English words, or common in names and abbreviations.
FOREIGN = word_set(
    """der das und ist nicht mit dem den ein eine einen einer auf für sich auch nach bei wird
    wurde sind dass im zu zum zur aus über werden haben noch sie les des une est et dans pour qui
    que sur pas avec au aux ont été sont cette mais ses elle ce el los las por para una con su sus
    se fue más como pero este esta entre sobre en de la le il che della delle dei degli nel nella
    gli sono anche alla stato più non di è não uma com dos em ao foi são pelo pela mais seu sua na
    het een niet zijn voor dat te ook naar bij worden heeft werd uit aan och att det som på är för
    av har inte till ett og er til ikke af fra blev się nie jest że przez oraz od jak że je jsou
    byl ale také ve bir bu için ile olarak olan ja oli että ei mukaan az és hogy egy nem și în cu
    pe din care fost yang dan untuk dengan dari ini itu pada tidak akan ang ng mga sa ay ya wa kwa
    katika của và các trong được"""
)
