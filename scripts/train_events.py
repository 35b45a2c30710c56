"""Train the bundled event model: `python scripts/train_events.py ../shared/data`.

The labels in `labels/` are stand-off, so the passages are cut from the news in the data folder.
"""

import argparse
import datetime
import gzip
import json
import lzma
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from befell.ace.model import BUNDLED, save_model
from befell.api.train import learn_events
from befell.records.documents import Document, Json
from befell.store.files import writing

LABELS = Path(__file__).parents[1] / "labels" / "ace.jsonl.gz"
MOST_USES = 6  # of a word in a public set, which is there to widen the vocabulary
# Below this confidence an event is wrong as often as right, but a rare type has few to spare.
COMMON = 500  # labels
COMMON_CUTOFF = 0.7


def labelled_passages(data: Path) -> Iterator[Document]:
    """Each labelled passage, with its text."""
    with gzip.open(LABELS, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    wanted = {row["id"] for row in rows}
    articles: dict[str, Json] = {}
    for corpus in sorted({row["corpus"] for row in rows if "text" not in row}):
        with lzma.open(data / "news" / f"{corpus}.jsonl.xz", "rt", encoding="utf-8") as file:
            articles |= {it["id"]: it for it in map(json.loads, file) if it["id"] in wanted}
    for number, row in enumerate(rows, 1):
        text, date = row.get("text"), None
        if text is None:
            article = articles[row["id"]]
            text = article["text"][row["start"] : row["end"]]
            date = article["date"] and datetime.date.fromisoformat(article["date"])
            if zlib.crc32(text.encode()) != row["crc32"]:
                raise SystemExit(f"{row['id']} is not the text that was labelled.")
        fields = {"events": row["events"], "annotated": row.get("annotated")}
        yield Document(
            row["id"], text, date, fields=fields, file=str(LABELS), place=f"line {number}"
        )


def mapped_triggers(data: Path, name: str, rules: str) -> Iterator[Document]:
    """A public set's triggers that have an ACE type. Its other words are no safe negatives."""
    mapping = json.loads((data / "events" / "ace-mapping.json").read_text(encoding="utf-8"))
    exact = [rule for rule in mapping["rules"][rules] if not rule.get("loose")]
    uses: Counter[str] = Counter()
    with gzip.open(data / "events" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            events = []
            for event in row["events"]:
                if rule := next((rule for rule in exact if _matches(rule, event)), None):
                    word = row["text"][slice(*event["trigger"])].lower()
                    uses[word] += 1
                    if uses[word] <= MOST_USES:
                        events.append({"type": rule["ace"], "trigger": event["trigger"]})
            if events:
                fields = {"events": events, "annotated": [event["trigger"] for event in events]}
                yield Document(row["id"], row["text"], fields=fields)


def _matches(rule: Json, event: Json) -> bool:
    return (
        rule["type"] == event["type"]
        and ("lu" not in rule or event.get("lu") in rule["lu"])
        and ("subtype" not in rule or event.get("subtype") == rule["subtype"])
    )


def main() -> None:
    """Train, write the model into the package, and print the held-out scores."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news/ and events/")
    data = parser.parse_args().data
    passages = list(labelled_passages(data))
    whole = [passage for passage in passages if not passage.fields["annotated"]]
    counts = Counter(event["type"] for passage in whole for event in passage.fields["events"])
    cutoffs = {name: COMMON_CUTOFF for name, count in counts.items() if count >= COMMON}
    background = [
        *(passage for passage in passages if passage.fields["annotated"]),
        *mapped_triggers(data, "framenet-exemplars", "framenet"),
        *mapped_triggers(data, "wikievents-train", "wikievents"),
    ]
    model, report = learn_events(whole, base=None, background=background, cutoffs=cutoffs)
    with writing(BUNDLED) as file:
        save_model(model, file)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
