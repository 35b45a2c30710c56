"""Build the word table from WordNet 3.0's database files.

Usage: build_wordnet.py WORDNET_FOLDER   (Debian's wordnet-base installs /usr/share/wordnet)
"""

import gzip
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from befell.bundled import DATA
from befell.language.wordnet import SUPERSENSES

MOST_SENSES = 3
LEAST_SHARE = 0.4  # of the first sense's count, for a later sense to be kept

# The noun senses under which each type's words fall.
TYPE_ROOTS = {
    "person": "person.1 people.1",
    "organization": "organization.1 assembly.4 administration.2 court.1",
    "location": "location.1 geological_formation.1 body_of_water.1 land.4 road.1",
    "time_unit": "time_unit.1 time_period.1",
    "number": "number.2",
    "amount": "amount.1 money.1 unit_of_measurement.1 proportion.1 cost.1",
    "building": "building.1",
    "structure": "structure.1 facility.1",
    "drug": "drug.1",
    "nutrient": "food.1 food.2",
    "illness": "illness.1 ill_health.1",
    "animal": "animal.1",
    "game": "game.1 game.2",
    "sport": "sport.1",
    "book": "book.1",
    "publication": "publication.1 print_media.1",
    "group": "social_group.1 people.1",
    "business": "business.1 company.1 financial_institution.1",
    "executive": "executive.1",
    "leader": "leader.1",
    "effect": "effect.1",
    "activity": "activity.1",
    "device": "device.1",
    "equipment": "equipment.1",
    "substance": "substance.1",
    "organ": "organ.1",
    "bird": "bird.1",
    "fish": "fish.1",
    "art": "art.1",
}
MORE_TYPES = {"group": ["organization", "group"], "nation": ["location"], "virus": ["illness"]}
# The sense that news means, where WordNet lists another first.
NEWS_SENSES = """agent.2 authority.5 bank.2 board.1 bomber.2 cabinet.2 capital.3 center.3 country.2
deputy.2 force.4 gas.2 investigator.2 killing.2 launch.2 minister.2 ministry.3 nation.1 officer.2
plant.1 press.2 queen.2 regulator.2 server.3 shooter.2 side.2 source.5 star.4 state.1 unit.3
village.2 subsidiary.2 airline.2 maker.3 manufacturer.1 retailer.1 affiliate.2"""
# Event nouns that WordNet doesn't file under acts and events, or doesn't tie to their verb.
EVENT_NOUNS = """accusation:accuse acquittal:acquit agreement:agree allegation:allege
announcement:announce appeal:appeal appointment:appoint approval:approve ban:ban bid:bid birth:bear
blast:explode burial:bury clash:clash collapse:collapse conviction:convict death:die denial:deny
destruction:destroy disappearance:disappear divorce:divorce donation:donate eruption:erupt
escape:escape failure:fail indictment:indict injury:injure investigation:investigate loss:lose
marriage:marry meeting:meet merger:merge negotiation:negotiate offer:offer payment:pay
protest:protest release:release resignation:resign retirement:retire robbery:rob sale:sell
shooting:shoot takeover:take_over theft:steal threat:threaten trial:try warning:warn wedding:wed"""
NOT_EVENTS = """act activity art behavior business campaign care case course crime custom deal duty
education effort engineering fire function game industry job labor market measure medicine office
part place play policy position post practice profession project role score security service sport
step thing treatment use war way work"""
EVENTIVE = ("noun.act", "noun.event", "noun.process")

Key = tuple[str, str]  # a part of speech and a byte offset
Words = dict[tuple[str, str], list[Key]]  # senses, by part of speech and lemma


class Synset(NamedTuple):
    """One line of a data file."""

    file: int
    names: list[str]
    parents: list[Key]
    derived: list[tuple[int, Key, int]]  # one of its names, a verb synset, and a name of that
    instance: bool


def entries(path: Path) -> Iterator[list[str]]:
    """The fields of each line below the licence."""
    for line in path.read_text().splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def read_synsets(path: Path) -> Iterator[tuple[Key, Synset]]:
    """Every synset of a data file."""
    for offset, file, pos, size, *rest in entries(path):
        stop = 2 * int(size, 16)
        pointers = [rest[stop + 1 + 4 * i : stop + 5 + 4 * i] for i in range(int(rest[stop]))]
        synset = Synset(
            file=int(file),
            names=[name.lower() for name in rest[:stop:2]],
            parents=[(p, to) for symbol, to, p, _ in pointers if symbol == "@"],
            derived=[
                (int(words[:2], 16) - 1, (p, to), int(words[2:], 16) - 1)
                for symbol, to, p, words in pointers
                if symbol == "+" and p == "v"
            ],
            instance=any(symbol == "@i" for symbol, *_ in pointers),
        )
        yield (pos, offset), synset


