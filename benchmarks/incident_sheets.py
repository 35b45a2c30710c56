"""Have a blind judge say whether incidents with several reports are each one real occurrence.

incident_sheets.py sample FOLDER STORE... [--seed N]   writes FOLDER/sheet.md
incident_sheets.py score FOLDER                        scores FOLDER/answers.txt
"""

import argparse
import random
import re
import textwrap
from collections import Counter
from pathlib import Path

import befell
from befell.records.documents import Json

INCIDENTS = 100
SHOWN = 5  # reports of an incident, drawn at random
CONTEXT = 250  # characters on each side of a trigger
VERDICTS = ("one", "mixed", "none")
INSTRUCTIONS = """\
# Are these reports of one occurrence?

Each item below has passages from different news articles, each with one word in [[brackets]].
Decide from the passages what the bracketed words refer to, and give the item one verdict:

- `one`: all refer to the same real, particular occurrence (one attack, one takeover, one death).
- `mixed`: they refer to two or more different occurrences.
- `none`: they refer to no particular occurrence that took place.

Reports of one occurrence may differ in wording, detail and figures. Write `answers.txt` in this
folder, with a line for every item: its number, the verdict, and a few words of reason unless it is
`one`. For example: `12 mixed two different mergers`.
"""
CANDIDATES = "SELECT id FROM incidents WHERE reports > 1 ORDER BY id"
PASSAGES = """
    SELECT incident, m.date, title, start, "end", text
    FROM incident_mentions m JOIN documents USING (key) WHERE incident IN ({})
    QUALIFY row_number() OVER (PARTITION BY incident, key ORDER BY rank) = 1
    ORDER BY incident, key
"""


def passage(row: Json) -> str:
    """A report's date and title, and the words around its trigger."""
    text, start, end = row["text"], row["start"], row["end"]
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    title = textwrap.shorten(row["title"] or "", 120)
    line = f"- ({row['date'] or 'undated'}; {title}) …{before}[[{text[start:end]}]]{after}…"
    return " ".join(line.split())


def sample(folder: Path, stores: list[Path], seed: int) -> None:
    """Write a sheet with an equal number of incidents from each store, shuffled."""
    draw = random.Random(seed)
    items = []
    for store in stores:
        ids = [row["id"] for row in befell.sql(CANDIDATES, store)]
        chosen = draw.sample(ids, min(len(ids), INCIDENTS // len(stores)))
        rows = befell.sql(PASSAGES.format(", ".join(map(repr, chosen))), store)
        for incident in chosen:
            reports = [passage(row) for row in rows if row["incident"] == incident]
            items.append(sorted(draw.sample(reports, min(SHOWN, len(reports)))))
    draw.shuffle(items)
    sections = [f"## {number}\n" + "\n".join(item) for number, item in enumerate(items, 1)]
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "sheet.md").open("x", encoding="utf-8") as sheet:
        sheet.write("\n\n".join([INSTRUCTIONS, *sections]) + "\n")


def score(folder: Path) -> None:
    """Print how many items got each verdict."""
    sheet, answers = ((folder / name).read_text("utf-8") for name in ("sheet.md", "answers.txt"))
    verdicts = dict(re.findall(rf"^\W*(\d+)\W+({'|'.join(VERDICTS)})\b", answers, re.M))
    items = re.findall(r"^## (\d+)$", sheet, re.M)
    if missing := [item for item in items if item not in verdicts]:
        raise SystemExit(f"These items have no verdict: {', '.join(missing)}")
    counts = Counter(verdicts[item] for item in items)
    print(", ".join(f"{verdict}: {counts[verdict]}" for verdict in VERDICTS), "of", len(items))


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("action", choices=["sample", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("stores", type=Path, nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.action == "sample":
        sample(arguments.folder, arguments.stores, arguments.seed)
    else:
        score(arguments.folder)


if __name__ == "__main__":
    main()
