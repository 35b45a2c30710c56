"""An event model, and the `.npz` file that holds it."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from befell.ace.features import Index
from befell.ace.network import Network
from befell.ace.tokens import Flags
from befell.ace.triggers import Lexicon
from befell.bundled import DATA
from befell.errors import ModelError

BUNDLED = DATA / "events.npz"
FORMAT = 2  # raised whenever the features change, as old weights then mean nothing
NETWORKS = ("triggers", "arguments", "attributes", "coreference")
Arrays = Mapping[str, NDArray[Any]]


class Inventory(NamedTuple):
    """The types and roles that a model knows."""

    types: list[str]
    roles: list[str]
    phrasal: list[bool]  # by role: its fillers are whole phrases, as crimes are
    takes: Flags  # by type and role


@dataclass(frozen=True, slots=True)
class Model:
    """A network for each of the four stages."""

    inventory: Inventory
    lexicon: Lexicon
    triggers: Network
    arguments: Network
    attributes: Network
    coreference: Network


def save_model(model: Model, file: BinaryIO) -> None:
    """Write a model. The same model gives the same bytes."""
    types, roles, phrasal, takes = model.inventory
    header = {"format": FORMAT, "types": types, "roles": roles, "phrasal": phrasal}
    arrays: dict[str, Any] = {
        "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
        "takes": takes,
        "words": model.lexicon.words.keys,
        "neighbours": model.lexicon.neighbours,
    }
    for name in NETWORKS:
        network: Network = getattr(model, name)
        arrays |= {
            f"{name}.keys": network.index.keys,
            f"{name}.embeddings": network.embeddings,
            f"{name}.scales": network.scales,
            f"{name}.hidden": network.hidden,
            f"{name}.output": network.output,
            f"{name}.edges": network.edges,
            f"{name}.cutoff": network.cutoff,
        }
    np.savez(file, **arrays)


def load_model(path: Path) -> Model:
    """Read a model. Raises `ModelError` for a file that isn't one."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] != FORMAT:
                raise ModelError(
                    f"The event model {path} was made by another version of befell. "
                    "Run `befell train` on its labels again."
                )
            return Model(
                Inventory(header["types"], header["roles"], header["phrasal"], arrays["takes"]),
                Lexicon(Index(arrays["words"]), arrays["neighbours"]),
                *(_network(arrays, name) for name in NETWORKS),
            )
    except OSError as error:
        raise ModelError(f"Can't read the event model {path}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{path} is damaged, or isn't an event model. Give a file made by `befell train`."
        ) from error


def _network(arrays: Arrays, name: str) -> Network:
    parts = ("keys", "embeddings", "scales", "hidden", "output", "edges", "cutoff")
    keys, embeddings, scales, hidden, output, edges, cutoff = (
        arrays[f"{name}.{part}"] for part in parts
    )
    # The compiled loops check no bounds.
    if not len(keys) == len(embeddings) == len(scales):
        raise ValueError(f"the arrays of {name} differ in length")
    return Network(Index(keys), embeddings, scales, hidden, output, edges, cutoff)
