"""The random numbers of `state/game_rng.py`: SHAKE128 of the seed and the counter, as FIPS 202 defines it."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.state.lists import copy_into
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    allocate,
    export,
    inline,
    unsigned_remainder,
    unsigned_shift,
)
from cardlang.interpreter.backends.wasm.subset.language import rotate_left as rol

_LANES, _RATE = 25, 21  # The state has this many words, of which this many are output.
_STATE, _SPARE = MEMORY.list(int, _LANES), MEMORY.list(int, _LANES)


def _round_constants() -> tuple[int, ...]:
    bits, register = [], 1
    for _ in range(24 * 7):
        bits.append(register & 1)
        register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return tuple(sum(bits[7 * number + j] << (1 << j) - 1 for j in range(7)) for number in range(24))


_ROUND_CONSTANTS = _round_constants()


@inline
def _parity(state: List[int], column: int) -> int:
    return state[column] ^ state[column + 5] ^ state[column + 10] ^ state[column + 15] ^ state[column + 20]


@inline
def _set_row(state: List[int], start: int, a: int, b: int, c: int, d: int, e: int) -> None:
    state[start] = a ^ (~b & c)
    state[start + 1] = b ^ (~c & d)
    state[start + 2] = c ^ (~d & e)
    state[start + 3] = d ^ (~e & a)
    state[start + 4] = e ^ (~a & b)


@inline
def _round(s: List[int], new: List[int], constant: int) -> None:
    p0, p1, p2, p3, p4 = _parity(s, 0), _parity(s, 1), _parity(s, 2), _parity(s, 3), _parity(s, 4)
    d0, d1, d2, d3, d4 = p4 ^ rol(p1, 1), p0 ^ rol(p2, 1), p1 ^ rol(p3, 1), p2 ^ rol(p4, 1), p3 ^ rol(p0, 1)
    # fmt: off
    _set_row(new, 0, s[0] ^ d0, rol(s[6] ^ d1, 44), rol(s[12] ^ d2, 43), rol(s[18] ^ d3, 21), rol(s[24] ^ d4, 14))
    _set_row(new, 5, rol(s[3] ^ d3, 28), rol(s[9] ^ d4, 20), rol(s[10] ^ d0, 3), rol(s[16] ^ d1, 45),
             rol(s[22] ^ d2, 61))
    _set_row(new, 10, rol(s[1] ^ d1, 1), rol(s[7] ^ d2, 6), rol(s[13] ^ d3, 25), rol(s[19] ^ d4, 8),
             rol(s[20] ^ d0, 18))
    _set_row(new, 15, rol(s[4] ^ d4, 27), rol(s[5] ^ d0, 36), rol(s[11] ^ d1, 10), rol(s[17] ^ d2, 15),
             rol(s[23] ^ d3, 56))
    _set_row(new, 20, rol(s[2] ^ d2, 62), rol(s[8] ^ d3, 55), rol(s[14] ^ d4, 39), rol(s[15] ^ d0, 41),
             rol(s[21] ^ d1, 2))
    # fmt: on
    new[0] ^= constant


def _two_rounds(first: int, second: int) -> None:
    _round(_STATE, _SPARE, first)
    _round(_SPARE, _STATE, second)


def _permute() -> None:
    held = 0
    for number, constant in enumerate(_ROUND_CONSTANTS):
        if number % 2:
            _two_rounds(held, constant)
        held = constant


@inline
def _absorb(at: int, byte: int) -> int:
    _STATE[at // 8] ^= byte << 8 * (at % 8)
    return at + 1


def _absorb_in_hex(at: int, number: int) -> int:
    shift = 60
    while shift and not unsigned_shift(number, shift):
        shift -= 4
    while shift >= 0:
        digit = number >> shift & 15
        at, shift = _absorb(at, digit + (0x30 if digit < 10 else 0x57)), shift - 4
    return at


def numbers(seed: int, counter: int, count: int) -> List[int]:
    """The seed, the counter and the results are unsigned. The results must not be kept across a collection."""
    for lane in range(_LANES):
        _STATE[lane] = 0
    slash = _absorb_in_hex(0, seed)
    _absorb(_absorb_in_hex(_absorb(slash, 0x2F), counter), 0x1F)
    _STATE[_RATE - 1] ^= 1 << 63
    made = allocate(count)
    for start in range(0, count, _RATE):
        _permute()
        copy_into(made, start, _STATE, 0, min(_RATE, count - start))
    return made


def set_seed(seed: int) -> None:
    POSITION.seed_high, POSITION.seed_low = unsigned_shift(seed, 32), seed % (1 << 32)


def _next_numbers(count: int) -> List[int]:
    POSITION.counter += 1
    return numbers(POSITION.seed_high << 32 | POSITION.seed_low, POSITION.counter, count)


def shuffled(items: List[int]) -> List[int]:
    draws, made = _next_numbers(len(items)), allocate(len(items))
    for place, item in enumerate(items):
        other = unsigned_remainder(draws[place], place + 1)
        made[place] = made[other]
        made[other] = item
    return made


@export
def random_item(items: List[Any], or_none: bool) -> Any:
    if or_none and not len(items):
        return NONE
    return items[unsigned_remainder(_next_numbers(1)[0], len(items))]
