"""Make the event model's word vectors from those of spaCy's `en_core_web_lg` 3.8.0 (CC0).

    python scripts/build_word_vectors.py FOLDER/en_core_web_lg-3.8.0

The parser's own table files half a million words under 20,000 rows, so that "the" and "in" share
one. This one gives each common word its own, cut down to its principal components.
"""

import argparse
from pathlib import Path

import numpy as np
from spacy.vocab import Vocab

from befell.ace.meanings import PATH, STEP
from befell.language.parser.hashing import hash_strings

WORDS = 45_000
WIDTH = 128


def main() -> None:
    """Write the table into the package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the folder that holds vocab/")
    vocab = Vocab().from_disk(parser.parse_args().model / "vocab", exclude=["lookups"])
    # Rows are in order of frequency. A word in lower case is preferred to a name spelt like it.
    entries = sorted((row, vocab.strings[key]) for key, row in vocab.vectors.key2row.items())
    rows: dict[str, int] = {}
    for row, word in entries:
        if word.replace("-", "").isalpha() or (word.isdigit() and len(word) <= 4) or word == "$":
            if word.islower() and word in rows:
                rows[word] = row
            elif len(rows) < WORDS:
                rows.setdefault(word.lower(), row)
    vectors = vocab.vectors.data[list(rows.values())]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    # Frequent words count for more, as they do in text.
    weighted = vectors / (np.arange(len(vectors)) + 2000)[:, None] ** 0.5
    vectors = vectors @ np.linalg.eigh(weighted.T @ weighted)[1][:, ::-1][:, :WIDTH]
    vectors *= WIDTH**0.5 / np.linalg.norm(vectors, axis=1, keepdims=True)
    keys = hash_strings(list(rows))
    order = np.argsort(keys)
    table = np.rint(vectors[order] / STEP).clip(-127, 127).astype(np.int8)
    np.savez(PATH, keys=keys[order], table=np.pad(table, ((0, 1), (0, 0))))


if __name__ == "__main__":
    main()
