"""The model's weights and rules, as they are laid out in the user's cache."""

import functools
import importlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import platformdirs
from numpy.typing import NDArray

from befell.records.documents import Json
from befell.records.parses import Matrix

MODEL = "en_core_web_md"
RELEASE = f"{MODEL}-3.8.0"
LAYOUT = 1  # of the cached files


class Network(NamedTuple):
    """One of the two token encoders. Maxout pieces lie side by side along the last axis."""

    embeddings: Matrix  # every hashed and static row, already multiplied by the mixing layer
    tables: NDArray[np.int64]  # first row, size and seed of each hashed table; then the static's
    biases: Matrix  # (2, 3 * width): without and with a space after the token
    filters: Matrix  # (depth, 6, width, 3 * width), in Winograd's form
    filter_biases: Matrix
    gains: Matrix  # (1 + depth, width): layer norms, the embedding's first
    shifts: Matrix


class Decoder(NamedTuple):
    """The scorer of a transition system's states."""

    narrow: Matrix
    narrow_bias: Matrix
    features: Matrix  # (hidden, slots * 2 * hidden): a token's part in each slot of a state
    empty: Matrix  # (slots, 2 * hidden): an empty slot's
    bias: Matrix
    output: Matrix  # (moves, hidden)
    output_bias: Matrix


class Weights(NamedTuple):
    """All that is needed to run the model."""

    syntax: Network
    naming: Network
    parser: Decoder
    recogniser: Decoder
    tagger: Matrix
    tagger_bias: Matrix
    vectors: Matrix
    vector_keys: NDArray[np.uint64]  # sorted hashes of the words that have a vector
    vector_rows: NDArray[np.int32]
    rules: Json


@functools.cache
def load_weights() -> Weights:
    """The weights, memory-mapped. The first call on a machine fetches and converts the model."""
    folder = cache_folder() / f"{RELEASE}-layout-{LAYOUT}"
    if not folder.is_dir():
        # By name, so that spaCy is imported on this one occasion.
        importlib.import_module("befell.language.parser.conversion").convert(folder)

    def array(name: str) -> Any:  # noqa: ANN401
        return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

    kinds = {"syntax": Network, "naming": Network, "parser": Decoder, "recogniser": Decoder}
    parts: dict[str, Any] = {"rules": json.loads((folder / "rules.json").read_bytes())}
    for name, kind in kinds.items():
        parts[name] = kind(*(array(f"{name}.{field}") for field in kind.__annotations__))
    return Weights(**parts, **{name: array(name) for name in Weights._fields if name not in parts})


def cache_folder() -> Path:
    """Where the model is kept between runs."""
    return platformdirs.user_cache_path("befell")
