"""The random numbers of `playouts/bot_rng.py`. Each seat can have a stream of its own."""

from __future__ import annotations

from typing import Any

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.state.lists import copy_of
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import List, inline, set_length, unsigned_shift

STREAMS = MEMORY.list(int, limits.PLAYERS)


@inline
def next_word(stream: int) -> int:
    word = STREAMS[stream] + 0x9E3779B97F4A7C15
    STREAMS[stream] = word
    word = (word ^ unsigned_shift(word, 30)) * 0xBF58476D1CE4E5B9
    word = (word ^ unsigned_shift(word, 27)) * 0x94D049BB133111EB
    return word ^ unsigned_shift(word, 31)


@inline
def below(stream: int, limit: int) -> int:
    return unsigned_shift(next_word(stream), 32) * limit >> 32


@inline
def fraction(stream: int) -> float:
    return unsigned_shift(next_word(stream), 11) / (1 << 53)


@inline
def in_random_order(stream: int, items: List[Any]) -> List[Any]:
    return some(stream, items, len(items))


def some(stream: int, items: List[Any], count: int) -> List[Any]:
    made, count = copy_of(items), min(count, len(items))
    for place in range(count):
        other = place + below(stream, len(made) - place)
        made[place], made[other] = made[other], made[place]
    set_length(made, count)
    return made