class WordNet:
    """The nouns and verbs of the database."""

    def __init__(self, folder: Path) -> None:
        self.synsets: dict[Key, Synset] = {}
        self.senses: dict[tuple[str, str], list[Key]] = {}
        for name in ("noun", "verb"):
            self.synsets.update(read_synsets(folder / f"data.{name}"))
            for lemma, pos, size, *rest in entries(folder / f"index.{name}"):
                self.senses[pos, lemma] = [(pos, offset) for offset in rest[-int(size) :]]
        self.counts: Counter[tuple[str, str, int]] = Counter()
        for key, number, count in entries(folder / "cntlist.rev"):
            lemma, _, rest = key.partition("%")
            self.counts[{"1": "n", "2": "v"}.get(rest[0], ""), lemma, int(number) - 1] = int(count)
        self.news = {name.partition(".")[0]: self.noun(name) for name in NEWS_SENSES.split()}

    def noun(self, name: str) -> Key:
        """The synset of a name like `court.1`."""
        lemma, _, number = name.partition(".")
        return self.senses["n", lemma][int(number) - 1]

    def usual_senses(self, pos: str, lemma: str) -> list[Key]:
        """The first sense, and those nearly as common. Individuals' names are left out."""
        if pos == "n" and lemma in self.news:
            return [self.news[lemma]]
        senses = [
            (self.counts[pos, lemma, number], key)
            for number, key in enumerate(self.senses[pos, lemma])
            if not self.synsets[key].instance
        ][:MOST_SENSES]
        # Where a verb was never counted, the order of its senses means nothing.
        least = LEAST_SHARE * senses[0][0] + (pos == "n") if senses else 0
        return [key for number, (count, key) in enumerate(senses) if not number or count >= least]

    def ancestors(self, key: Key) -> set[Key]:
        """A synset and all above it."""
        return {key}.union(*map(self.ancestors, self.synsets[key].parents))

    def verb_of(self, lemma: str, sense: Key) -> str:
        """The verb that a noun is derived from, if this sense of it is an event."""
        synset = self.synsets[sense]
        if SUPERSENSES[synset.file] not in EVENTIVE:
            return ""
        verbs = [
            self.synsets[key].names[target]
            for source, key, target in synset.derived
            if synset.names[source] == lemma
        ]
        return min(verbs, key=lambda v: (-sum(map(str.__eq__, v, lemma)), len(v), v), default="")


def word_lines(wordnet: WordNet, words: Words, numbers: dict[Key, int]) -> Iterator[str]:
    """A line a word: its synsets, its types and its verb."""
    roots = {name: set(map(wordnet.noun, senses.split())) for name, senses in TYPE_ROOTS.items()}
    verbs = dict.fromkeys(NOT_EVENTS.split(), "") | dict(p.split(":") for p in EVENT_NOUNS.split())
    for (pos, lemma), senses in words.items():
        types, verb = {}, ""
        if pos == "n":
            above = list(map(wordnet.ancestors, senses))
            types = {name: None for keys in above for name in roots if roots[name] & keys}
            types |= dict.fromkeys(MORE_TYPES.get(lemma, ()))
            verb = verbs.get(lemma, wordnet.verb_of(lemma, senses[0]))
        synsets = " ".join(str(numbers[key]) for key in senses)
        yield "\t".join([f"{pos} {lemma}", synsets, " ".join(types), verb])


def main(folder: Path) -> None:
    """Write the words' lines in order, an empty line, and the synsets' lines."""
    wordnet = WordNet(folder)
    words = {
        (pos, lemma): senses
        for pos, lemma in wordnet.senses
        if (pos == "v" or "_" not in lemma) and (senses := wordnet.usual_senses(pos, lemma))
    }
    kept = sorted({up for keys in words.values() for key in keys for up in wordnet.ancestors(key)})
    numbers = {key: number for number, key in enumerate(kept)}
    synsets = [
        f"{s.file}\t{' '.join(str(numbers[key]) for key in s.parents)}\t{' '.join(s.names)}"
        for s in map(wordnet.synsets.__getitem__, kept)
    ]
    text = "\n".join([*sorted(word_lines(wordnet, words, numbers)), "", *synsets])
    (DATA / "wordnet.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    head = [line for line in (folder / "data.verb").read_text().splitlines() if line[0] == " "]
    notice = [line.strip().partition(" ")[2].strip() for line in head]
    (DATA / "wordnet-notice.txt").write_text("\n".join(notice) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
