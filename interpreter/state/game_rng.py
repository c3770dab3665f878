"""Randomness as a pure function of a seed and a counter, the same on every machine and Python version."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from hashlib import shake_128
from itertools import count
from operator import mod
from typing import TypeVar

T = TypeVar("T")


def numbers(seed: int, counter: int, how_many: int) -> tuple[int, ...]:
    """Returns 64-bit numbers. The hash is cryptographic, so the cards seen reveal nothing about those to come."""
    return struct.unpack(f"<{how_many}Q", shake_128(b"%x/%x" % (seed, counter)).digest(8 * how_many))


def shuffled(items: Sequence[T], seed: int, counter: int) -> list[T]:
    result = list(items)
    for place, other in enumerate(map(mod, numbers(seed, counter, len(result)), count(1))):
        result[place], result[other] = result[other], result[place]
    return result


def pick(items: Sequence[T], seed: int, counter: int) -> T:
    return items[numbers(seed, counter, 1)[0] % len(items)]
