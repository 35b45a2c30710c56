"""Train the bundled event model: `python scripts/train_events.py ../shared/data`.

The labels in `labels/` are stand-off, so the passages are cut from the news in the data folder.
"""

import argparse
import datetime
import gzip
import json
import lzma
import zlib
from collections.abc import Iterator
from pathlib import Path

from befell.api.train import learn_events
from befell.ace.model import BUNDLED, save_model
from befell.records.documents import Document
from befell.store.files import writing

LABELS = Path(__file__).parents[1] / "labels" / "ace.jsonl.gz"


def labelled_passages(data: Path) -> Iterator[Document]:
    """Each labelled passage, with its text."""
    with gzip.open(LABELS, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    wanted = {row["id"] for row in rows}
    articles = {}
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
        fields = {"events": row["events"]}
        yield Document(
            row["id"], text, date, fields=fields, file=str(LABELS), place=f"line {number}"
        )


def main() -> None:
    """Train, write the model into the package, and print the held-out scores."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news/")
    model, report = learn_events(list(labelled_passages(parser.parse_args().data)), base=None)
    with writing(BUNDLED) as file:
        save_model(model, file)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
