"""Find near-copies of an article by MinHash (Broder, 1997) over runs of four words."""

import zlib

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

SHINGLE = 4
BANDS, BAND_WIDTH = 16, 4
SKETCH_SIZE = BANDS * BAND_WIDTH
RESEMBLANCE = 0.75  # the share of their shingles that copies have in common
MIXERS = np.arange(1, 2 * SKETCH_SIZE, 2, dtype=np.uint64) ** 7 * np.uint64(0x9E3779B97F4A7C15)

Sketches = NDArray[np.uint32]


def sketch(words: list[str]) -> Sketches:
    """The least hash of a text's shingles, under each of several hash functions."""
    padded = words + [""] * (SHINGLE - len(words))
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, padded)), np.uint64)
    shingles = _combine(np.lib.stride_tricks.sliding_window_view(hashes, SHINGLE))
    least: NDArray[np.uint64] = (shingles[:, None] * MIXERS).min(0)
    return (least >> np.uint64(16)).astype(np.uint32)


def find_originals(sketches: Sketches) -> NDArray[np.intp]:
    """For each text, the first among its near-copies and itself.

    Texts that agree on a whole band are compared with the first that has it, so cost is linear.
    """
    size = len(sketches)
    links = [np.tile(np.arange(size), (2, 1))]
    for band in np.split(sketches, BANDS, axis=1):
        _, firsts, groups = np.unique(_combine(band), return_index=True, return_inverse=True)
        texts = np.flatnonzero(firsts[groups] != np.arange(size))
        others = firsts[groups[texts]]
        alike = (sketches[texts] == sketches[others]).mean(1) >= RESEMBLANCE
        links.append(np.array([texts[alike], others[alike]]))
    pairs = np.hstack(links)
    graph = coo_array((np.ones(pairs.shape[1], np.bool_), tuple(pairs)), shape=(size, size))
    _, components = connected_components(graph, directed=False)
    originals: NDArray[np.intp] = np.unique(components, return_index=True)[1][components]
    return originals


def _combine(rows: NDArray[np.uint32] | NDArray[np.uint64]) -> NDArray[np.uint64]:
    """One hash for each row."""
    total = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        total = (total + column) * MIXERS[0]
        total ^= total >> np.uint64(29)
    return total
