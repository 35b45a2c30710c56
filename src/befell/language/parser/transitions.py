"""spaCy's two greedy transition systems: arc-eager dependencies and BILUO names."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from befell.language.parser.encoder import Indices
from befell.language.parser.weights import Decoder
from befell.records.parses import Matrix

HIDDEN = 64
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
ARC_KINDS = "SDLRB"  # how the model's move names begin
BEGIN, INSIDE, LAST, UNIT, OUTSIDE = range(5)
NAME_KINDS = "BILUO"
Flags = NDArray[np.bool_]


def slot_features(decoder: Decoder, vectors: Matrix) -> Matrix:
    """What each token adds to a state from each slot. The last row is for an empty slot."""
    out = np.empty((len(vectors) + 1, *decoder.empty.shape), np.float32)
    narrow = vectors @ decoder.narrow + decoder.narrow_bias
    np.matmul(narrow, decoder.features, out=out[:-1].reshape(len(vectors), -1))
    out[-1] = decoder.empty
    return out


@njit(cache=True, fastmath=True)
def _score(
    features: Matrix, slots: Indices, decoder: Decoder, hidden: Matrix, scores: Matrix
) -> None:
    """Score every move from the state whose slots hold these tokens (-1 for none)."""
    for i in range(2 * HIDDEN):
        hidden[i] = decoder.bias[i]
    for slot in range(len(slots)):
        part = features[slots[slot], slot]
        for i in range(2 * HIDDEN):
            hidden[i] += part[i]
    for i in range(HIDDEN):
        hidden[i] = max(hidden[i], hidden[HIDDEN + i])
    for move in range(len(scores)):
        total = decoder.output_bias[move]
        for i in range(HIDDEN):
            total += hidden[i] * decoder.output[move, i]
        scores[move] = total


@njit(cache=True, inline="always")
def _best(scores: Matrix, kinds: Indices, allowed: int) -> int:
    """The best move among the kinds whose bits are set."""
    best, top = 0, np.float32(-np.inf)
    for move in range(len(scores)):
        if scores[move] > top and allowed >> kinds[move] & 1:
            best, top = move, scores[move]
    return best


@njit(cache=True, inline="always")
def _allowed_arcs(
    depth: int, waiting: int, new_sentence: bool, stuck: bool, may_break: bool
) -> int:
    attachable = depth > 0 and waiting > 0 and not new_sentence
    return (
        (depth == 0 or (attachable and waiting > 1 and not stuck)) << SHIFT
        | (depth > 0) << REDUCE
        | attachable << LEFT
        | attachable << RIGHT
        | may_break << BREAK
    )


@njit(cache=True)
def attach(
    features: Matrix, edges: Indices, decoder: Decoder, kinds: Indices
) -> tuple[Indices, Indices, Flags]:
    """Parse the passages between `edges`.

    Returns each token's head, the move that attached it (-1 for a root), and whether it opens a
    sentence.
    """
    size = len(features) - 1
    # Index -1 stands for "no token" throughout, so every column has one more place.
    heads, moves = np.full(size + 1, -1, np.int32), np.full(size + 1, -1, np.int32)
    left, right, earlier = heads.copy(), heads.copy(), heads.copy()  # latest children; sibling
    breaks, stuck = np.zeros(size + 1, np.bool_), np.zeros(size + 1, np.bool_)
    stack, buffer = np.full(size + 3, -1, np.int32), np.full(size + 2, -1, np.int32)
    slots = np.empty(8, np.int32)
    hidden, scores = np.empty(2 * HIDDEN, np.float32), np.empty(len(kinds), np.float32)
    for passage in range(len(edges) - 1):
        depth, waiting = 0, edges[passage + 1] - edges[passage]
        for i in range(waiting):
            buffer[i] = edges[passage + 1] - 1 - i
        while depth or waiting:
            top, front, second = stack[depth - 1], buffer[waiting - 1], buffer[waiting - 2]
            slots[0], slots[1], slots[2] = front, second, top
            slots[3], slots[4] = stack[depth - 2], stack[depth - 3]
            slots[5], slots[6], slots[7] = left[front], left[top], right[top]
            may_break = waiting > 1 and second == front + 1 and not breaks[second]
            allowed = _allowed_arcs(depth, waiting, breaks[front], stuck[front], may_break)
            move, kind = -1, REDUCE
            if allowed != 1 << REDUCE:
                _score(features, slots, decoder, hidden, scores)
                move = _best(scores, kinds, allowed)
                kind = kinds[move]
            if kind == BREAK:
                breaks[second] = True
            elif kind == LEFT:
                if heads[top] >= 0:  # non-monotonic: the new head replaces the old
                    right[heads[top]] = earlier[top]
                heads[top], moves[top], left[front], stuck[front] = front, move, top, False
                depth -= 1
            elif kind == REDUCE:
                depth -= 1
                if depth and heads[top] < 0:  # still headless: back to the buffer
                    buffer[waiting], stuck[top] = top, True
                    waiting += 1
            else:
                if kind == RIGHT:
                    heads[front], moves[front] = top, move
                    earlier[front], right[top] = right[top], front
                stack[depth] = front
                depth, waiting = depth + 1, waiting - 1
    return heads[:-1], moves[:-1], _root(heads[:-1], left)


@njit(cache=True)
def _root(heads: Indices, left: Indices) -> Flags:
    """Make each headless token its own head, and flag the first token of its tree."""
    opens = np.zeros(len(heads), np.bool_)
    for token in range(len(heads)):
        if heads[token] < 0:
            heads[token] = first = token
            while left[first] >= 0:
                first = left[first]
            opens[first] = True
    return opens


@njit(cache=True)
def recognise(
    features: Matrix, opens: Flags, decoder: Decoder, kinds: Indices, closing: Indices
) -> Indices:
    """Rows of first token, stop and opening move, for each name. None crosses a sentence.

    `closing` holds, for each move that begins a name, the moves that continue and end it.
    """
    size = len(opens)
    names = np.empty((size, 3), np.int32)
    slots = np.empty(3, np.int32)
    hidden, scores = np.empty(2 * HIDDEN, np.float32), np.empty(len(kinds), np.float32)
    count, first, move = 0, -1, 0
    for token in range(size):
        last = token + 1 == size or opens[token + 1]
        slots[0], slots[1], slots[2] = token, first, token - 1 if first >= 0 else -1
        _score(features, slots, decoder, hidden, scores)
        if first < 0:
            move = _best(scores, kinds, (not last) << BEGIN | 1 << UNIT | 1 << OUTSIDE)
            first = -1 if kinds[move] == OUTSIDE else token
            done = kinds[move] == UNIT
        else:
            done = last or scores[closing[move, 1]] > scores[closing[move, 0]]
        if done:
            names[count, 0], names[count, 1], names[count, 2] = first, token + 1, move
            count, first = count + 1, -1
    return names[:count]
