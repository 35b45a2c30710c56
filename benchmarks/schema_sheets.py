"""The Rel-grams paper's evaluation (sections 5.1 and 5.2), as sheets for any judge.

    python benchmarks/schema_sheets.py write SHEET.md KEY.json --sample ours=ours.jsonl:100 \
        --chambers ../shared/data/scripts/chambers-size12.jsonl.gz:30 --ranking top=ours.jsonl:40
    python benchmarks/schema_sheets.py score KEY.json ANSWERS.txt...

Schemas come from `befell schemas --json`. The sheet doesn't say which system made an item; the key
does. Each question is settled by the majority of the answer files.
"""

import argparse
import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from scipy.stats import binomtest

from befell.records.documents import Json
from befell.relgrams.model import scp_edges
from befell.store.snapshot import Snapshot

RELATIONS = 6  # of each system's schemas, as in the paper
VERBS = 4
INSTANCES = 5
POOL = 500  # the top schemas, from which a sample is drawn
PREFACE = """\
# Judging event schemas

These statements were found in news by several programs. Words are stemmed and articles left out:
ignore grammar, and ask whether a statement can be read as something that happens in the real world.
"bomb | explode in | city" can; "blast | explode | child" can't. Names need not be known to you, and
statements need not be true. Judge alone, by reading. Answer each item on a line of a text file.
"""
INSTRUCTIONS = {
    "P": """\
## Pairs
Answer `P1 valid=y implies=y topic=y`: both statements make sense; one makes the other likely; they
belong to a common topic or event. Write n for no.""",
    "T": """\
## Topics
Do most of an item's statements belong to one topic or event? Answer `T1 y` or `T1 n`. Then add
`bad=` with the numbers of statements that make no sense, and `off=` with those of sensible ones
that are off the topic, if there are any: `T2 y bad=3 off=1,6`.""",
    "A": """\
## Actors
Each item is one statement with alternatives in braces. Do most alternatives play one coherent role
in it? Answer `A1 y` or `A1 n`, and add the positions of any that don't fit: `A2 y bad=4`.""",
    "K": """\
## Kinds
Each list holds schemas. An actor is a letter, with its typical fillers where it first appears.
Answer `K1 good` for a kind of event with coherent actors and at most one bad statement; `K2 weak`
for a kind of event that falls short of that; `K3 none` for boilerplate, static facts or no one
topic. If it is the same kind of event as an earlier one *of the same list*, and not a different
or more specific kind, add that one's number: `K9 good repeats=4`.""",
}


class Item(NamedTuple):
    """One question. `size` is the number of its statements or alternatives."""

    task: str
    system: str
    text: str
    size: int = 1


class Answer(NamedTuple):
    """One judge's line."""

    verdict: str
    marks: dict[str, list[str]]


def read_source(argument: str) -> tuple[str, list[Json], int]:
    """The name, rows and count in `NAME=FILE:COUNT`."""
    name, _, rest = argument.rpartition("=")
    file, _, count = rest.rpartition(":")
    with (gzip.open if file.endswith(".gz") else open)(file, "rt", encoding="utf-8") as lines:
        return name, [json.loads(line) for line in lines], int(count)


def from_chambers(row: Json) -> Json:
    """A narrative schema as tuples: its verbs that have both a subject and an object role."""
    holders = {slot: str(n) for n, role in enumerate(row["roles"]) for slot in role["slots"]}
    tuples = [
        {"arg1": subject, "relation": verb.replace("_", " "), "arg2": holders[f"{verb}-o"]}
        for verb in row["events"]
        if (subject := holders.get(f"{verb}-s")) and f"{verb}-o" in holders
    ]
    actors = {
        str(number): {"instances": [word for word, _ in role["fillers"]]}
        for number, role in enumerate(row["roles"])
    }
    return {"tuples": tuples, "actors": actors}


def is_full(schema: Json) -> bool:
    """Whether it has six relations over four verbs, and instances for all its actors."""
    verbs = {each["relation"].removeprefix("be ").split()[0] for each in schema["tuples"]}
    filled = all(actor["instances"] for actor in schema["actors"].values())
    return filled and len(schema["tuples"]) >= RELATIONS and len(verbs) >= VERBS


def grounded(system: str, schemas: list[Json], count: int, rng: random.Random) -> Iterator[Item]:
    """Tasks I and II for a random sample of schemas, each grounded once."""
    pool = list(filter(is_full, schemas))[:POOL]
    for schema in rng.sample(pool, min(count, len(pool))):
        tuples = schema["tuples"][:RELATIONS]
        tops = {name: actor["instances"][:INSTANCES] for name, actor in schema["actors"].items()}
        drawn = {name: rng.choice(instances) for name, instances in tops.items()}
        statements = (
            f"({number}) {drawn[each['arg1']]} | {each['relation']} | {drawn[each['arg2']]}"
            for number, each in enumerate(tuples, 1)
        )
        yield Item("T", system, " ".join(statements), len(tuples))
        sides = [(t, side) for t in tuples for side in ("arg1", "arg2") if len(tops[t[side]]) > 1]
        if sides:
            chosen, side = rng.choice(sides)
            words = {each: drawn[chosen[each]] for each in ("arg1", "arg2")}
            words[side] = "{" + "; ".join(tops[chosen[side]]) + "}"
            text = f"{words['arg1']} | {chosen['relation']} | {words['arg2']}"
            yield Item("A", system, text, len(tops[chosen[side]]))


def outline(schema: Json) -> str:
    """A whole schema on one line."""
    letters: dict[str, str] = {}

    def actor(name: str) -> str:
        if name in letters:
            return letters[name]
        letters[name] = chr(ord("A") + len(letters))
        return f"{letters[name]}({', '.join(schema['actors'][name]['instances'][:2])})"

    return "; ".join(
        f"{actor(each['arg1'])} {each['relation']} {actor(each['arg2'])}"
        for each in schema["tuples"]
    )


