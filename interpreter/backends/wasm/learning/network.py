"""Small neural networks that share one hashed table of weights, and are trained by RMSProp.

A network is just a key. With a feature's key it picks a row of the table, and the rows of all features are added up
into a hidden *layer*. The output is a fixed sum of that layer's lanes: one taken as it is, and the others rectified.
A layer can start from a *base*, so what all moves have in common is added up only once.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.inputs import FEATURES, mixed
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    Vector,
    export,
    inline,
    load_lane,
    load_repeated,
    load_vector,
    plus,
    repeated,
    set_length,
    square_root,
    store_lane,
    store_vector,
    times,
    unsigned_shift,
    where_greater,
)
from cardlang.interpreter.backends.wasm.wat import WORD

# A row is 16 lanes, or one line of the processor's cache. Its last lane adds up its squared gradients.
_ROW, _LANE, _ROW_BITS = 64, 4, 16
_SQUARES = _ROW - _LANE
_PARTS = (0, 16, 32, 48)
MOST_LAYERS = 1 << 16
_SQUARES_KEPT = 0.9998
_FIRST_NOISE = 3.0  # A new row starts this many learning rates from 0, at most.
_FIRST_SQUARES = 60.0  # The first steps of a row are damped as if it had had gradients already.


def _aligned(space: int) -> int:
    return (space + _ROW) // _ROW * _ROW


WEIGHTS = MEMORY.list(int, (1 << _ROW_BITS) * _ROW // WORD + 8)
AVERAGE_WEIGHTS = MEMORY.list(int, WEIGHTS.capacity)
_TABLE, _AVERAGE = _aligned(WEIGHTS), _aligned(AVERAGE_WEIGHTS)
_SUMS = _aligned(MEMORY.list(int, MOST_LAYERS * _ROW // WORD + 8))
# These are rows: the sign of each lane in the output, the floor below which it is cut off, and some to work in.
_SIGNS = _aligned(MEMORY.list(int, 7 * _ROW // WORD))
_FLOORS, _GRADIENT, _BASE_GRADIENT, _SCRATCH = (_SIGNS + _ROW * number for number in range(1, 5))
_FIRST_LANES, _LAST_LANE = _SCRATCH + 16, _SCRATCH + 32
# For each layer, this has its network, and where its own features start and stop.
_LAYERS = MEMORY.list(int, 3 * MOST_LAYERS)
PACE = MEMORY.list(float, 1)  # Every learning rate is multiplied by this.


@export
def prepare_networks() -> None:
    for lane in range(_ROW // _LANE):
        store_lane(
            _SIGNS + _LANE * lane,
            0.0 if _LANE * lane == _SQUARES else 1.0 if lane % 2 == 0 else -1.0,
        )
        store_lane(_FLOORS + _LANE * lane, 0.0 if lane else -1e30)
        store_lane(_BASE_GRADIENT + _LANE * lane, 0.0)
    for lane in range(4):
        store_lane(_FIRST_LANES + _LANE * lane, lane < 3)
        store_lane(_LAST_LANE + _LANE * lane, lane == 3)
    forget_since(0)


@inline
def bookmark() -> int:
    return len(FEATURES) << 32 | len(_LAYERS)


@inline
def forget_since(mark: int) -> None:
    """Drops the features and layers that are newer than a bookmark."""
    set_length(FEATURES, mark >> 32)
    set_length(_LAYERS, mark % (1 << 32))


@inline
def _row(network: int, feature: int) -> int:
    return _TABLE + _ROW * unsigned_shift(FEATURES[feature] + network, 64 - _ROW_BITS)


@inline
def _amount(feature: int) -> int:
    return FEATURES + WORD * (feature + 1)


def new_layer(key: int, start: int, stop: int, base: int) -> int:
    """Adds up these features in the network with this key, on top of a base or of NONE."""
    at, network = len(_LAYERS), mixed(key, 0) >> 32 << 32
    assert at < 3 * MOST_LAYERS and start <= stop
    _LAYERS[at], _LAYERS[at + 1], _LAYERS[at + 2] = network, start, stop
    set_length(_LAYERS, at + 3)
    WORK.spent += 40 + 4 * (stop - start)
    a, b, c, d = repeated(0.0), repeated(0.0), repeated(0.0), repeated(0.0)
    if base != NONE:
        row = _SUMS + _ROW * base
        a, b, c, d = load_vector(row), load_vector(row + 16), load_vector(row + 32), load_vector(row + 48)
    for feature in range(start, stop):
        row, amount = _row(network, feature), load_repeated(_amount(feature))
        a, b = plus(a, times(load_vector(row), amount)), plus(b, times(load_vector(row + 16), amount))
        c, d = plus(c, times(load_vector(row + 32), amount)), plus(d, times(load_vector(row + 48), amount))
    row = _SUMS + _ROW * (at // 3)
    store_vector(row, a)
    store_vector(row + 16, b)
    store_vector(row + 32, c)
    store_vector(row + 48, d)
    return at // 3


@inline
def layer_since(key: int, start: int, base: int) -> int:
    return new_layer(key, start, len(FEATURES), base)


@inline
def _total(vector: Vector) -> float:
    store_vector(_SCRATCH, vector)
    return load_lane(_SCRATCH) + load_lane(_SCRATCH + 4) + (load_lane(_SCRATCH + 8) + load_lane(_SCRATCH + 12))


@inline
def _slopes(layer: int, part: int) -> Vector:
    """How the output changes with four lanes of a layer."""
    lanes = load_vector(_SUMS + _ROW * layer + part)
    return where_greater(load_vector(_SIGNS + part), lanes, load_vector(_FLOORS + part))


def output(layer: int) -> float:
    total = repeated(0.0)
    for part in _PARTS:
        total = plus(total, times(load_vector(_SUMS + _ROW * layer + part), _slopes(layer, part)))
    return _total(total)


def train(layer: int, gradient: float, rate: float) -> None:
    """Moves the layer's output in the direction of the gradient. Its base's share waits for `train_base`."""
    for part in _PARTS:
        lanes = times(_slopes(layer, part), repeated(gradient))
        store_vector(_GRADIENT + part, lanes)
        store_vector(_BASE_GRADIENT + part, plus(load_vector(_BASE_GRADIENT + part), lanes))
    _update(layer, _GRADIENT, rate)


def train_base(base: int, rate: float) -> None:
    """Call this after training the layers that are built on one base, or on NONE."""
    if base != NONE:
        _update(base, _BASE_GRADIENT, rate)
    for part in _PARTS:
        store_vector(_BASE_GRADIENT + part, repeated(0.0))


def _update(layer: int, gradient: int, rate: float) -> None:
    a, b = load_vector(gradient), load_vector(gradient + 16)
    c, d = load_vector(gradient + 32), load_vector(gradient + 48)
    square = _total(plus(plus(times(a, a), times(b, b)), plus(times(c, c), times(d, d)))) / 8
    if square < 1e-6:
        return
    network, start, stop = _LAYERS[3 * layer], _LAYERS[3 * layer + 1], _LAYERS[3 * layer + 2]
    WORK.spent += 4 * (stop - start)
    pace, first_lanes, last_lane = PACE[0], load_vector(_FIRST_LANES), load_vector(_LAST_LANE)
    for feature in range(start, stop):
        row, amount = _row(network, feature), load_lane(_amount(feature))
        squares = load_lane(row + _SQUARES)
        if squares == 0:
            squares = _FIRST_SQUARES
            _randomise(row, rate)
        squares = squares * _SQUARES_KEPT + square * amount * amount
        step = repeated(rate * pace * amount / square_root(squares))
        store_vector(row, plus(load_vector(row), times(a, step)))
        store_vector(row + 16, plus(load_vector(row + 16), times(b, step)))
        store_vector(row + 32, plus(load_vector(row + 32), times(c, step)))
        weights = times(plus(load_vector(row + 48), times(d, step)), first_lanes)
        store_vector(row + 48, plus(weights, times(repeated(squares), last_lane)))


def _randomise(row: int, rate: float) -> None:
    """Lanes that started alike would stay alike. A row that is never trained stays 0, and so takes no room on disk."""
    for lane in range(1, _ROW // _LANE):
        noise = mixed(row - _TABLE, lane)
        noise = mixed(noise, unsigned_shift(noise, 29)) >> 40
        store_lane(row + _LANE * lane, _FIRST_NOISE * rate * noise / (1 << 23))


@export
def add_to_average(count: int) -> None:
    """Players who keep adapting to each other go round in circles, and the best play lies at the centre."""
    old, new = repeated(1 - 1 / count), repeated(1 / count)
    for row in range(0, _ROW << _ROW_BITS, _ROW):
        if load_lane(_TABLE + row + _SQUARES) != 0:
            for part in _PARTS:
                average, latest = load_vector(_AVERAGE + row + part), load_vector(_TABLE + row + part)
                store_vector(_AVERAGE + row + part, plus(times(average, old), times(latest, new)))
