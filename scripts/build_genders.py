"""Build the table of given names' genders from the pronouns that follow full names in news.

Usage: build_genders.py NEWS.jsonl.xz...
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import befell
from befell.bundled import DATA
from befell.language.wordnet import supersense

# A name of two words, not where a place would stand, then no other capital before the pronoun.
NAMED = re.compile(
    r" (?=[A-Z])(?<!he )(?<! in )(?<! at )(?<! of )(?<! to )(?<!from )(?<! a )"
    r"([A-Z][a-z]+) ([A-Z][a-z]+),? [a-z\d ,'-]{0,50}?\b(he|his|she|her)\b"
)
FEWEST_BEARERS, FEWEST_IF_A_NOUN = 2, 5
LEAST_SHARE = 0.8


def main(paths: list[str]) -> None:
    """Write each given name whose bearers nearly all take the same pronouns."""
    votes: Counter[tuple[str, str]] = Counter()
    for article in befell.read([Path(path) for path in paths]):
        for given, family, pronoun in NAMED.findall(article["text"]):
            votes[given.lower(), family] += 1 if pronoun in ("he", "his") else -1
    bearers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (given, _), vote in votes.items():
        if vote:
            bearers[given]["male" if vote > 0 else "female"] += 1
    names: dict[str, list[str]] = {"male": [], "female": []}
    for given, genders in sorted(bearers.items()):
        [(gender, count)] = genders.most_common(1)
        fewest = FEWEST_IF_A_NOUN if supersense(given, "NOUN") else FEWEST_BEARERS
        if count >= max(fewest, LEAST_SHARE * genders.total()):
            names[gender].append(given)
    table = {gender: " ".join(given) for gender, given in names.items()}
    (DATA / "genders.json").write_text(json.dumps(table, indent=0) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
