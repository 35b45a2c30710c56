"""The scorer as named arrays."""

from collections.abc import Mapping

import numpy as np

from befell.errors import ModelError
from befell.records.templates import Weights
from befell.templates.scorer.cascade import Questions
from befell.templates.scorer.network import Network

VERSION = 2  # of the features and the stages
STAGES = ("topic", "sentence", "occurrence", "document", "span", "pair", "event", "member")
WIDE_STEP = 1 / 16  # features' weights are kept as bytes, in steps of this size


def pack(questions: Questions, networks: Mapping[str, Network]) -> Weights:
    """Small arrays. Features whose weights all round to nothing are left out."""
    arrays = {
        "version": np.array(VERSION),
        "categories": np.array(questions.categories, str).reshape(-1, 2),
        "slots": np.array(questions.slots, str),
    }
    for stage, network in networks.items():
        wide = np.rint(network.wide / WIDE_STEP).clip(-127, 127).astype(np.int8)
        kept = wide.any(axis=1)
        arrays |= {
            f"{stage}.hashes": network.hashes[kept],
            f"{stage}.wide": wide[kept],
            f"{stage}.hidden": network.hidden.astype(np.float16),
            f"{stage}.output": network.output.astype(np.float16),
        }
    return arrays


def unpack(weights: Weights) -> tuple[Questions, dict[str, Network]]:
    """What `pack` was given. Raises `ModelError` for arrays that are anything else."""
    names = {f"{stage}.{part}" for stage in STAGES for part in Network._fields}
    if not names < weights.keys() or not np.array_equal(weights.get("version", 0), VERSION):
        raise ModelError("The template's scorer is not of this version. Run `befell learn` again.")
    networks = {
        stage: Network(
            weights[f"{stage}.hashes"].astype(np.uint32),
            weights[f"{stage}.wide"].astype(np.float32) * np.float32(WIDE_STEP),
            weights[f"{stage}.hidden"].astype(np.float32),
            weights[f"{stage}.output"].astype(np.float32),
        )
        for stage in STAGES
    }
    categories = [(slot, value) for slot, value in weights["categories"].tolist()]
    return Questions(categories, weights["slots"].tolist()), networks
