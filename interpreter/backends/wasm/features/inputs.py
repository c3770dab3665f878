"""The features that are being given to the networks. A feature is a hashed key, with an amount that is usually 1.

A key comes from the names in the game file, never from its numbering, so one network can play several sets of rules.
The small numbers that the code mixes into keys mean nothing: they only tell one kind of feature from another.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import bits_of, inline, set_length, square_root, store_lane
from cardlang.interpreter.backends.wasm.wat import WORD

MOST_FEATURES = 1 << 20
# A word holds the high half of a key, above the amount as a float of 32 bits.
FEATURES = MEMORY.list(int, MOST_FEATURES + (1 << 16))
_ONE = 0x3F800000
_EXACT = 8  # Each number up to this has a bucket of its own.


@inline
def mixed(key: int, value: int) -> int:
    return (key + value) * 0x9E3779B97F4A7C15


@inline
def add(key: int, value: int) -> None:
    count = len(FEATURES)
    FEATURES[count] = mixed(key, value) >> 32 << 32 | _ONE
    set_length(FEATURES, (count + 1) % MOST_FEATURES)


@inline
def add_amount(key: int, amount: float) -> None:
    count = len(FEATURES)
    FEATURES[count] = mixed(key, 1 << 20)
    store_lane(FEATURES + WORD * (count + 1), amount)
    set_length(FEATURES, (count + 1) % MOST_FEATURES)


@inline
def bucket(number: int) -> int:
    """Small numbers stay as they are. Larger ones share four buckets for each doubling."""
    size = abs(number)
    if size <= _EXACT:
        return number
    shared = (bits_of(float(size)) >> 50) - (bits_of(float(_EXACT)) >> 50) + _EXACT + 1
    return shared if number > 0 else -shared


@inline
def squeezed(number: int) -> float:
    """Brings numbers of any size to about 1, in the same order."""
    size = min(square_root(float(abs(number))) / 3, 4.0)
    return size if number > 0 else -size


def add_number(key: int, number: int) -> None:
    """The bucket lets a network treat each number in its own way, and the amount lets it generalise."""
    add(key, bucket(number))
    if number:
        add_amount(key, squeezed(number))
