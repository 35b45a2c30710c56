"""The token encoders: hashed embeddings, then four residual maxout convolutions of width 3.

The convolutions are most of the parser's arithmetic. Winograd's F(4, 3) (Lavin and Gray, 2016)
gets four outputs from six matrix products in place of twelve.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from befell.language.parser.hashing import Hashes, bloom_rows
from befell.language.parser.weights import Network
from befell.records.parses import Matrix

WIDTH = 96
REACH = 4  # tokens on either side that an output depends on
Indices = NDArray[np.int32]

f2, f4, f5, f8 = np.float32(2), np.float32(4), np.float32(5), np.float32(8)


def embed(network: Network, features: Hashes, vector_rows: Indices) -> Matrix:
    """Word types' embeddings, (types, 2, width): without and with a space after the word."""
    out = np.empty((len(features), 2, WIDTH), np.float32)
    _embed(
        features,
        vector_rows,
        network.embeddings,
        network.tables,
        network.biases,
        network.gains[0],
        network.shifts[0],
        out,
    )
    return out


def encode(network: Network, embedded: Matrix, rows: Indices) -> Matrix:
    """Tokens' vectors in context.

    Token i stands at `rows[i]` of a sequence that is otherwise zero. Passages need `REACH` rows
    before, between and after them to be read as if each were alone.
    """
    tiles = (int(rows[-1]) + REACH) // 4 + 1
    states = np.zeros((4 * tiles + 2, WIDTH), np.float32)
    states[rows + 1] = embedded
    inputs = np.empty((6, tiles, WIDTH), np.float32)
    products = np.empty((6, tiles, 3 * WIDTH), np.float32)
    for depth, filters in enumerate(network.filters):
        _transform(states, inputs)
        np.matmul(inputs, filters, out=products)
        gain, shift = network.gains[depth + 1], network.shifts[depth + 1]
        _activate(products, network.filter_biases[depth], gain, shift, states)
    return states[rows + 1]


@njit(cache=True, fastmath=True, inline="always")
def _add_normalised(pieces: Matrix, gain: Matrix, shift: Matrix, out: Matrix) -> None:
    """Maxout, then layer norm, added to `out`. `pieces` is overwritten."""
    total = np.float32(0)
    for i in range(WIDTH):
        pieces[i] = max(pieces[i], max(pieces[WIDTH + i], pieces[2 * WIDTH + i]))
        total += pieces[i]
    mean = total / np.float32(WIDTH)
    squares = np.float32(0)
    for i in range(WIDTH):
        squares += (pieces[i] - mean) * (pieces[i] - mean)
    scale = np.float32(1) / np.sqrt(squares / np.float32(WIDTH) + np.float32(1e-8))
    for i in range(WIDTH):
        out[i] += (pieces[i] - mean) * scale * gain[i] + shift[i]


@njit(cache=True, fastmath=True)
def _embed(
    features: Hashes,
    vector_rows: Indices,
    embeddings: Matrix,
    tables: NDArray[np.int64],
    biases: Matrix,
    gain: Matrix,
    shift: Matrix,
    out: Matrix,
) -> None:
    total = np.empty(3 * WIDTH, np.float32)
    pieces = np.empty(3 * WIDTH, np.float32)
    for word in range(len(features)):
        known = vector_rows[word] >= 0
        for i in range(3 * WIDTH):
            total[i] = embeddings[tables[-1, 0] + vector_rows[word], i] if known else 0
        for table in range(features.shape[1]):
            for row in bloom_rows(features[word, table], tables[table, 2], tables[table, 1]):
                part = embeddings[tables[table, 0] + np.int64(row)]
                for i in range(3 * WIDTH):
                    total[i] += part[i]
        for spaced in range(2):
            for i in range(3 * WIDTH):
                pieces[i] = total[i] + biases[spaced, i]
            for i in range(WIDTH):
                out[word, spaced, i] = 0
            _add_normalised(pieces, gain, shift, out[word, spaced])


@njit(cache=True, fastmath=True)
def _transform(states: Matrix, out: Matrix) -> None:
    """Winograd's input transform of each six rows, four apart."""
    tile_out = np.empty((6, WIDTH), np.float32)
    for tile in range(out.shape[1]):
        rows = states[4 * tile : 4 * tile + 6].reshape(6 * WIDTH)
        flat = tile_out.reshape(6 * WIDTH)
        for i in range(WIDTH):
            a, b, c = rows[i], rows[WIDTH + i], rows[2 * WIDTH + i]
            d, e, f = rows[3 * WIDTH + i], rows[4 * WIDTH + i], rows[5 * WIDTH + i]
            flat[i] = f4 * a - f5 * c + e
            flat[WIDTH + i] = (e + d) - f4 * (c + b)
            flat[2 * WIDTH + i] = (e - d) - f4 * (c - b)
            flat[3 * WIDTH + i] = (e - c) + f2 * (d - b)
            flat[4 * WIDTH + i] = (e - c) - f2 * (d - b)
            flat[5 * WIDTH + i] = f4 * b - f5 * d + f
        for j in range(6):
            for i in range(WIDTH):
                out[j, tile, i] = flat[j * WIDTH + i]


@njit(cache=True, fastmath=True)
def _activate(products: Matrix, bias: Matrix, gain: Matrix, shift: Matrix, states: Matrix) -> None:
    """Winograd's output transform, then the rest of a residual block, in place."""
    size = 3 * WIDTH
    pieces = np.empty(4 * size, np.float32)
    for tile in range(products.shape[1]):
        m0, m1, m2 = products[0, tile], products[1, tile], products[2, tile]
        m3, m4, m5 = products[3, tile], products[4, tile], products[5, tile]
        for i in range(size):
            near_sum, near_gap = m1[i] + m2[i] + bias[i], m1[i] - m2[i] + bias[i]
            far_sum, far_gap = m3[i] + m4[i], m3[i] - m4[i]
            pieces[i] = near_sum + far_sum + m0[i]
            pieces[size + i] = near_gap + f2 * far_gap
            pieces[2 * size + i] = near_sum + f4 * far_sum
            pieces[3 * size + i] = near_gap + f8 * far_gap + m5[i]
        for j in range(4):
            _add_normalised(pieces[j * size :], gain, shift, states[4 * tile + j + 1])
