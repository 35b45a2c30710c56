"""The hashes under which the model files words and their features.

spaCy has these too, but importing it would double the time of a cold start.
"""

import numpy as np
from numba import njit, uint64
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]


def hash_strings(strings: list[str]) -> Hashes:
    """Each string's key in a spaCy string store, symbols aside. No string may hold a newline."""
    data = ("\n".join(strings) + "\n").encode("utf-8", "surrogatepass")
    return _murmur_lines(np.frombuffer(data, np.uint8), len(strings))


@njit(cache=True)
def _murmur_lines(data: NDArray[np.uint8], count: int) -> Hashes:
    """Appleby's MurmurHash64A of each line, with seed 1."""
    mix, shift = uint64(0xC6A4A7935BD1E995), uint64(47)
    hashes = np.empty(count, np.uint64)
    start = 0
    for line in range(count):
        end = start
        while data[end] != 10:
            end += 1
        state = uint64(1) ^ (uint64(end - start) * mix)
        for at in range(start, end, 8):
            block = uint64(0)
            for byte in range(min(8, end - at)):
                block |= uint64(data[at + byte]) << uint64(8 * byte)
            if end - at >= 8:
                block *= mix
                block = (block ^ (block >> shift)) * mix
            state = (state ^ block) * mix
        state = (state ^ (state >> shift)) * mix
        hashes[line] = state ^ (state >> shift)
        start = end + 1
    return hashes


@njit(cache=True)
def bloom_rows(key: int, seed: int, size: int) -> tuple[int, int, int, int]:
    """The four rows of a hashed embedding table that stand for a key: its MurmurHash3."""
    block = uint64(key) * uint64(0x87C37B91114253D5)
    block = ((block << uint64(31)) | (block >> uint64(33))) * uint64(0x4CF5AD432745937F)
    salt = uint64(seed) ^ uint64(8)
    first = (block ^ salt) + salt
    second = _avalanche(salt + first)
    first = _avalanche(first) + second
    second += first
    low, half, rows = uint64(0xFFFFFFFF), uint64(32), uint64(size)
    return (
        int((first & low) % rows),
        int((first >> half) % rows),
        int((second & low) % rows),
        int((second >> half) % rows),
    )


@njit(cache=True)
def _avalanche(state: np.uint64) -> np.uint64:
    shift = uint64(33)
    state = (state ^ (state >> shift)) * uint64(0xFF51AFD7ED558CCD)
    state = (state ^ (state >> shift)) * uint64(0xC4CEB9FE1A85EC53)
    state ^= state >> shift
    return state