def pairs(argument: str, rng: random.Random) -> Iterator[Item]:
    """Rel-grams from the best tenth of the tuples that have 25, by the sum of those 25 SCPs."""
    store, _, count = argument.rpartition(":")
    query = """
        WITH sides AS (SELECT t1, t2, scp FROM edges UNION ALL SELECT t2, t1, scp FROM edges),
        top AS (FROM sides QUALIFY row_number() OVER (PARTITION BY t1 ORDER BY scp DESC, t2) <= 25),
        seeds AS (
            SELECT t1 FROM top GROUP BY t1 HAVING count(*) = 25
            QUALIFY percent_rank() OVER (ORDER BY sum(scp) DESC) <= 0.1
        ),
        worded AS (SELECT id, concat_ws(' | ', arg1, rel, arg2) AS text FROM stored.tuples)
        SELECT a.text || '  AND  ' || b.text
        FROM top JOIN seeds USING (t1) JOIN worded a ON a.id = t1 JOIN worded b ON b.id = t2
        ORDER BY ALL
    """
    with Snapshot(store).connect() as db:
        found = scp_edges(db).query("edges", query).fetchall()
    for (text,) in rng.sample(found, min(int(count), len(found))):
        yield Item("P", "rel-grams", text)


def write(args: argparse.Namespace) -> None:
    """Write a sheet and its key."""
    rng = random.Random(args.seed)
    items = [item for each in args.sample for item in grounded(*read_source(each), rng)]
    if args.chambers:
        _, rows, count = read_source(args.chambers)
        items += grounded("chambers", list(map(from_chambers, rows)), count, rng)
    if args.pairs:
        items += pairs(args.pairs, rng)
    rng.shuffle(items)
    for name, rows, count in map(read_source, args.ranking):
        items += [Item("K", name, outline(row)) for row in rows[:count]]
    lines, key = [PREFACE], {}
    for task, instructions in INSTRUCTIONS.items():
        own = [item for item in items if item.task == task]
        lines += [f"\n{instructions}\n"] * bool(own)
        for number, item in enumerate(own, 1):
            if task == "K" and (number == 1 or own[number - 2].system != item.system):
                lines.append("### A new list")
            lines.append(f"{task}{number} {item.text}")
            key[f"{task}{number}"] = item
    args.sheet.write_text("\n".join(lines) + "\n", encoding="utf-8")
    args.key.write_text(json.dumps(key), encoding="utf-8")


def read_answers(path: Path) -> dict[str, Answer]:
    """A judge's lines, by item."""
    answers = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if found := re.match(r"\W*([PTAK]\d+)\W+(\w+)", line):
            marks = re.findall(r"(\w+)=([\w,]+)", line.lower())
            answers[found[1]] = Answer(found[2].lower(), {k: v.split(",") for k, v in marks})
    return answers


def outcomes(item: Item, answers: list[Answer]) -> Iterator[tuple[str, bool]]:
    """Each measure that an item counts towards, and whether it passed."""

    def most(holds: Callable[[Answer], bool]) -> bool:
        return 2 * sum(map(holds, answers)) > len(answers)

    def marked(name: str, value: str) -> bool:
        return most(lambda answer: value in answer.marks.get(name, ()))

    coherent = most(lambda answer: answer.verdict in ("y", "good"))
    places = list(map(str, range(1, item.size + 1)))
    if item.task == "P":
        yield "both tuples valid", (valid := marked("valid", "y"))
        yield from (
            (f"{name}, if valid", marked(name, "y")) for name in ("implies", "topic") if valid
        )
    elif item.task == "T":
        yield "has a topic", coherent
        for place in places:
            yield "valid tuples", (valid := not marked("bad", place))
            yield "valid and on topic", coherent and valid and not marked("off", place)
    elif item.task == "A":
        yield "actors have a role", coherent
        yield from (("instances fit", coherent and not marked("bad", place)) for place in places)
    else:
        yield "events", most(lambda answer: answer.verdict != "none")
        yield "good", coherent
        yield "repeats", (repeats := most(lambda answer: "repeats" in answer.marks))
        yield "distinct and good", coherent and not repeats


def score(args: argparse.Namespace) -> None:
    """Print each system's rates by majority, with Wilson's 95% intervals."""
    judges = list(map(read_answers, args.answers))
    results: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for label, fields in json.loads(args.key.read_text(encoding="utf-8")).items():
        item = Item(*fields)
        if answers := [judge[label] for judge in judges if label in judge]:
            for measure, passed in outcomes(item, answers):
                results[item.system, measure].append(passed)
    for (system, measure), passes in sorted(results.items()):
        right, total = sum(passes), len(passes)
        low, high = binomtest(right, total).proportion_ci(method="wilson")
        rate = f"{right / total:4.0%} ({low:.0%}-{high:.0%})"
        print(f"{system:12} {measure:20} {right:4}/{total:<4} {rate}")


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    writer = commands.add_parser("write", help=write.__doc__)
    writer.add_argument("sheet", type=Path)
    writer.add_argument("key", type=Path)
    for option in ("--sample", "--ranking"):
        writer.add_argument(option, action="append", default=[], metavar="NAME=FILE:COUNT")
    writer.add_argument("--chambers", metavar="FILE:COUNT")
    writer.add_argument("--pairs", metavar="STORE:COUNT")
    writer.add_argument("--seed", type=int, default=0)
    writer.set_defaults(run=write)
    scorer = commands.add_parser("score", help=score.__doc__)
    scorer.add_argument("key", type=Path)
    scorer.add_argument("answers", type=Path, nargs="+")
    scorer.set_defaults(run=score)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
