"""Makes one move at a time for Python, which keeps each position as a copy of the heap.

Python puts a copy back before each call, and gives the address of its `snapshot` and its size in bytes. A call returns
a summary, which lies just after the new heap. `Snapshot`, in `wasm/single_moves.py`, has its items in the same order.
"""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.playouts.moves import (
    answers,
    anytime_groups,
    can_pass,
    count_of,
    make_move,
    nth_move,
)
from cardlang.interpreter.backends.wasm.runtime.control_flow import start
from cardlang.interpreter.backends.wasm.state.heap import HEAP, collect, restore, snapshot
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list
from cardlang.interpreter.backends.wasm.state.position import POSITION, Group
from cardlang.interpreter.backends.wasm.state.steps import renew_steps
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, export, lowest_bit, set_heap_top


@export
def start_and_list(seed: int) -> List[int]:
    start(seed)
    return list_first_seat()


@export
def move_and_list(address: List[List[Any]], size: int, seat: int, index: int) -> List[int]:
    """Makes the move that has this index among the seat's legal moves."""
    resume(address, size)
    groups = answers(seat)
    count = count_of(groups) + can_pass(seat)
    if index < count:
        move = nth_move(groups, seat, index, False)
    else:
        move = nth_move(anytime_groups(seat), seat, index - count, True)
    renew_steps()
    make_move(move)
    return list_first_seat()


@export
def list_first_seat() -> List[int]:
    """The first seat to move is the likeliest to be asked about, so listing its moves now saves a call."""
    return _summary(lowest_bit(POSITION.to_move) if POSITION.to_move else 0)


@export
def list_seat(address: List[List[Any]], size: int, seat: int) -> List[int]:
    resume(address, size)
    return _summary(seat)


@export
def resume(address: List[List[Any]], size: int) -> None:
    set_heap_top(HEAP.start + size)
    restore(address)


def _summary(seat: int) -> List[int]:
    collect()
    renew_steps()
    groups, anytime = answers(seat), anytime_groups(seat)
    address = snapshot()
    made = empty_list(7 + 2 * (len(groups) + len(anytime)))
    append(made, address)
    append(made, POSITION.to_move)
    append(made, POSITION.scores is not None)
    append(made, seat)
    append(made, count_of(groups) + can_pass(seat) + count_of(anytime))
    _append_runs(made, groups)
    append(made, NONE)
    append(made, can_pass(seat))
    _append_runs(made, anytime)
    return made


def _append_runs(made: List[int], groups: List[Group]) -> None:
    for group in groups:
        append(made, group.action.number)
        append(made, group.count)
